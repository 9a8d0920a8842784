/* Decides how much of a reply to believe when it lacks entries that are stored. */
#pragma once

#include "model/changes/inventory.h"

typedef struct {
    const Inventory *stored;
    const Inventory *reply;
    Losses pending; /* from the last run */
    Time now;
    bool accept_removals;
} GuardCase;

typedef struct {
    bool refused;        /* over a tenth is missing; `entries` and `pending` are then empty */
    size_t missing;      /* stored entries that the reply lacks, without those now confirmed gone */
    const char *example; /* one of them, or NULL */
    Inventory entries;   /* what to store: the reply, and the entries that are held */
    Inventory held;      /* stored entries that stand in spite of the reply */
    Losses pending;      /* for the next run */
} GuardVerdict;

/* A missing entry is held until a fetch on a later day (UTC) misses it too. A reply that lacks
 * anything may be a stale copy, so until then it does not undo a yank either. */
GuardVerdict guard_judge(Arena *arena, const GuardCase *asked);
