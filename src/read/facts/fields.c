#include "read/facts/fields.h"

#include "base/text.h"
#include "model/facts/dotted.h"
#include "model/facts/gpu.h"
#include "model/facts/range.h"
#include "model/matrix/axis.h"
#include "version/wheel_name.h"

char *fact_field_text(Json *json, const cJSON *node, const char *key) {
    if (!cJSON_IsString(node) && !cJSON_IsNumber(node)) {
        json_report(json, DIAG_ERROR, node, "\"%s\" must be a string, not %s", key,
                    json_kind(node));
        return NULL;
    }
    const char *typed = cJSON_IsString(node) ? node->valuestring : json_number_text(json, node);
    char *text = text_trim(arena_strdup(json->input->arena, typed));
    if (!*text)
        json_report(json, DIAG_ERROR, node, "\"%s\" is empty", key);
    else if (strlen(text) > LIMIT_FACT_TEXT)
        json_report(json, DIAG_ERROR, node, "\"%s\" is longer than the limit of %d bytes", key,
                    LIMIT_FACT_TEXT);
    else
        return text;
    return NULL;
}

bool fact_field_flag(Json *json, const cJSON *node) {
    const char *text = cJSON_IsString(node) ? node->valuestring : "";
    if (cJSON_IsTrue(node) || text_equal_nocase(text, "true"))
        return true;
    if (!cJSON_IsFalse(node) && !text_equal_nocase(text, "false"))
        json_report(json, DIAG_ERROR, node, "\"%s\" must be true or false", node->string);
    return false;
}

/* Each stores one value and returns NULL, or returns what it expected. */
typedef const char *Store(Arena *arena, char *text, Fact *fact);

static const char *store_range(Arena *arena, const char *text, const VersionRange **range) {
    *range = range_parse(arena, text);
    return *range && !(*range)->local
               ? NULL
               : "a version such as 2.9.1, a series such as 2.9, or a range such as >=2.7,<2.10";
}

static const char *store_torch(Arena *arena, char *text, Fact *fact) {
    return store_range(arena, text, &fact->torch);
}

static const char *store_release(Arena *arena, char *text, Fact *fact) {
    return store_range(arena, text, &fact->release);
}

static const char *store_version(Arena *arena, char *text, Fact *fact) {
    fact->paired = range_parse(arena, text);
    return fact->paired && fact->paired->pin && !fact->paired->local
               ? NULL
               : "a version such as 0.24.1 or a series such as 0.28.*";
}

static const char *store_on_axis(Arena *arena, const char *text, Axis axis, Strings *list) {
    const char *value = axis_parse(arena, axis, text);
    if (!value)
        return axis_expected(axis);
    VEC_PUSH(arena, list, value);
    return NULL;
}

static const char *store_cuda(Arena *arena, char *text, Fact *fact) {
    if (!text_ends_nocase(text, ".x"))
        return store_on_axis(arena, text, AXIS_CHANNEL, &fact->cuda);
    const char *first =
        axis_parse(arena, AXIS_CHANNEL, arena_printf(arena, "%.*s0", (int)strlen(text) - 1, text));
    if (!first || !channel_cuda(first))
        return "a CUDA family such as 12.x";
    VEC_PUSH(arena, &fact->cuda, arena_printf(arena, "cu%ux", channel_cuda(first) / 10));
    return NULL;
}

static const char *store_python(Arena *arena, char *text, Fact *fact) {
    return store_on_axis(arena, text, AXIS_PYTHON, &fact->python);
}

static const char *store_platform(Arena *arena, char *text, Fact *fact) {
    return store_on_axis(arena, text, AXIS_PLATFORM, &fact->platform);
}

static const char *store_package(Arena *arena, char *text, Fact *fact) {
    fact->package = package_normalise(arena, text);
    return fact->package ? NULL : "a package's name";
}

static const char CAPABILITY_EXPECTED[] = "a compute capability such as 8.6 or sm_86";

static const char *store_capability(Arena *arena, char *text, Fact *fact) {
    (void)arena;
    fact->capability = capability_parse(text);
    return fact->capability ? NULL : CAPABILITY_EXPECTED;
}

static const char *store_ceiling(Arena *arena, char *text, Fact *fact) {
    (void)arena;
    fact->ceiling = capability_parse(text);
    return fact->ceiling ? NULL : CAPABILITY_EXPECTED;
}

static int compare_architectures(const void *left, const void *right) {
    const Architecture *a = left;
    const Architecture *b = right;
    return a->capability != b->capability ? COMPARE(a->capability, b->capability)
                                          : COMPARE(a->ptx, b->ptx);
}

