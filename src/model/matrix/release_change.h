/* What a torch release added and dropped, against the next lower release. */
#pragma once

#include "model/matrix/matrix.h"

/* A channel, a Python or a platform; or a channel on a platform, if both releases have each of the
 * two. The other values of the combo are NULL. */
typedef VEC(Combo) Novelties;

typedef struct {
    Novelties added;
    Novelties dropped;
} ReleaseChange;

/* `torch` is an index into the torch axis; the lowest release has no change. Something counts as
 * added or dropped only if each of its builds is a plain "no" in the other release, so the edge of
 * a source's coverage is not taken for news. */
ReleaseChange release_change(Arena *arena, const Matrix *matrix, size_t torch);
