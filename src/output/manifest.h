/* The list of files that builds have written into an output folder: a version line, then a path
 * a line. Only files on it are ever replaced or removed. */
#pragma once

#include "base/diag.h"

/* Whether a site may hold a file at this path: relative, with no `.` or `..` part and no control
 * character, and not one of the names that the writer keeps for itself. */
bool manifest_allows(const char *path);

/* Reads the manifest's text, cutting it up in place. The paths come out sorted. */
MUST_USE bool manifest_parse(char *text, const char *file, Strings *paths, Arena *arena,
                             Diag *diag);
void manifest_format(Strings paths, Buf *out);
