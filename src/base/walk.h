/* Lists the regular files under a folder. */
#pragma once

#include <stdbool.h>

#include "base/diag.h"

/* The file in which a built site lists its own files. A subfolder that has one is output, not
 * input, and is left out. */
#define SITE_MANIFEST ".compatdash-files"

typedef struct {
    size_t jobs;
    bool hidden;     /* list names that start with a dot too, but for .git */
    Strings skipped; /* folders to leave out, should they lie inside */
} WalkOptions;

/* The paths, relative to `folder` and sorted. Links are followed, but no folder is listed twice,
 * so a loop ends. A dangling link, a pipe or a device is passed over with a warning. */
Strings walk_folder(const char *folder, const WalkOptions *options, Arena *arena, Diag *diag);
