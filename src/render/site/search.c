/* The data behind the search box. js/search.js loads it on first use. */
#include "base/escape.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "model/article.h"
#include "model/crates/registry.h"
#include "model/facts/facts.h"
#include "model/wheels/companion.h"
#include "render/site/files.h"

/* Up to the first number of crates, all are in the main file. Past it they are filed in parts
 * under the first character of each word of their name, and past the second under the first two. */
enum {
    CRATES_IN_ONE_FILE = 2000,
    CRATES_BY_ONE_CHARACTER = 30000
};

typedef struct {
    char key[3];
    Strings names;
} Part;

typedef struct {
    size_t key_length; /* 0 if there are no parts */
    VEC(Part *) parts;
} Plan;

/* Whatever is no ASCII letter or digit, and the end of a short word, is filed as `_`. */
static void key_of(const char *word, size_t length, char key[3]) {
    memset(key, 0, 3);
    for (size_t i = 0; i < length; i++)
        key[i] = (char)(is_alnum(*word) ? to_lower(*word++) : '_');
}

static void file_crate(Plan *plan, Map *by_key, const char *name, Arena *arena) {
    for (const char *word = name; *word; word += strspn(word, "-_")) {
        char key[3];
        key_of(word, plan->key_length, key);
        Part *part = map_get(by_key, key);
        if (!part) {
            part = ARENA_NEW(arena, Part);
            memcpy(part->key, key, sizeof key);
            *map_slot(by_key, arena, part->key) = part;
            VEC_PUSH(arena, &plan->parts, part);
        }
        if (!part->names.len || part->names.items[part->names.len - 1] != name)
            VEC_PUSH(arena, &part->names, name);
        word += strcspn(word, "-_");
    }
}

static size_t make_plan(const Site *site, Arena *arena, void **shared) {
    Plan *plan = *shared = ARENA_NEW(arena, Plan);
    size_t count = site->registry ? site->registry->crate_count : 0;
    plan->key_length = (size_t)(count > CRATES_IN_ONE_FILE) + (count > CRATES_BY_ONE_CHARACTER);
    Map by_key = {0};
    for (size_t i = 0; i < count && plan->key_length; i++)
        file_crate(plan, &by_key, site->registry->crates[i].name, arena);
    return plan->parts.len + 1;
}

/* `alias` is another spelling that finds the entry, and `query` follows its address. */
static void put_entry(JsonWriter *json, const char *label, const char *kind, const char *address,
                      const char *alias, const char *query) {
    const char *fields[] = {label, kind, address, alias, query};
    jw_strings(json, NULL, fields, 3 + (size_t)(alias != NULL) + (query != NULL));
}

static void put_matrix(JsonWriter *json, const Site *site, Arena *arena) {
    static const char *const kinds[AXIS_COUNT] = {"torch release", "channel", "Python", "platform"};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        const AxisValues *values = &site->matrix->axes[axis];
        for (size_t i = values->len; i-- > 0;) {
            const AxisValue *value = &values->items[i];
            put_entry(json, value->name, kinds[axis],
                      arena_printf(arena, "%s/%s/", axis_key(axis), value->id), value->id, NULL);
        }
    }
    for (size_t i = 0; site->facts && i < site->facts->gpus.len; i++) {
        const char *name = site->facts->gpus.items[i].name;
        put_entry(json, name, "GPU", "find/", "",
                  arena_printf(arena, "?gpu=%s", url_encode(arena, name)));
    }
}

static void put_entries(JsonWriter *json, const Site *site, Arena *arena) {
    jw_array(json, "entries");
    if (site->matrix)
        put_matrix(json, site, arena);
    for (size_t i = 0; site->companions && i < site->companions->packages.len; i++) {
        const char *name = site->companions->packages.items[i].name;
        put_entry(json, name, "package", arena_printf(arena, "wheels/%s/", url_encode(arena, name)),
                  NULL, NULL);
    }
    for (size_t i = 0; site->articles && i < site->articles->len; i++) {
        const Article *article = &site->articles->items[i];
        put_entry(json, article->title, "page", url_encode_path(arena, article->address), NULL,
                  NULL);
    }
    jw_end(json);
}

static void write_main(Render *render, const Plan *plan) {
    const Registry *registry = render->site->registry;
    JsonWriter json = {.out = render->buf};
    buf_puts(render->buf, "window.compatdashSearch = ");
    jw_object(&json, NULL);
    put_entries(&json, render->site, render->arena);
    jw_array(&json, "crates");
    for (size_t i = 0; registry && !plan->key_length && i < registry->crate_count; i++)
        jw_string(&json, NULL, registry->crates[i].name);
    jw_end(&json);
    jw_array(&json, "parts");
    for (size_t i = 0; i < plan->parts.len; i++)
        jw_string(&json, NULL, plan->parts.items[i]->key);
    jw_end(&json);
    jw_object(&json, "loaded");
    jw_end(&json);
    jw_end(&json);
    render_file(render, "js/data/search.js");
}

static void task(Render *render, const void *shared, size_t index) {
    const Plan *plan = shared;
    if (index == plan->parts.len) {
        write_main(render, plan);
        return;
    }
    const Part *part = plan->parts.items[index];
    buf_printf(render->buf, "window.compatdashSearch.loaded[\"%s\"] = ", part->key);
    jw_strings(&(JsonWriter){.out = render->buf}, NULL, part->names.items, part->names.len);
    render_file(render, arena_printf(render->arena, "js/data/search-%s.js", part->key));
}

const PageKind search_kind = {"the search data", make_plan, task};