/* As TORCH_CUDA_ARCH_LIST or torch.cuda.get_arch_list() has them. */
static const char *store_architectures(Arena *arena, char *text, Fact *fact) {
    static const char expected[] = "a list of architectures such as \"8.6 9.0 12.0+PTX\"";
    char *rest = text_lower(arena, text);
    for (char *word; (word = strtok_r(rest, " ,;", &rest));) {
        Ptx ptx = text_ends(word, "+ptx?")                                  ? PTX_UNKNOWN
                  : text_ends(word, "+ptx") || text_starts(word, "compute") ? PTX_YES
                                                                            : PTX_NO;
        if (text_ends(word, "+ptx?") || text_ends(word, "+ptx"))
            *strrchr(word, '+') = '\0';
        Capability capability = capability_parse(word);
        /* Code for 9.0a or 10.0f does not follow the rule for later GPUs. */
        if (!capability || !is_digit(word[strlen(word) - 1]))
            return expected;
        VEC_PUSH(arena, &fact->architectures, (Architecture){capability, ptx});
    }
    VEC_SORT(&fact->architectures, compare_architectures);
    return fact->architectures.len ? NULL : expected;
}

static const char *store_model(Arena *arena, char *text, Fact *fact) {
    VEC_PUSH(arena, &fact->models, text);
    return *gpu_key(arena, text) && !capability_parse(text) ? NULL : "the name of a GPU model";
}

static const char *store_text(Arena *arena, char *text, Fact *fact) {
    fact->value = arena_strdup(arena, text);
    return NULL;
}

static const char *store_driver(Arena *arena, char *text, Fact *fact) {
    store_text(arena, text, fact);
    return dotted_parts(text) ? NULL : "a driver version such as 570.26";
}

static const char *store_glibc(Arena *arena, char *text, Fact *fact) {
    store_text(arena, text, fact);
    return dotted_parts(text) == 2 ? NULL : "a glibc version such as 2.28";
}

static const char *store_status(Arena *arena, char *text, Fact *fact) {
    fact->value = text_lower(arena, text);
    return text_equal(fact->value, "stable") || text_equal(fact->value, "experimental")
               ? NULL
               : "\"stable\" or \"experimental\"";
}

static const char *store_channel(Arena *arena, char *text, Fact *fact) {
    fact->value = axis_parse(arena, AXIS_CHANNEL, text);
    return fact->value ? NULL : axis_expected(AXIS_CHANNEL);
}

static const char DATE_EXPECTED[] = "a date such as 2028-10-31";

static const char *store_end_of_life(Arena *arena, char *text, Fact *fact) {
    (void)arena;
    return time_parse(text, &fact->end_of_life) ? NULL : DATE_EXPECTED;
}

typedef struct {
    const char *key;
    Store *store;
    bool repeats;    /* may be a list */
    bool loses_zero; /* as a number, 3.1 may once have been 3.10 */
} Field;

static const Field FIELDS[] = {
    {"torch", store_torch, .loses_zero = true},
    {"cuda", store_cuda, .repeats = true},
    {"python", store_python, .repeats = true, .loses_zero = true},
    {"platform", store_platform, .repeats = true},
    {"package", store_package},
    {"release", store_release, .loses_zero = true},
    {"version", store_version, .loses_zero = true},
    {"compiled_for", store_architectures, .repeats = true},
    {"capability", store_capability},
    {"lowest", store_capability},
    {"highest", store_ceiling},
    {"models", store_model, .repeats = true},
    {"family", store_text},
    {"reason", store_text},
    {"driver", store_driver, .loses_zero = true},
    {"floor", store_glibc, .loses_zero = true},
    {"status", store_status},
    {"gives", store_channel},
    {"end_of_life", store_end_of_life},
};

static void read_value(Json *json, const Field *field, const cJSON *node, Fact *fact) {
    char *text = fact_field_text(json, node, field->key);
    if (!text)
        return;
    const char *dot = strchr(text, '.');
    if (field->loses_zero && cJSON_IsNumber(node) && dot && dot[1] != '0' && !dot[2]) {
        json_report(json, DIAG_ERROR, node,
                    "\"%s\" is the number %s, which may have been %s0; put it in quotes",
                    field->key, text, text);
        return;
    }
    const char *expected = field->store(json->input->arena, text, fact);
    if (expected)
        json_report(json, DIAG_ERROR, node, "\"%s\" is not %s", text, expected);
}

static void read_list(Json *json, const Field *field, const cJSON *list, Fact *fact) {
    int count = cJSON_GetArraySize(list);
    if (!count || count > LIMIT_FACT_LIST) {
        json_report(json, DIAG_ERROR, list, "\"%s\" must list from 1 to %d values", field->key,
                    LIMIT_FACT_LIST);
        return;
    }
    const cJSON *item;
    cJSON_ArrayForEach(item, list)
        read_value(json, field, item, fact);
}

void fact_field_read(Json *json, const cJSON *node, Fact *fact) {
    if (text_equal(node->string, "cxx11") || text_equal(node->string, "embedded"))
        fact->flag = fact_field_flag(json, node);
    if (text_equal(node->string, "unknown"))
        fact->withdrawn = fact_field_flag(json, node);
    for (const Field *field = FIELDS; field < FIELDS + COUNT_OF(FIELDS); field++) {
        if (!text_equal(field->key, node->string))
            continue;
        if (field->repeats && cJSON_IsArray(node))
            read_list(json, field, node, fact);
        else
            read_value(json, field, node, fact);
    }
}
