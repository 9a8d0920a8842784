/* Which versions of a package may go with each torch, when its wheels' names do not say. */
#pragma once

#include "model/wheels/shelf.h"

/* Either the version that a fact pairs with a torch, or, for a torch without such a fact, the
 * range between the versions of its neighbours. A range only rules wheels out. */
typedef struct {
    const char *key;      /* "torchvision==0.24.1", "torchvision>=0.28," */
    const Pep440 *paired; /* NULL for a range */
    Pep440Specifiers versions;
    Shelf wheels; /* for the caller to fill */
} Pairing;

typedef struct {
    const Pairing *const *by_torch; /* by index on the torch axis; an entry may be NULL */
    VEC(Pairing *) distinct;
} Pairings;

/* Everything is allocated in `arena`. */
Pairings pairings_of(Arena *arena, const Facts *facts, const char *package,
                     const AxisValues *torches);

/* Whether the wheel may be for a torch with this pairing. It is known to be only if its tie is
 * TIE_PAIRING. */
bool pairing_admits(const Pairing *pairing, const CompanionWheel *entry);
