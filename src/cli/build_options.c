#include "cli/build_options.h"

#include "base/parallel.h"

enum {
    MAX_JOBS = 256
};

bool build_options_from(const Arguments *arguments, BuildOptions *options, Diag *diag) {
    *options = (BuildOptions){
        .data = argument_text(arguments, "data", "data"),
        .base_url = argument_text(arguments, "base-url", NULL),
        .templates = argument_text(arguments, "templates", NULL),
        .statics = argument_text(arguments, "static", NULL),
        .jobs = MIN(parallel_cores(), (size_t)MAX_JOBS),
        .strict = argument_flag(arguments, "strict"),
    };
    return argument_number(arguments, "jobs", 1, MAX_JOBS, &options->jobs, diag);
}
