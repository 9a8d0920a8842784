#include "read/config.h"

#include <unistd.h>

#include "base/escape.h"
#include "base/file.h"
#include "base/text.h"
#include "read/json.h"
#include "read/readers.h"

static const char FILE_NAME[] = "site.json";

/* The member, or NULL if it is absent or null. */
static const cJSON *member(const cJSON *object, const char *key) {
    const cJSON *node = json_get(object, key);
    return cJSON_IsNull(node) ? NULL : node;
}

/* A trimmed copy; NULL if the text is absent or blank, or after an error. */
static const char *read_text(Json *json, const cJSON *node, const char *what) {
    if (node && !cJSON_IsString(node))
        json_report(json, DIAG_ERROR, node, "%s must be a string, not %s", what, json_kind(node));
    const char *text = node && cJSON_IsString(node) ? text_trim(node->valuestring) : "";
    return *text ? arena_strdup(json->input->arena, text) : NULL;
}

static const char *read_address(Json *json, const cJSON *node, const char *what) {
    const char *url = read_text(json, node, what);
    if (!url || url_is_web(url))
        return url;
    json_report(json, DIAG_ERROR, node, "%s must be an http or https address, not \"%s\"", what,
                url);
    return NULL;
}

static const char *read_folder_address(Json *json, const cJSON *sources, const char *key) {
    const cJSON *node = member(sources, key);
    /* As cargo's own configuration spells it. */
    if (cJSON_IsString(node) && text_starts(node->valuestring, "sparse+"))
        memset(node->valuestring, ' ', strlen("sparse+"));
    const char *url = read_address(json, node, key);
    return !url || text_ends(url, "/") ? url : arena_printf(json->input->arena, "%s/", url);
}

static void read_number(Json *json, const cJSON *node, unsigned min, unsigned max,
                        unsigned *number) {
    if (!node)
        return;
    const char *text = cJSON_IsString(node) ? text_trim(node->valuestring) : "";
    double value = cJSON_IsNumber(node) ? node->valuedouble : -1;
    uint64_t parsed = 0;
    if (text_parse_uint(text, max, &parsed))
        value = (double)parsed;
    if (value >= min && value <= max && value == (unsigned)value)
        *number = (unsigned)value;
    else
        json_report(json, DIAG_ERROR, node, "%s must be a whole number from %u to %u", node->string,
                    min, max);
}

static bool is_object(Json *json, const cJSON *node, const char *what) {
    if (node && !cJSON_IsObject(node))
        json_report(json, DIAG_ERROR, node, "%s must be an object, not %s", what, json_kind(node));
    return cJSON_IsObject(node);
}

/* A single value stands for a list of one. */
static const cJSON *first_item(const cJSON *list) {
    return cJSON_IsArray(list) ? list->child : list;
}

static const cJSON *next_item(const cJSON *list, const cJSON *item) {
    return item == list ? NULL : item->next;
}

/* Names become file names and parts of addresses, so only the registries' own alphabets pass. */
static bool check_name(Json *json, const cJSON *node, const char *name, const char *kind,
                       const char *punctuation) {
    enum {
        LONGEST = 128
    };
    size_t len = 0;
    while (is_alnum(name[len]) || (len > 0 && name[len] && strchr(punctuation, name[len])))
        len++;
    bool valid = len > 0 && len <= LONGEST && !name[len];
    if (!valid)
        json_report(json, DIAG_ERROR, node,
                    "\"%s\" is not a %s name: it takes up to %d letters, digits and \"%s\"", name,
                    kind, LONGEST, punctuation);
    return valid;
}

static void read_crates(Json *json, const cJSON *list, Sources *sources) {
    for (const cJSON *item = first_item(list); item; item = next_item(list, item)) {
        const char *name = read_text(json, item, "a crate's name");
        if (name && check_name(json, item, name, "crate", "-_"))
            VEC_PUSH(json->input->arena, &sources->crates, name);
    }
}

static int compare_wheel_sources(const void *left, const void *right) {
    const WheelSource *a = left;
    const WheelSource *b = right;
    int order = strcmp(a->package, b->package);
    return order ? order : strcmp(a->url, b->url);
}

static void read_wheels(Json *json, const cJSON *wheels, Sources *sources) {
    if (!is_object(json, wheels, "wheels"))
        return;
    for (const cJSON *list = wheels->child; list; list = list->next) {
        const char *package = text_trim(arena_strdup(json->input->arena, list->string));
        if (text_starts(package, "//") || !check_name(json, list, package, "package", "-_."))
            continue;
        for (const cJSON *item = first_item(list); item; item = next_item(list, item)) {
            const char *url = read_address(json, item, "a wheel list");
            if (url)
                VEC_PUSH(json->input->arena, &sources->wheels, (WheelSource){package, url});
        }
    }
    VEC_SORT(&sources->wheels, compare_wheel_sources);
}

static void read_sources(Json *json, const cJSON *node, Sources *sources) {
    static const char *const keys[] = {"torch_index", "crates_index", "crates", "dependency_depth",
                                       "wheels"};
    if (!is_object(json, node, "sources"))
        return;
    json_check_keys(json, node, keys, COUNT_OF(keys));
    sources->torch_index = read_folder_address(json, node, "torch_index");
    sources->crates_index = read_folder_address(json, node, "crates_index");
    read_crates(json, member(node, "crates"), sources);
    read_number(json, member(node, "dependency_depth"), 0, 100, &sources->dependency_depth);
    read_wheels(json, member(node, "wheels"), sources);
}

static void *read_config(Input *input) {
    static const char *const keys[] = {"title", "description", "base_url", "stale_after_days",
                                       "sources"};
    json_allow_comments(input);
    Json json = json_open(input);
    const cJSON *root = json_whole(&json);
    if (!is_object(&json, root, FILE_NAME))
        return NULL;
    json_check_keys(&json, root, keys, COUNT_OF(keys));
    Config *config = ARENA_NEW(input->arena, Config);
    *config = config_defaults();
    const char *title = read_text(&json, member(root, "title"), "title");
    config->title = title ? title : config->title;
    config->description = read_text(&json, member(root, "description"), "description");
    const char *base_url = read_text(&json, member(root, "base_url"), "base_url");
    if (base_url && !config_set_base_url(config, input->arena, base_url))
        json_report(&json, DIAG_ERROR, member(root, "base_url"), "base_url " BASE_URL_RULE,
                    base_url);
    read_number(&json, member(root, "stale_after_days"), 1, 3650, &config->stale_after_days);
    read_sources(&json, member(root, "sources"), &config->sources);
    return config;
}

static bool recognise(const Input *input) {
    return text_equal(input->name, FILE_NAME);
}

static void merge(Site *site, Parts parts, Diag *diag) {
    (void)diag;
    if (parts.len)
        site->config = *(const Config *)parts.items[0];
}

const Reader config_reader = {recognise, read_config, merge};

bool config_load(Config *config, const char *folder, Arena *arena, Diag *diag) {
    *config = config_defaults();
    const char *path = path_join(arena, folder, FILE_NAME);
    if (access(path, F_OK) != 0)
        return true;
    Buf bytes = {0};
    Arena scratch = {0};
    bool valid = input_read_file(path, &bytes, diag);
    if (valid) {
        Input input = input_open(path, &bytes, arena, &scratch, diag);
        const Config *read = read_config(&input);
        valid = read && !input.counts[DIAG_ERROR];
        *config = valid ? *read : *config;
    }
    arena_free(&scratch);
    buf_free(&bytes);
    return valid;
}
