/* Which questions each source can answer with "no". Everything is allocated in `arena`. */
#pragma once

#include "model/matrix/matrix.h"

/* The length of a bit set with a bit for each source. */
static inline size_t coverage_words(size_t sources) {
    return (sources + 63) / 64;
}

/* Puts values in the axis's order and drops repeats. */
void axis_sort_unique(Axis axis, Strings *values);

/* The values that these builds mention. A build without a channel mentions none: it came from
 * outside the channels that its source lists, and says nothing of their completeness. */
Coverage coverage_mentioned(Arena *arena, const Builds *builds);

/* Sets `coverage` and `covered` from the sources' coverage, keeping of each its development
 * versions of torch or its releases. The result does not depend on the order of the sources. */
void coverage_index(Matrix *matrix, Arena *arena, const Coverages *sources, bool development);
