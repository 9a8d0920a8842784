/* One crate's file of a sparse index, stored as it came. */
#include "base/text.h"
#include "net/fetch_format.h"
#include "read/crates/index.h"
#include "read/json.h"

const char *crate_index_path(Arena *arena, const char *slug) {
    size_t len = strlen(slug);
    if (len <= 2)
        return arena_printf(arena, "%zu/%s", len, slug);
    if (len == 3)
        return arena_printf(arena, "3/%c/%s", slug[0], slug);
    return arena_printf(arena, "%.2s/%.2s/%s", slug, slug + 2, slug);
}

static void read_crate(Input *input, const char *name, const char *address, Snapshot *snapshot) {
    (void)address;
    if (!index_recognise(input)) {
        input_report(input, DIAG_ERROR, 0, 0, "it is not a file of a crate index");
        return;
    }
    snapshot->crate_text = arena_strndup(input->arena, input->text, input->len);
    IndexFile file = index_read(input);
    for (size_t i = 0; i < file.count; i++) {
        if (text_equal(file.crates[i].slug, name))
            snapshot->crate = &file.crates[i];
        else
            input_report(input, DIAG_ERROR, 0, 0, "it describes another crate, %s",
                         file.crates[i].name);
    }
    stock_crate(input->arena, snapshot->crate, &snapshot->entries);
}

typedef struct {
    const char *version;
    const char *text; /* one JSON object */
    size_t len;
} Line;

typedef VEC(Line) Lines;

/* The text has been read without error, so it is objects, perhaps inside a list. */
static Lines split_lines(Arena *arena, const char *text) {
    Lines lines = {0};
    Buf copy = {0};
    Arena scratch = {0};
    Diag unheard = DIAG_INIT;
    buf_puts(&copy, text);
    Input input = input_open("", &copy, arena, &scratch, &unheard);
    Json json = json_open(&input);
    for (;;) {
        json.offset += strcspn(input.text + json.offset, "{");
        if (!json_more(&json))
            break;
        const char *version = json_get_string(json_next(&json), "vers");
        VEC_PUSH(arena, &lines,
                 (Line){text_trim(arena_strdup(arena, version ? version : "")), text + json.start,
                        json.offset - json.start});
        arena_reset(&scratch);
    }
    diag_free(&unheard);
    arena_free(&scratch);
    buf_free(&copy);
    return lines;
}

static void add_line(Buf *out, const Line *line) {
    buf_add(out, line->text, line->len);
    buf_putc(out, '\n');
}

static void write_crate(Buf *out, Arena *arena, const char *name, const Snapshot *reply,
                        const Snapshot *stored, const Inventory *held) {
    (void)name;
    if (held->len == 0) {
        buf_puts(out, reply->crate_text);
        return;
    }
    Map held_versions = {0};
    for (size_t i = 0; i < held->len; i++)
        *map_slot(&held_versions, arena, held->items[i].version) = &held->items[i];
    Lines fresh = split_lines(arena, reply->crate_text);
    for (size_t i = 0; i < fresh.len; i++)
        if (!map_get(&held_versions, fresh.items[i].version))
            add_line(out, &fresh.items[i]);
    Lines old = split_lines(arena, stored->crate_text);
    for (size_t i = 0; i < old.len; i++)
        if (map_get(&held_versions, old.items[i].version))
            add_line(out, &old.items[i]);
}

const SourceFormat crate_format = {
    .accept = "text/plain, */*;q=0.5", .read = read_crate, .write = write_crate};
