#include "read/load.h"

#include "base/builtin.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/text.h"
#include "base/walk.h"
#include "model/changes/freshness.h"
#include "read/json.h"
#include "read/readers.h"
#include "read/source_date.h"

/* Those known by name come first, then the most numerous; the loosest test comes last. */
static const Reader *const recognition_order[] = {
    &config_reader,    &articles_reader, &crates_reader, &history_reader,
    &freshness_reader, &facts_reader,    &matrix_reader, &wheels_reader,
};

static const Reader *const merge_order[] = {
    &config_reader, &facts_reader,   &wheels_reader,    &matrix_reader,   &companions_reader,
    &crates_reader, &history_reader, &freshness_reader, &articles_reader,
};

typedef struct {
    const char *name;
    const BuiltinFile *builtin;
    const Reader *reader;
    void *part;
} File;

typedef struct {
    Arena arena;
    Arena scratch;
    Buf bytes;
    size_t file_count;
    CACHE_LINE_GAP;
} Worker;

typedef struct {
    const char *folder;
    Diag *diag;
    Worker *workers;
    VEC(File) files;
} Load;

/* A crate may be called "license", so this is asked only of files that no reader took. */
static bool is_paperwork(const char *name) {
    static const char *const beginnings[] = {"readme", "license", "licence", "copying"};
    name = path_name(name);
    for (size_t i = 0; i < COUNT_OF(beginnings); i++)
        if (text_starts_nocase(name, beginnings[i]))
            return true;
    return text_equal(name, "config.json");
}

static void report_unknown(Input *input) {
    static const char kinds[] = "a torch matrix, a crate's index file, a wheel list or facts";
    bool named_json = text_ends_nocase(input->name, ".json");
    const char *first = input->text + strspn(input->text, " \t\n");
    /* "[section]" and "{{ a template }}" only start like JSON. */
    const char *second = first + 1 + strspn(first + 1, " \t\n");
    if (named_json || (json_looks_like(input) &&
                       (!*second || *second == '"' || (*first == '[' && *second == '{')))) {
        Json json = json_open(input);
        while (json_more(&json) && json_next(&json))
            arena_reset(input->scratch);
        if (input->counts[DIAG_ERROR])
            return;
    }
    if (named_json)
        input_report(input, DIAG_ERROR, 1, 0, "this JSON is of no known kind: it is not %s", kinds);
    else if (text_ends_nocase(input->name, ".md"))
        input_report(input, DIAG_WARNING, 1, 0, "passed over: Markdown pages belong in pages/");
    else if (text_starts(input->name, "pages/"))
        input_report(input, DIAG_WARNING, 1, 0,
                     "passed over: a page's name ends in .md, and its pictures belong in the "
                     "--static folder");
    else
        input_report(input, DIAG_WARNING, 1, 0, "passed over: it is not %s", kinds);
}

const Reader *reader_for(Input *input) {
    bool empty = input->text[strspn(input->text, " \t\n")] == '\0';
    bool prose = text_ends_nocase(input->name, ".md") && is_paperwork(input->name) &&
                 (text_starts_nocase(path_name(input->name), "readme") ||
                  !text_starts(input->name, "pages/"));
    for (size_t i = 0; i < COUNT_OF(recognition_order) && !empty && !prose; i++) {
        if (!recognition_order[i]->recognise(input))
            continue;
        if (input->repaired_line)
            input_report(input, DIAG_WARNING, input->repaired_line, 0,
                         "a NUL or text that is not UTF-8 was replaced; save the file as UTF-8");
        return recognition_order[i];
    }
    if (is_paperwork(input->name))
        return NULL;
    if (empty)
        input_report(input, DIAG_ERROR, 1, 0, "the file is empty");
    else
        report_unknown(input);
    return NULL;
}

