/* Says where and why JSON is malformed. cJSON gives only a position, and often a late one. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *at;
    const char *cause;
} JsonFault;

/* For a value that begins at `start`, in NUL-terminated text, and that cJSON gave up at `stop`. */
JsonFault json_find_fault(Arena *arena, const char *start, const char *stop);
