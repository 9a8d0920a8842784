#include "render/picker/pool.h"

JsonWriter pool_begin(Pool *pool) {
    pool->item.len = 0;
    return (JsonWriter){.out = &pool->item};
}

int64_t pool_end(Pool *pool) {
    const char *text = buf_text(&pool->item);
    const int64_t *known = map_get(&pool->indexes, text);
    if (known)
        return *known;
    int64_t index = (int64_t)pool->indexes.len;
    *map_slot(&pool->indexes, pool->arena, arena_strdup(pool->arena, text)) =
        arena_copy(pool->arena, &index, sizeof index);
    if (index)
        buf_putc(&pool->list, ',');
    buf_puts(&pool->list, text);
    return index;
}

void pool_finish(Pool *pool, JsonWriter *json, const char *key) {
    jw_array(json, key);
    buf_add(json->out, pool->list.data, pool->list.len);
    jw_end(json);
    buf_free(&pool->list);
    buf_free(&pool->item);
}