static void read_one(void *context, size_t index, size_t worker_number) {
    Load *load = context;
    File *file = &load->files.items[index];
    Worker *worker = &load->workers[worker_number];
    arena_reset(&worker->scratch);
    const char *path =
        path_join(&worker->scratch, file->builtin ? "(built in)" : load->folder, file->name);
    worker->bytes.len = 0;
    if (file->builtin)
        buf_add(&worker->bytes, file->builtin->text, file->builtin->len);
    else if (!input_read_file(path, &worker->bytes, load->diag))
        return;
    Input input = input_open(path, &worker->bytes, &worker->arena, &worker->scratch, load->diag);
    input.name = file->name;
    input.builtin = file->builtin != NULL;
    file->reader = reader_for(&input);
    if (!file->reader)
        return;
    file->part = file->reader->read(&input);
    worker->file_count += !file->builtin;
}

/* The built-in facts that no file of the same name replaces, then the folder's own files. */
static void list_files(Load *load, Strings names, Arena *arena) {
    for (size_t i = 0; i < builtin_file_count; i++) {
        const char *name = builtin_name_under(&builtin_files[i], "data/");
        if (name && !strings_contain_sorted(names, name))
            VEC_PUSH(arena, &load->files, (File){.name = name, .builtin = &builtin_files[i]});
    }
    for (size_t i = 0; i < names.len; i++)
        VEC_PUSH(arena, &load->files, (File){.name = names.items[i]});
}

static void merge(Site *site, const Load *load, size_t jobs, Arena *arena) {
    void **items = ARENA_ARRAY(arena, void *, load->files.len);
    for (size_t i = 0; i < COUNT_OF(merge_order); i++) {
        Parts parts = {.items = items, .jobs = jobs};
        for (size_t j = 0; j < load->files.len; j++)
            if (load->files.items[j].reader == merge_order[i] && load->files.items[j].part)
                parts.items[parts.len++] = load->files.items[j].part;
        merge_order[i]->merge(site, parts, load->diag);
    }
}

/* A folder that names its sources is whole until a fetch has stored something. After that, an
 * empty one has lost its files, and must not replace the site. */
static bool has_data(const Site *site) {
    const Sources *sources = &site->config.sources;
    bool names_sources = sources->torch_index || sources->crates.len || sources->wheels.len;
    return site->matrix || site->companions || site->registry ||
           (names_sources && !freshness_has_confirmed(site->freshness));
}

/* Reads and merges the listed files. `arena` is for the load's own use. */
static void read_all(Site *site, Load *load, size_t jobs, Arena *arena) {
    load->workers = ARENA_ARRAY(arena, Worker, jobs);
    parallel_for(jobs, load->files.len, read_one, load);
    for (size_t i = 0; i < jobs; i++) {
        Worker *worker = &load->workers[i];
        site->file_count += worker->file_count;
        arena_adopt(&site->arena, &worker->arena);
        arena_free(&worker->scratch);
        buf_free(&worker->bytes);
    }
    merge(site, load, jobs, arena);
    site->today = site->reaches;
    source_date_read(&site->today, load->diag);
}

bool site_load(Site *site, const LoadOptions *options, Diag *diag) {
    *site = (Site){.config = config_defaults()};
    size_t jobs = MAX(options->jobs, (size_t)1);
    size_t errors_before = diag_error_count(diag);
    Arena arena = {0};
    Load load = {options->folder, diag};
    WalkOptions walk = {.jobs = jobs, .skipped = options->skipped};
    list_files(&load, walk_folder(options->folder, &walk, &site->arena, diag), &arena);
    read_all(site, &load, jobs, &arena);
    arena_free(&arena);
    if (diag_error_count(diag) == errors_before && !has_data(site) && !options->allow_empty)
        diag_add(diag, DIAG_ERROR, (Place){.file = options->folder},
                 "no data: the folder holds no torch matrix, wheel list or crate index file");
    return diag_error_count(diag) == errors_before;
}

bool site_load_memory(Site *site, const BuiltinFile *files, size_t count, Diag *diag) {
    *site = (Site){.config = config_defaults()};
    size_t errors_before = diag_error_count(diag);
    Arena arena = {0};
    Load load = {.diag = diag};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(&arena, &load.files, (File){.name = files[i].path, .builtin = &files[i]});
    read_all(site, &load, 1, &arena);
    arena_free(&arena);
    return diag_error_count(diag) == errors_before;
}
