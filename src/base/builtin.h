/* The files compiled into the program. scripts/embed.py writes the table. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* as in the source tree: "static/site.css" */
    const char *text; /* NUL-terminated */
    size_t len;
} BuiltinFile;

/* Sorted by path. */
extern const BuiltinFile builtin_files[];
extern const size_t builtin_file_count;
