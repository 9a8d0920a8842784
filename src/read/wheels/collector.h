/* Where the readers of each form of list put their entries. It judges them all by one set of
 * rules, so that a wheel means the same in every form. */
#pragma once

#include "model/wheels/wheel.h"
#include "read/input.h"

enum {
    LIMIT_WHEELS_PER_LIST = 200000
};

typedef struct {
    Input *input;
    const char *base; /* what relative links are resolved against; or NULL */
    WheelList *list;
    Arena arena; /* reset after each entry */
    bool full;   /* the limit was passed and reported */
} WheelCollector;

/* Any text may be NULL, but not both `link` and `file`. None need outlive the call. */
typedef struct {
    const char *link; /* as written, perhaps with a hash in its fragment */
    const char *file; /* NULL to take it from the link */
    const char *hash_name;
    const char *hash;
    const char *requires_python;
    bool yanked;
    const char *yanked_reason;
    size_t line;
} ListEntry;

/* Adds a wheel; warns of one that pip would pass over; ignores other files. */
void wheel_collector_add(WheelCollector *collector, const ListEntry *entry);
/* Whether reading on is pointless. */
bool wheel_collector_done(const WheelCollector *collector);

/* The strongest first; ends with NULL. */
extern const char *const wheel_hash_names[];
