/* `build` and `check`: one is the other with nothing written. */
#include "build/build.h"
#include "base/parallel.h"
#include "cli/commands.h"

enum {
    MAX_JOBS = 256
};

static Status run(const Arguments *arguments, const char *out, Diag *diag) {
    BuildOptions options = {
        .data = argument_text(arguments, "data", "data"),
        .out = out,
        .base_url = argument_text(arguments, "base-url", NULL),
        .templates = argument_text(arguments, "templates", NULL),
        .statics = argument_text(arguments, "static", NULL),
        .jobs = MIN(parallel_cores(), (size_t)MAX_JOBS),
        .strict = argument_flag(arguments, "strict"),
    };
    if (!argument_number(arguments, "jobs", 1, MAX_JOBS, &options.jobs, diag))
        return STATUS_BAD_INPUT;
    Buf summary = {0};
    Status status = build_site(&options, diag, &summary);
    bool quiet = argument_flag(arguments, "quiet");
    diag_print(diag, out || quiet ? DIAG_WARNING : DIAG_NOTE);
    diag_free(diag);
    if (status != STATUS_OK)
        fprintf(stderr, "compatdash: %s\n", buf_text(&summary));
    else if (!quiet)
        puts(buf_text(&summary));
    buf_free(&summary);
    return status;
}

static Status run_build(const Arguments *arguments, Diag *diag) {
    return run(arguments, argument_text(arguments, "out", "site"), diag);
}

static Status run_check(const Arguments *arguments, Diag *diag) {
    return run(arguments, NULL, diag);
}

/* clang-format off */
#define SHARED_OPTIONS \
    {"base-url", "URL", "where the site is published (default: from site.json)"}, \
    {"templates", "DIR", "files here replace built-in templates of the same name"}, \
    {"static", "DIR", "files here replace or join the built-in static files"}, \
    {"jobs", "N", "how many threads to use (default: one per core)"}, \
    {"strict", NULL, "treat warnings as errors"}, \
    {"quiet", NULL, "print nothing but warnings and errors"}
/* clang-format on */

const Command build_command = {
    .name = "build",
    .summary = "write the site",
    .details = "Reads the data folder and writes the site. After an error the last good site\n"
               "stays as it was. Only files that an earlier build wrote are replaced or removed.",
    .examples = "  compatdash build\n"
                "  compatdash build --data my-data --out public --strict\n"
                "  compatdash build --base-url https://me.github.io/compat/\n",
    .options = {OPTION_DATA, {"out", "DIR", "the output folder (default: site)"}, SHARED_OPTIONS},
    .run = run_build,
};

const Command check_command = {
    .name = "check",
    .summary = "do all that build does, and write nothing",
    .details = "Reads the data and renders every page, but writes nothing. Beside warnings and\n"
               "errors it prints notes, such as each wheel whose torch or CUDA cannot be told.",
    .examples = "  compatdash check --data my-data\n"
                "  compatdash check --templates my-templates --strict\n",
    .options = {OPTION_DATA, SHARED_OPTIONS},
    .run = run_check,
};
