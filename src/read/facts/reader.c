/* Facts files: docs/facts.md has the format. */
#include "base/builtin.h"
#include "base/escape.h"
#include "base/map.h"
#include "base/text.h"
#include "model/facts/gpu.h"
#include "read/facts/fields.h"
#include "read/json_scan.h"
#include "read/readers.h"

enum {
    MAX_KEYS = 4
};

typedef struct {
    const char *name;
    const char *scope[MAX_KEYS];  /* what an entry must apply to */
    const char *values[MAX_KEYS]; /* what it must say, unless it says "unknown" */
    const char *optional[MAX_KEYS];
} Table;

/* A scope is required wherever leaving it out would make a claim about builds not yet seen. */
static const Table TABLES[FACT_TABLES] = {
    [FACT_ARCHITECTURES] = {"architectures", {"torch", "cuda", "platform"}, {"compiled_for"}},
    [FACT_GPUS] = {"gpus", {"models"}, {"capability"}, {"family", "embedded"}},
    [FACT_DRIVER_FLOORS] = {"driver_floors", {"cuda", "platform"}, {"driver"}},
    [FACT_DRIVERS] = {"drivers", {"cuda", "platform"}, {"driver"}},
    [FACT_GLIBC] = {"glibc", {"torch"}, {"floor"}, {"cuda", "platform"}},
    [FACT_CXX11_ABI] = {"cxx11_abi", {"torch", "platform"}, {"cxx11"}, {"cuda"}},
    [FACT_CUDA_STATUS] = {"cuda_status", {"torch", "cuda"}, {"status"}},
    [FACT_PYPI] = {"pypi", {"torch", "platform"}, {"gives"}},
    [FACT_PAIRINGS] = {"pairings", {"package", "torch"}, {"version"}},
    [FACT_GAPS] = {"gaps", {"package"}, {"reason"}, {"torch", "cuda", "python", "platform"}},
    [FACT_GPU_FLOORS] = {"gpu_floors", {"package"}, {"lowest"}, {"release", "highest"}},
    [FACT_PYTHONS] = {"pythons", {"python"}, {"end_of_life"}},
};

typedef struct {
    const char *path;
    bool is_base; /* built in, or in the place of a built-in file */
    Facts facts;
} FactsFile;

typedef struct {
    Json json;
    Map references;
} Reading;

static bool is_comment(const char *key) {
    return text_starts(key, "//") || *key == '_' || *key == '$';
}

/* Most files are crates, so the first key settles the matter wherever it can. */
static bool recognise(const Input *input) {
    const char *brace = json_skip_blank(input->text);
    if (*brace != '{')
        return false;
    const char *key = json_skip_blank(brace + 1);
    if (*key != '"' || text_starts(key, "\"name\""))
        return false;
    for (size_t i = 0; i < FACT_TABLES; i++)
        if (text_starts(key + 1, TABLES[i].name) && key[1 + strlen(TABLES[i].name)] == '"' &&
            !json_starts_with_key(input, "combos"))
            return true;
    return json_starts_with_key(input, "facts");
}

static bool expect_object(Json *json, const cJSON *node, const char *what) {
    if (!cJSON_IsObject(node))
        json_report(json, DIAG_ERROR, node, "%s must be an object, not %s", what, json_kind(node));
    return cJSON_IsObject(node);
}

static Reference *read_reference(Json *json, const cJSON *node) {
    static const char *const keys[] = {"title", "url", "second_hand"};
    json_check_keys(json, node, keys, COUNT_OF(keys));
    const cJSON *title = json_get(node, "title");
    const cJSON *url = json_get(node, "url");
    const cJSON *second_hand = json_get(node, "second_hand");
    Reference *reference = ARENA_NEW(json->input->arena, Reference);
    reference->title = title ? fact_field_text(json, title, "title")
                             : arena_strdup(json->input->arena, node->string);
    reference->url = url ? fact_field_text(json, url, "url") : NULL;
    reference->second_hand = second_hand && fact_field_flag(json, second_hand);
    if (reference->url && !url_is_web(reference->url)) {
        json_report(json, DIAG_WARNING, url, "\"%s\" is not an http or https address; left out",
                    reference->url);
        reference->url = NULL;
    }
    return reference;
}

static void read_references(Reading *reading, const cJSON *references) {
    Json *json = &reading->json;
    if (!references || !expect_object(json, references, "\"references\""))
        return;
    const cJSON *node;
    cJSON_ArrayForEach(node, references) {
        if (is_comment(node->string) || !expect_object(json, node, "a reference"))
            continue;
        void **slot = map_slot(&reading->references, json->input->scratch, node->string);
        if (*slot)
            json_report(json, DIAG_ERROR, node, "the reference \"%s\" is given twice",
                        node->string);
        *slot = read_reference(json, node);
    }
}

/* The name of a reference, an address or any text. Without one, the file is the source. */
static const Reference *read_source(Reading *reading, const cJSON *node) {
    Input *input = reading->json.input;
    const char *text = node ? fact_field_text(&reading->json, node, "source") : NULL;
    Reference *reference = text ? map_get(&reading->references, text) : NULL;
    if (reference)
        return reference;
    reference = ARENA_NEW(input->arena, Reference);
    reference->title = text ? text : "This site's own facts";
    reference->url = text && url_is_web(text) ? text : NULL;
    return reference;
}

static void read_fields(Json *json, const cJSON *entry, const char *const *keys, bool required,
                        Fact *fact) {
    for (size_t i = 0; i < MAX_KEYS && keys[i]; i++) {
        const cJSON *node = json_get(entry, keys[i]);
        if (node)
            fact_field_read(json, node, fact);
        else if (required)
            json_report(json, DIAG_ERROR, entry, "this entry has no \"%s\"", keys[i]);
    }
}

