/* The options that `build`, `check` and `serve` share. */
#pragma once

#include "build/build.h"
#include "cli/options.h"

/* clang-format off */
#define BUILD_OPTIONS \
    {"base-url", "URL", "where the site is published (default: from site.json)"}, \
    {"templates", "DIR", "files here replace built-in templates of the same name"}, \
    {"static", "DIR", "files here replace or join the built-in static files"}, \
    {"jobs", "N", "how many threads to use (default: one per core)"}, \
    {"strict", NULL, "treat warnings as errors"}
/* clang-format on */

/* Fills in all but `out`. */
MUST_USE bool build_options_from(const Arguments *arguments, BuildOptions *options, Diag *diag);
