/* Wheels that may go with one torch, grouped so that a build is tried against each kind of wheel
 * once, however many versions there are of it. A zeroed shelf is empty. */
#pragma once

#include "base/map.h"
#include "model/wheels/companion.h"

/* Wheels that differ in nothing that decides a fit, best first. Never empty. */
typedef VEC(const CompanionWheel *) WheelKind;

typedef struct {
    VEC(WheelKind *) kinds;
    Map by_key;
} Shelf;

/* Add wheels best first. A kind keeps only the first COMPANION_ALIKE_WHEELS. */
void shelf_add(Shelf *shelf, Arena *arena, const CompanionWheel *entry);
