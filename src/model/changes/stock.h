/* Takes stock of the model. Each function appends entries that point into what it was given;
 * call inventory_settle afterwards. */
#pragma once

#include "model/changes/inventory.h"
#include "model/crates/crate.h"
#include "model/matrix/matrix.h"
#include "model/wheels/wheel.h"

/* Stands in an item for the channel of a build that has none. */
#define NO_CHANNEL "unknown"

Entry build_entry(Arena *arena, const Build *build);
/* Every build: also the yanked, those without a channel, and development builds. */
void stock_matrix(Arena *arena, const Matrix *matrix, Inventory *inventory);
void stock_wheels(Arena *arena, const WheelList *list, Inventory *inventory);
void stock_crate(Arena *arena, const Crate *crate, Inventory *inventory);

/* What happened to builds, wheels (torch's among them) and releases between two sites. */
Changes sites_compare(Arena *arena, const Site *before, const Site *after);
