#include "net/fetch.h"

#include <errno.h>

#include "base/file.h"
#include "base/text.h"
#include "model/changes/news.h"
#include "net/address.h"
#include "net/fetch_source.h"
#include "read/changes/history.h"
#include "read/changes/state.h"
#include "read/config.h"
#include "read/readers.h"

enum {
    MOST_UNREFRESHED = 10 /* files that get a warning of their own */
};

typedef struct {
    FetchRun run;
    Config config;
    VEC(Source *) sources;
    Map by_name[SOURCE_KINDS];
    Buf history; /* the file as it was, to be added to */
} Fetch;

static Place place_of(Fetch *fetch, const char *name) {
    return (Place){.file = path_join(&fetch->run.arena, fetch->run.options->data, name)};
}

/* The source of that kind and name; a new one has no address yet. */
static Source *find_source(Fetch *fetch, SourceKind kind, const char *name) {
    Arena *arena = &fetch->run.arena;
    void **slot = map_slot(&fetch->by_name[kind], arena, name);
    if (!*slot) {
        Source *source = ARENA_NEW(arena, Source);
        *source = (Source){.kind = kind, .name = name};
        VEC_PUSH(arena, &fetch->sources, source);
        *slot = source;
    }
    return *slot;
}

/* False if the name is not one that a crate can have. */
static bool add_crate(Fetch *fetch, const char *name, unsigned depth) {
    Arena *arena = &fetch->run.arena;
    const Sources *wanted = &fetch->config.sources;
    if (!crate_name_is_valid(name) || !store_name_is_safe(name))
        return false;
    Source *source = find_source(fetch, SOURCE_CRATE, text_lower(arena, name));
    if (source->addresses.len == 0) {
        source->is_dependency = depth > 0;
        source->list_dependencies = depth < wanted->dependency_depth;
        VEC_PUSH(arena, &source->addresses,
                 path_join(arena, wanted->crates_index, crate_index_path(arena, source->name)));
    }
    return true;
}

static void add_wheels(Fetch *fetch, const WheelSource *wanted) {
    Arena *arena = &fetch->run.arena;
    const char *package = package_normalise(arena, wanted->package);
    if (!package || !store_name_is_safe(source_file(arena, SOURCE_WHEELS, package) +
                                        strlen(STORE_WHEELS "/"))) {
        diag_add(fetch->run.diag, DIAG_ERROR, place_of(fetch, "site.json"),
                 "\"%s\" is not the name of a package", wanted->package);
        return;
    }
    Source *source = find_source(fetch, SOURCE_WHEELS, package);
    VEC_PUSH(arena, &source->addresses, address_first_page(arena, wanted->url));
}

static bool add_named_sources(Fetch *fetch) {
    Arena *arena = &fetch->run.arena;
    Diag *diag = fetch->run.diag;
    const Sources *wanted = &fetch->config.sources;
    Place place = place_of(fetch, "site.json");
    if (wanted->torch_index) {
        Source *source = find_source(fetch, SOURCE_TORCH, "torch");
        VEC_PUSH(arena, &source->addresses, path_join(arena, wanted->torch_index, "torch/"));
    }
    for (size_t i = 0; i < wanted->wheels.len; i++)
        add_wheels(fetch, &wanted->wheels.items[i]);
    if (wanted->crates.len && !wanted->crates_index)
        diag_add(diag, DIAG_ERROR, place,
                 "\"crates\" needs a \"crates_index\", such as \"https://index.crates.io/\"");
    for (size_t i = 0; wanted->crates_index && i < wanted->crates.len; i++)
        if (!add_crate(fetch, wanted->crates.items[i], 0))
            diag_add(diag, DIAG_ERROR, place, "\"%s\" is not the name of a crate",
                     wanted->crates.items[i]);
    if (fetch->sources.len == 0 && diag_status(diag, false) == STATUS_OK)
        diag_add(diag, DIAG_ERROR, place, "nothing to fetch: name some \"sources\" in this file");
    return diag_status(diag, false) == STATUS_OK;
}

