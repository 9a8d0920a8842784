#include "build/build.h"

#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "base/walk.h"
#include "build/summary.h"
#include "read/load.h"
#include "render/site.h"

/* GitHub Pages supports sites of up to 1 GB. */
enum {
    PAGES_LIMIT_BYTES = 1000000000,
    PAGES_WARNING_BYTES = PAGES_LIMIT_BYTES / 10 * 8
};

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void refuse_input_inside_output(const BuildOptions *options, Diag *diag) {
    const char *const inputs[] = {options->data, options->templates, options->statics};
    for (size_t i = 0; i < COUNT_OF(inputs) && options->out; i++)
        if (inputs[i] && path_contains(options->out, inputs[i]))
            diag_add(diag, DIAG_ERROR, (Place){.file = options->out},
                     "the output folder contains the input \"%s\"; choose another", inputs[i]);
}

/* The output folder is not read as data, neither now nor once it holds a site. */
static void refuse_output_over_data(const BuildOptions *options, Diag *diag) {
    if (!options->out || diag_error_count(diag) || !path_contains(options->data, options->out))
        return;
    Arena arena = {0};
    Strings files = {0};
    if (access(path_join(&arena, options->out, SITE_MANIFEST), F_OK) != 0)
        files = walk_folder(options->out, &(WalkOptions){0}, &arena, diag);
    if (files.len)
        diag_add(diag, DIAG_ERROR, (Place){.file = options->out},
                 "the output folder is in the data folder and contains input, such as \"%s\"; "
                 "choose another",
                 files.items[0]);
    arena_free(&arena);
}

static void read_site(const BuildOptions *options, Site *site, Diag *diag) {
    Arena arena = {0};
    LoadOptions load = {.folder = options->data, .jobs = options->jobs};
    const char *const not_data[] = {options->out, options->templates, options->statics};
    for (size_t i = 0; i < COUNT_OF(not_data); i++)
        if (not_data[i])
            VEC_PUSH(&arena, &load.skipped, not_data[i]);
    if (site_load(site, &load, diag) && options->base_url &&
        !config_set_base_url(&site->config, &site->arena, options->base_url))
        diag_add(diag, DIAG_ERROR, (Place){0}, "--base-url " BASE_URL_RULE, options->base_url);
    arena_free(&arena);
}

void warn_near_pages_limit(size_t bytes, Diag *diag) {
    Arena arena = {0};
    if (bytes >= PAGES_WARNING_BYTES)
        diag_add(diag, DIAG_WARNING, (Place){0}, "the site is %s, %s GitHub Pages' limit of 1 GB",
                 size_text(&arena, bytes), bytes > PAGES_LIMIT_BYTES ? "over" : "near");
    arena_free(&arena);
}

/* Returns whether the output folder may have changed. */
static bool write_site(const BuildOptions *options, const Site *site, Templates *templates,
                       OutputTotals *totals, Diag *diag) {
    Output *output = output_open(options->out, options->jobs, diag);
    if (!output)
        return false;
    render_site(site, templates, options->statics, output, options->jobs, diag);
    *totals = output_check(output);
    warn_near_pages_limit(totals->bytes, diag);
    bool committing = diag_status(diag, options->strict) == STATUS_OK;
    if (committing)
        output_commit(output);
    output_close(output);
    return committing;
}

Status build_site(const BuildOptions *options, Diag *diag, Buf *summary) {
    double start = seconds_now();
    Site site = {0};
    Templates *templates = NULL;
    OutputTotals totals = {0};
    bool touched = false;
    refuse_input_inside_output(options, diag);
    refuse_output_over_data(options, diag);
    if (diag_error_count(diag) == 0) {
        templates = templates_load(options->templates, diag);
        read_site(options, &site, diag);
    }
    if (diag_status(diag, options->strict) == STATUS_OK)
        touched = write_site(options, &site, templates, &totals, diag);
    Status status = diag_status(diag, options->strict);
    if (status == STATUS_OK)
        summarise_build(summary, &site, options->out, totals, seconds_now() - start);
    else
        summarise_failure(summary, diag, options->out, touched);
    templates_free(templates);
    site_free(&site);
    return status;
}