/* A misspelt "cuda" would widen the fact to every CUDA, so here a strange key is an error. */
static void check_entry_keys(Json *json, const cJSON *entry, const Table *table) {
    const char *known[3 * MAX_KEYS + 2] = {"source", "unknown"};
    size_t count = 2;
    const char *const *lists[] = {table->scope, table->values, table->optional};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; i < MAX_KEYS && lists[list][i]; i++)
            known[count++] = lists[list][i];
    size_t warnings = json->input->counts[DIAG_WARNING];
    json_check_keys(json, entry, known, count);
    if (json->input->counts[DIAG_WARNING] > warnings)
        json_report(json, DIAG_ERROR, entry, "an entry of \"%s\" takes only %s", table->name,
                    text_list(json->input->scratch, known, count, "and"));
}

static Fact read_entry(Reading *reading, const cJSON *entry, const Table *table) {
    static const char *const unknown[MAX_KEYS] = {"unknown"};
    Json *json = &reading->json;
    Fact fact = {.source = read_source(reading, json_get(entry, "source"))};
    check_entry_keys(json, entry, table);
    read_fields(json, entry, unknown, false, &fact);
    read_fields(json, entry, table->scope, true, &fact);
    read_fields(json, entry, table->values, !fact.withdrawn, &fact);
    read_fields(json, entry, table->optional, false, &fact);
    if (fact.ceiling && fact.ceiling < fact.capability)
        json_report(json, DIAG_ERROR, entry, "\"highest\" is below \"lowest\"");
    return fact;
}

static void read_table(Reading *reading, const cJSON *list, FactTable table, Facts *facts) {
    Json *json = &reading->json;
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) > LIMIT_FACTS) {
        json_report(json, DIAG_ERROR, list, "\"%s\" must be a list of at most %d entries",
                    list->string, LIMIT_FACTS);
        return;
    }
    const cJSON *entry;
    cJSON_ArrayForEach(entry, list) {
        if (input_hopeless(json->input))
            return;
        if (expect_object(json, entry, "an entry"))
            VEC_PUSH(json->input->arena, &facts->tables[table],
                     read_entry(reading, entry, &TABLES[table]));
    }
}

static bool check_top(Json *json, const cJSON *root) {
    const cJSON *format = json_get(root, "facts");
    const char *version = format ? fact_field_text(json, format, "facts") : "1";
    if (!text_equal(version, "1") && !text_equal(version, "1.0")) {
        json_report(json, DIAG_ERROR, format, "this program reads only \"facts\": 1");
        return false;
    }
    const char *known[FACT_TABLES + 3] = {"facts", "as_of", "references"};
    for (size_t i = 0; i < FACT_TABLES; i++)
        known[i + 3] = TABLES[i].name;
    json_check_keys(json, root, known, COUNT_OF(known));
    return true;
}

static Time read_as_of(Json *json, const cJSON *node) {
    const char *text = node ? fact_field_text(json, node, "as_of") : NULL;
    Time time = TIME_UNKNOWN;
    if (text && !time_parse(text, &time))
        json_report(json, DIAG_ERROR, node, "\"as_of\" must be a date such as 2026-08-22");
    return time;
}

static bool replaces_builtin(const Input *input) {
    const char *path = arena_printf(input->scratch, "data/%s", input->name);
    for (size_t i = 0; i < builtin_file_count; i++)
        if (text_equal(builtin_files[i].path, path))
            return true;
    return false;
}

static void *read_facts(Input *input) {
    json_allow_comments(input);
    Reading reading = {.json = json_open(input)};
    const cJSON *root = json_whole(&reading.json);
    if (!root || !expect_object(&reading.json, root, "a facts file") ||
        !check_top(&reading.json, root))
        return NULL;
    FactsFile *file = ARENA_NEW(input->arena, FactsFile);
    file->path = input->path;
    file->is_base = input->builtin || replaces_builtin(input);
    file->facts.as_of = read_as_of(&reading.json, json_get(root, "as_of"));
    read_references(&reading, json_get(root, "references"));
    for (FactTable table = 0; table < FACT_TABLES; table++) {
        const cJSON *list = json_get(root, TABLES[table].name);
        if (list)
            read_table(&reading, list, table, &file->facts);
    }
    return input->counts[DIAG_ERROR] ? NULL : file;
}

static size_t table_size(const Facts *facts, FactTable table) {
    size_t size = 0;
    for (size_t i = 0; i < facts->tables[table].len; i++)
        size += MAX(facts->tables[table].items[i].models.len, 1);
    return size;
}

static void append_file(Facts *facts, const FactsFile *file, Arena *arena, Diag *diag) {
    facts->as_of = MAX(facts->as_of, file->facts.as_of);
    for (FactTable table = 0; table < FACT_TABLES; table++) {
        if (table_size(facts, table) + table_size(&file->facts, table) > LIMIT_FACTS) {
            diag_add(diag, DIAG_ERROR, (Place){file->path},
                     "with this file, \"%s\" passes the limit of %d entries", TABLES[table].name,
                     LIMIT_FACTS);
            continue;
        }
        for (size_t i = 0; i < file->facts.tables[table].len; i++)
            VEC_PUSH(arena, &facts->tables[table], file->facts.tables[table].items[i]);
    }
}

static void merge(Site *site, Parts parts, Diag *diag) {
    Facts *facts = ARENA_NEW(&site->arena, Facts);
    for (int base = 1; base >= 0; base--) {
        for (size_t i = 0; i < parts.len; i++) {
            const FactsFile *file = parts.items[i];
            if (file->is_base == base)
                append_file(facts, file, &site->arena, diag);
        }
    }
    gpu_index(facts, &site->arena);
    site->facts = facts;
}

const Reader facts_reader = {recognise, read_facts, merge};