/* Opens one of fetch's own records. False if it is absent or blank, or after an error. */
static bool open_record(Fetch *fetch, const char *name, const Reader *reader, Buf *bytes,
                        Arena *scratch, Input *input) {
    FetchRun *run = &fetch->run;
    const char *path = place_of(fetch, name).file;
    int error = store_read(&run->store, name, bytes);
    if (error == EINVAL)
        diag_add(run->diag, DIAG_ERROR, (Place){.file = path}, "this must be a regular file");
    else if (error && error != ENOENT)
        diag_errno(run->diag, path, "read", error);
    if (error)
        return false;
    *input = input_open(path, bytes, &run->arena, scratch, run->diag);
    if (input->text[strspn(input->text, " \t\n")] == '\0')
        return false;
    if (reader->recognise(input))
        return true;
    input_report(input, DIAG_ERROR, 1, 0,
                 "fetch needs this name, but did not write this file; move it away");
    return false;
}

/* A damaged record stops the run: writing over it would lose what it remembers. */
static bool read_records(Fetch *fetch) {
    Buf bytes = {0};
    Arena scratch = {0};
    Input input = {0};
    if (open_record(fetch, STORE_STATE, &freshness_reader, &bytes, &scratch, &input))
        fetch->run.remembered = state_parse(&input);
    if (open_record(fetch, STORE_HISTORY, &history_reader, &bytes, &scratch, &input)) {
        buf_add(&fetch->history, input.text, input.len);
        history_parse(&input);
    }
    arena_free(&scratch);
    buf_free(&bytes);
    return diag_status(fetch->run.diag, false) == STATUS_OK;
}

static void add_dependencies(Fetch *fetch, const Source *source, unsigned depth) {
    for (size_t i = 0; i < source->dependencies.len; i++)
        if (!add_crate(fetch, source->dependencies.items[i], depth))
            diag_add(fetch->run.diag, DIAG_WARNING, place_of(fetch, source->file),
                     "the dependency \"%s\" is not fetched, since no crate can have that name",
                     source->dependencies.items[i]);
}

/* A round for each depth, so that a crate gets the least depth at which it is needed. */
static void run_rounds(Fetch *fetch) {
    size_t first = 0;
    for (unsigned depth = 1; first < fetch->sources.len && !fetch->run.store.failed; depth++) {
        size_t end = fetch->sources.len;
        for (size_t i = first; i < end; i++)
            source_start(&fetch->run, fetch->sources.items[i]);
        http_run(fetch->run.http);
        for (; first < end; first++)
            add_dependencies(fetch, fetch->sources.items[first], depth);
    }
    if (fetch->run.options->progress)
        fputs("\r\033[K", fetch->run.options->progress);
}

/* Nobody chose these crates, so nobody would notice that their pages had stopped changing. The
 * registry still has their releases, so the history says nothing. */
static void remove_former_dependencies(Fetch *fetch) {
    FetchRun *run = &fetch->run;
    for (size_t i = 0; run->remembered && i < run->remembered->sources.len; i++) {
        const SourceState *state = &run->remembered->sources.items[i];
        if (state->kind != SOURCE_CRATE || !state->is_dependency ||
            state->confirmed == TIME_UNKNOWN || !store_name_is_safe(state->name) ||
            map_get(&fetch->by_name[SOURCE_CRATE], state->name))
            continue;
        const char *file = source_file(&run->arena, SOURCE_CRATE, state->name);
        store_put(&run->store, file, &(Buf){0});
        diag_add(run->diag, DIAG_WARNING, place_of(fetch, file),
                 "removed, since it is no longer a dependency; name it in site.json to keep it");
    }
}

static void warn_of_unrefreshed_files(Fetch *fetch) {
    Arena *arena = &fetch->run.arena;
    Map refreshed = {0};
    for (size_t i = 0; i < fetch->sources.len; i++)
        *map_slot(&refreshed, arena, fetch->sources.items[i]->file) = fetch;
    Strings files = store_list_data(&fetch->run.store);
    size_t count = 0;
    for (size_t i = 0; i < files.len; i++)
        if (!map_get(&refreshed, files.items[i]) && ++count <= MOST_UNREFRESHED)
            diag_add(fetch->run.diag, DIAG_WARNING, place_of(fetch, files.items[i]),
                     "not among the sources, so the site shows it but it is never refreshed; name "
                     "it in site.json, or delete it");
    if (count > MOST_UNREFRESHED)
        diag_add(fetch->run.diag, DIAG_WARNING, place_of(fetch, ""),
                 "in all, %s are not among the sources", text_count(arena, count, "file"));
}

