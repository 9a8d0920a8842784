#include "version/wheel_target.h"

#include "unit.h"

/* "channel torch abi", with ? for what is not told. */
static const char *described(WheelTarget target) {
    static const char *const abis[] = {"", " old", " cxx11"};
    const char *channel =
        target.cuda_major ? arena_printf(&test_arena, "%u.x", target.cuda_major) : target.channel;
    return arena_printf(&test_arena, "%s %s%s%s", channel ? channel : "?",
                        target.torch ? target.torch : "?", target.and_higher ? "+" : "",
                        abis[target.abi]);
}

START_TEST(reads_the_local_versions_in_use) {
    const char *cases[][2] = {
        {"cu124torch2.5", "cu124 2.5"},
        {"cu12torch2.6cxx11abiFALSE", "12.x 2.6 old"},
        {"cu13torch2.10cxx11abiTRUE", "13.x 2.10 cxx11"},
        {"cu12.8torch2.10", "cu128 2.10"},
        {"cu.12.8.torch.2.11", "cu128 2.11"},
        {"torch2100cu128", "cu128 2.10.0"},
        {"torch271cu126", "cu126 2.7.1"},
        {"torch28.cuda12.8.1", "cu128 2.8"},
        {"cu128torch2.10.0andhigher.post6", "cu128 2.10.0+"},
        {"cu124torch2.5gite2743ab", "cu124 2.5"},
        {"cu117.with.pypi.cudnn", "cu117 ?"},
        {"cu92", "cu92 ?"},
        {"cu130", "cu130 ?"},
        {"pt113cu117", "cu117 1.13"},
        {"pt210cpu", "cpu 2.10"},
        {"cpu.cxx11.abi", "cpu ? cxx11"},
        {"rocm6.2.4", "rocm6.2.4 ?"},
        {"xpu", "xpu ?"},
        {"cu128torch2.8.20250101", "cu128 2.8"},
        {"cu128torch2.8.7a9db90", "cu128 2.8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(described(wheel_target_parse(&test_arena, cases[i][0])), cases[i][1]);
}
END_TEST

START_TEST(never_guesses) {
    const char *cases[][2] = {
        {"cu121torch210", "cu121 ?"},     /* 2.1.0 or 2.10 */
        {"cu126torch2.6.0a0", "cu126 ?"}, /* not the release */
        {"cu128torch2.9.0.dev20250701", "cu128 ?"},
        {"cu128torch2", "cu128 ?"},
        {"cu126.cu128torch2.8", "? 2.8"},
        {"torch2.7.torch2.8", "? ?"},
        {"5d4b92a5.d20251029", "? ?"},
        {"ecu128.opt24", "? ?"},
        {"rocm64", "? ?"},
        {"cu1", "? ?"},
        {"andhigher", "? ?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(described(wheel_target_parse(&test_arena, cases[i][0])), cases[i][1]);
}
END_TEST

START_TEST(a_folder_counts_only_if_all_of_it_is_understood) {
    const char *cases[][2] = {
        {"cu128", "cu128 ?"},     {"torch1.12.0", "? 1.12.0"}, {"torch-2.4.0+cu124", "cu124 2.4.0"},
        {"not-for-cu128", "? ?"}, {"v0.9.17", "? ?"},          {"cpus", "? ?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(described(wheel_target_of_folder(&test_arena, cases[i][0])), cases[i][1]);
}
END_TEST

UNIT_SUITE("version/wheel_target", reads_the_local_versions_in_use, never_guesses,
           a_folder_counts_only_if_all_of_it_is_understood)
