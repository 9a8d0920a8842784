/* How each kind of source is read and stored. Nothing here touches the disk or the network. */
#pragma once

#include "model/changes/guard.h"
#include "model/changes/stock.h"
#include "read/input.h"

/* What a reply or a stored file holds, in the Input's arena. Only its own kind's part is set. */
typedef struct {
    Inventory entries; /* not yet settled */
    const Matrix *matrix;
    WheelList wheels;
    const char *other_package; /* one whose wheels were passed over, or NULL */
    const char *warning;       /* the first of those that the last text drew, or NULL */
    size_t warning_count;
    const Crate *crate;
    const char *crate_text;
} Snapshot;

typedef struct {
    const char *accept; /* the Accept header */
    bool paged;
    /* Adds one text to the snapshot, or reports an error. `address` is where a reply came from,
     * and NULL for a stored file. */
    void (*read)(Input *input, const char *name, const char *address, Snapshot *snapshot);
    /* The file for `reply` together with the `held` entries of `stored`. */
    void (*write)(Buf *out, Arena *arena, const char *name, const Snapshot *reply,
                  const Snapshot *stored, const Inventory *held);
    /* Optional: drops stored entries that the reply only spells another way. Both are settled. */
    void (*reconcile)(Arena *arena, Inventory *stored, const Inventory *reply);
} SourceFormat;

extern const SourceFormat torch_format;
extern const SourceFormat wheels_format;
extern const SourceFormat crate_format;

/* Where a sparse index keeps a crate: "se/rd/serde". `slug` is a valid name in lower case. */
const char *crate_index_path(Arena *arena, const char *slug);
