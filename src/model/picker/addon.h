/* A package to install beside torch: the ways to get it for one build, from the wheel lists where
 * they speak and from the pairing facts where they do not. */
#pragma once

#include "model/picker/install.h"
#include "model/picker/offer.h"

typedef struct {
    Requirement requirement;
    const char *glibc;     /* the wheel's floor, or NULL */
    const Fact *gpu_floor; /* or NULL */
    const char *doubt;     /* why it is not known to go with the build, as a sentence; or NULL */
} AddonWay;

/* Best first, without those that can never beat an earlier one. Empty only if the package is
 * known to have no wheel: silence gives one way, with a doubt and no version. */
typedef VEC(AddonWay) AddonWays;

AddonWays addon_ways(Arena *arena, const Site *site, const char *package, const Build *build);

/* The packages that have a wheel list or a pairing, sorted. */
Strings addon_names(Arena *arena, const Site *site);