static void stage_state(Fetch *fetch) {
    Freshness state = {.fetched = fetch->run.options->now};
    for (size_t i = 0; i < fetch->sources.len; i++)
        if (fetch->sources.items[i]->outcome != OUTCOME_ABSENT)
            VEC_PUSH(&fetch->run.arena, &state.sources, fetch->sources.items[i]->state);
    VEC_SORT(&state.sources, source_state_compare);
    Buf text = {0};
    state_write(&text, &state);
    store_put(&fetch->run.store, STORE_STATE, &text);
    buf_free(&text);
}

static void stage_history(Fetch *fetch, const Changes *changes) {
    Buf *text = &fetch->history;
    if (text->len == 0)
        history_write_header(text);
    else if (changes->len == 0)
        return;
    if (text->data[text->len - 1] != '\n')
        buf_putc(text, '\n');
    for (size_t i = 0; i < changes->len; i++)
        history_write_change(text, &changes->items[i]);
    store_put(&fetch->run.store, STORE_HISTORY, text);
}

static void summarise(Fetch *fetch, const Changes *changes, Buf *summary) {
    Arena *arena = &fetch->run.arena;
    Stories stories = stories_from(arena, changes);
    for (size_t i = 0; i < stories.len; i++)
        buf_printf(summary, "%s\n", story_title(arena, &stories.items[i]));
    size_t counts[OUTCOME_KINDS] = {0};
    for (size_t i = 0; i < fetch->sources.len; i++)
        counts[fetch->sources.items[i]->outcome]++;
    buf_printf(summary, "Fetched %s: %zu changed, %zu unchanged, %zu failed",
               text_count(arena, fetch->sources.len, "source"), counts[OUTCOME_CHANGED],
               counts[OUTCOME_UNCHANGED], counts[OUTCOME_FAILED]);
    if (counts[OUTCOME_ABSENT])
        buf_printf(summary, ", %zu not in the index", counts[OUTCOME_ABSENT]);
    buf_puts(summary, ".\n");
}

static void save(Fetch *fetch, Buf *summary) {
    Changes changes = {0};
    for (size_t i = 0; i < fetch->sources.len; i++) {
        const Changes *own = &fetch->sources.items[i]->changes;
        for (size_t k = 0; k < own->len; k++)
            VEC_PUSH(&fetch->run.arena, &changes, own->items[k]);
    }
    remove_former_dependencies(fetch);
    stage_history(fetch, &changes);
    stage_state(fetch);
    if (!store_commit(&fetch->run.store))
        return;
    warn_of_unrefreshed_files(fetch);
    summarise(fetch, &changes, summary);
}

static void refresh(Fetch *fetch, Buf *summary) {
    FetchRun *run = &fetch->run;
    run->http = http_new(&run->options->http);
    if (!run->http) {
        diag_add(run->diag, DIAG_FAILURE, (Place){0}, "libcurl cannot start");
        return;
    }
    run_rounds(fetch);
    http_free(run->http);
    if (!run->store.failed)
        save(fetch, summary);
}

Status fetch_sources(const FetchOptions *options, Diag *diag, Buf *summary) {
    Fetch fetch = {.run = {.options = options, .diag = diag}};
    if (config_load(&fetch.config, options->data, &fetch.run.arena, diag) &&
        add_named_sources(&fetch)) {
        if (store_open(&fetch.run.store, options->data, diag) && read_records(&fetch))
            refresh(&fetch, summary);
        store_close(&fetch.run.store);
    }
    buf_free(&fetch.history);
    arena_free(&fetch.run.arena);
    return diag_status(diag, false);
}
