/* The line that ends a build. `out` is NULL if the build was not to write. */
#pragma once

#include "model/site.h"
#include "output/output.h"

void summarise_build(Buf *line, const Site *site, const char *out, OutputTotals totals,
                     double seconds);
void summarise_failure(Buf *line, const Diag *diag, const char *out, bool touched);

/* "412 kB", "1.3 MB" */
const char *size_text(Arena *arena, size_t bytes);
