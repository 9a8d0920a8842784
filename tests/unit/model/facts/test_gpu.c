#include "unit.h"

#include "base/builtin.h"
#include "base/text.h"
#include "model/facts/gpu.h"
#include "read/readers.h"

static const Facts *builtin_facts(void) {
    VEC(void *) parts = {0};
    for (size_t i = 0; i < builtin_file_count; i++) {
        if (!text_starts(builtin_files[i].path, "data/facts/"))
            continue;
        Input input = test_input(builtin_files[i].path, builtin_files[i].text);
        input.builtin = true;
        VEC_PUSH(&test_arena, &parts, facts_reader.read(&input));
    }
    ck_assert_str_eq(test_messages(), "");
    Site site = {0};
    facts_reader.merge(&site, (Parts){parts.items, parts.len, 1}, &test_diag);
    arena_adopt(&test_arena, &site.arena);
    return site.facts;
}

static Capability capability_of(const Facts *facts, const char *typed) {
    Gpu gpu;
    return gpu_find(facts, &test_arena, typed, &gpu) ? gpu.capability : 0;
}

START_TEST(reads_names_as_people_type_them) {
    static const struct {
        const char *typed;
        Capability capability;
    } cases[] = {
        {"RTX 5090", 120},
        {"rtx5090", 120},
        {"5090", 120},
        {"NVIDIA GeForce RTX 5090 32GB", 120},
        {"GeForceRTX5090", 120},
        {"sm_120", 120},
        {"SM120", 120},
        {"12.0", 120},
        {"sm_90a", 90},
        {"RTX 3060 12 GB", 86},
        {"NVIDIA GeForce RTX 4090 Laptop GPU", 89},
        {"NVIDIA RTX 6000 Ada Generation", 89},
        {"RTX PRO 6000", 120},
        {"NVIDIA A100-SXM4-80GB", 80},
        {"NVIDIA H100 80GB HBM3", 90},
        {"Tesla V100-PCIE-16GB", 70},
        {"t4", 75},
        {"GB10", 121},
        {"A10", 86},
        {"A6000", 86},
        {"RTX 6000", 0}, /* Turing or Ada */
        {"A1", 0},
        {"RTX", 0},
        {"NVIDIA", 0},
        {"RTX 509", 0},
        {"12.10", 0},
        {"", 0},
    };
    const Facts *facts = builtin_facts();
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_msg(capability_of(facts, cases[i].typed) == cases[i].capability, "%s",
                      cases[i].typed);
}
END_TEST

START_TEST(no_built_in_model_hides_another) {
    const Facts *facts = builtin_facts();
    ck_assert_uint_gt(facts->gpus.len, 150);
    for (size_t i = 0; i < facts->tables[FACT_GPUS].len; i++) {
        const Fact *fact = &facts->tables[FACT_GPUS].items[i];
        for (size_t model = 0; model < fact->models.len; model++)
            ck_assert_uint_eq(capability_of(facts, fact->models.items[model]), fact->capability);
    }
}
END_TEST

START_TEST(suggests_near_names) {
    const Facts *facts = builtin_facts();
    ck_assert_str_eq(gpu_suggestions(facts, &test_arena, "RXT 4090").items[0], "RTX 4090");
    ck_assert_str_eq(gpu_suggestions(facts, &test_arena, "RTX 5099").items[0], "RTX 5090");
}
END_TEST

UNIT_SUITE("model/facts/gpu", reads_names_as_people_type_them, no_built_in_model_hides_another,
           suggests_near_names)
