/* Builds, wheels and releases as one kind of thing, so that they are all compared alike. */
#pragma once

#include "model/changes/change.h"

/* Its name, version and item identify it. */
typedef struct {
    const char *name;
    const char *version;
    const char *item; /* as in a Change; "" for a crate's release */
    bool yanked;
    Time published;
    const void *origin; /* the Build, Wheel or Release that it stands for */
} Entry;

typedef VEC(Entry) Inventory;

/* Sorts, and leaves one of each entry. A yanked one wins. The functions below need this done. */
void inventory_settle(Inventory *inventory);

/* Walks two inventories together. Start with `Pairing pair = {&before, &after};`. */
typedef struct {
    const Inventory *before;
    const Inventory *after;
    const Entry *old; /* NULL for an entry that only `after` has */
    const Entry *new; /* NULL for one that only `before` has */
    size_t before_at;
    size_t after_at;
} Pairing;

/* Moves to the next entry of either; false after the last. */
bool pairing_next(Pairing *pair);

/* Appends what happened between the two: a Change per name, version and event. Texts are copied. */
void inventory_compare(Arena *arena, SourceKind kind, const Inventory *before,
                       const Inventory *after, Changes *changes);
