#include "model/facts/gpu.h"

#include "base/buf.h"
#include "base/map.h"
#include "base/text.h"

enum {
    MAX_SUGGESTIONS = 5,
    SHORTEST_ABBREVIATION = 3,
    LONGEST_COMPARED = 64,
};

static const char *const MAKERS[] = {"nvidia", "geforce", "tesla"};
static const char *const BRANDS[] = {"quadro", "jetson", "rtx", "gtx", "gt"};
static const char *const NOISE[] = {"gpu", "laptop", "mobile", "generation", "edition", "with",
                                    "max", "q",      "design", "pcie",       "nvl",     "oem"};

Capability capability_parse(const char *text) {
    size_t prefix = text_starts_nocase(text, "sm")        ? 2
                    : text_starts_nocase(text, "compute") ? 7
                                                          : 0;
    text += prefix;
    if (prefix && *text && strchr("_- ", *text))
        text++;
    size_t digits = strspn(text, "0123456789");
    bool dotted = (digits == 1 || digits == 2) && text[digits] == '.' && is_digit(text[digits + 1]);
    if (!dotted && !(prefix && (digits == 2 || digits == 3)))
        return 0;
    const char *end = text + digits + (dotted ? 2 : 0);
    /* sm_90a and sm_100f name the same GPUs as sm_90 and sm_100. */
    if (*end && !(strchr("af", to_lower(*end)) && !end[1]))
        return 0;
    Capability capability = 0;
    for (; text < end; text++)
        if (*text != '.')
            capability = capability * 10 + (Capability)(*text - '0');
    return capability >= 10 ? capability : 0;
}

const char *capability_text(Arena *arena, Capability capability) {
    return arena_printf(arena, "%u.%u", capability / 10, capability % 10);
}

/* Skips each of the prefixes that stands next, in the list's order. */
static const char *past(const char *text, const char *const *prefixes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (text_starts(text, prefixes[i]))
            text += strlen(prefixes[i]);
    return text;
}

static Strings name_words(Arena *arena, const char *name) {
    Strings words = {0};
    bool in_brackets = false;
    for (const char *at = text_lower(arena, name); *at;) {
        size_t len = strspn(at, "0123456789abcdefghijklmnopqrstuvwxyz");
        if (len && !in_brackets)
            VEC_PUSH(arena, &words, arena_strndup(arena, at, len));
        if (*at == '(' || *at == ')')
            in_brackets = *at == '(';
        at += MAX(len, 1);
    }
    return words;
}

static bool is_noise(const char *word) {
    for (size_t i = 0; i < COUNT_OF(NOISE); i++)
        if (text_equal(word, NOISE[i]))
            return true;
    const char *unit = word + strspn(word, "0123456789");
    return text_starts(word, "sxm") || text_starts(word, "hbm") || text_equal(unit, "gb") ||
           (unit > word && text_equal(unit, "g"));
}

const char *gpu_key(Arena *arena, const char *name) {
    Strings words = name_words(arena, name);
    Buf key = {0};
    for (size_t i = 0; i < words.len; i++) {
        const char *word = words.items[i];
        bool is_size = i + 1 < words.len && text_equal(words.items[i + 1], "gb") &&
                       !word[strspn(word, "0123456789")];
        if (!is_size && !is_noise(word))
            buf_puts(&key, word);
    }
    return past(buf_finish(&key, arena), MAKERS, COUNT_OF(MAKERS));
}

static const char *unbranded(const char *key) {
    return past(key, BRANDS, COUNT_OF(BRANDS));
}

/* "6000" may mean "6000ada", but "a1" does not mean "a100". */
static bool may_mean(const char *typed, const char *model) {
    size_t len = strlen(typed);
    return len && text_starts(model, typed) &&
           (!model[len] || (len >= SHORTEST_ABBREVIATION && is_alpha(model[len])));
}

static const GpuModel *model_named(const Facts *facts, const char *key) {
    const GpuModel *shortest = NULL;
    bool ambiguous = false;
    for (size_t i = 0; facts && i < facts->gpus.len; i++) {
        const GpuModel *model = &facts->gpus.items[i];
        if (text_equal(model->key, key))
            return model;
        if (!may_mean(unbranded(key), unbranded(model->key)))
            continue;
        ambiguous |= shortest && shortest->fact->capability != model->fact->capability;
        if (!shortest || strlen(model->key) < strlen(shortest->key))
            shortest = model;
    }
    return ambiguous ? NULL : shortest;
}

