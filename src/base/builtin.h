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

/* The file's path relative to `folder`, which ends with a slash; NULL if it is not under it. */
const char *builtin_name_under(const BuiltinFile *file, const char *folder);
const BuiltinFile *builtin_find(const char *path);
