/* A JSON list in which each distinct item appears once, and is referred to by its index. */
#pragma once

#include "base/json_writer.h"
#include "base/map.h"

/* Start with `Pool pool = {arena};`. */
typedef struct {
    Arena *arena;
    Map indexes;
    Buf item;
    Buf list;
} Pool;

/* A writer for the next item, which must be an object or an array. */
JsonWriter pool_begin(Pool *pool);
/* The index of the item just written. */
int64_t pool_end(Pool *pool);
/* Writes the list, and frees the pool's buffers. */
void pool_finish(Pool *pool, JsonWriter *json, const char *key);