bool gpu_find(const Facts *facts, Arena *arena, const char *typed, Gpu *gpu) {
    Capability capability = capability_parse(typed);
    if (capability) {
        *gpu =
            (Gpu){arena_printf(arena, "compute capability %s", capability_text(arena, capability)),
                  capability};
        return true;
    }
    const GpuModel *model = model_named(facts, gpu_key(arena, typed));
    if (model)
        *gpu = (Gpu){model->name, model->fact->capability};
    return model != NULL;
}

typedef struct {
    size_t distance;
    size_t index;
} Near;

static int compare_near(const void *left, const void *right) {
    const Near *a = left;
    const Near *b = right;
    return a->distance != b->distance ? COMPARE(a->distance, b->distance)
                                      : COMPARE(b->index, a->index);
}

/* Among names equally far off, those that start alike are nearer. */
static size_t key_distance(const char *typed, const char *model) {
    if (may_mean(unbranded(typed), unbranded(model)))
        return 0;
    if (*unbranded(typed) && strstr(model, unbranded(typed)))
        return 1;
    size_t shared = 0;
    while (typed[shared] && typed[shared] == model[shared])
        shared++;
    size_t edits =
        MIN(text_distance(typed, model), text_distance(unbranded(typed), unbranded(model)) + 1);
    return (edits + 1) * LONGEST_COMPARED - shared;
}

Strings gpu_suggestions(const Facts *facts, Arena *arena, const char *typed) {
    const char *key = gpu_key(arena, typed);
    key = arena_strndup(arena, key, MIN(strlen(key), LONGEST_COMPARED));
    VEC(Near) ranked = {0};
    for (size_t i = 0; facts && i < facts->gpus.len; i++)
        VEC_PUSH(arena, &ranked, (Near){key_distance(key, facts->gpus.items[i].key), i});
    VEC_SORT(&ranked, compare_near);
    Strings names = {0};
    for (size_t i = 0; facts && i < MIN(ranked.len, MAX_SUGGESTIONS); i++)
        VEC_PUSH(arena, &names, facts->gpus.items[ranked.items[i].index].name);
    return names;
}

Generations gpu_generations(const Facts *facts, Arena *arena) {
    Generation *all = ARENA_ARRAY(arena, Generation, CAPABILITY_LIMIT);
    for (size_t i = 0; facts && i < facts->gpus.len; i++) {
        const GpuModel *model = &facts->gpus.items[i];
        Generation *generation = &all[model->fact->capability];
        generation->capability = model->fact->capability;
        if (!generation->fact || (model->fact->value && !generation->fact->value))
            generation->fact = model->fact;
        VEC_PUSH(arena, &generation->models, model->name);
    }
    Generations generations = {0};
    for (size_t i = CAPABILITY_LIMIT; i--;)
        if (all[i].fact)
            VEC_PUSH(arena, &generations, all[i]);
    return generations;
}

bool capability_is_embedded(const Facts *facts, Capability capability) {
    for (size_t i = 0; facts && i < facts->tables[FACT_GPUS].len; i++) {
        const Fact *fact = &facts->tables[FACT_GPUS].items[i];
        if (fact->capability == capability && fact->flag)
            return true;
    }
    return false;
}

static int compare_models(const void *left, const void *right) {
    return text_compare_natural(((const GpuModel *)left)->name, ((const GpuModel *)right)->name);
}

void gpu_index(Facts *facts, Arena *arena) {
    Map seen = {0};
    for (size_t i = facts->tables[FACT_GPUS].len; i--;) {
        Fact *fact = &facts->tables[FACT_GPUS].items[i];
        for (size_t j = 0; j < fact->models.len; j++) {
            const char *name = fact->models.items[j];
            const char *key = gpu_key(arena, name);
            void **slot = map_slot(&seen, arena, key);
            if (!*slot && !fact->withdrawn)
                VEC_PUSH(arena, &facts->gpus, (GpuModel){name, key, fact});
            *slot = fact;
        }
    }
    VEC_SORT(&facts->gpus, compare_models);
}
