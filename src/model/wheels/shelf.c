#include "model/wheels/shelf.h"

#include "base/buf.h"

static void put_part(Buf *key, const char *text) {
    buf_puts(key, text ? text : "");
    buf_putc(key, '\n');
}

static void put_tags(Buf *key, const WheelTags *tags) {
    for (size_t i = 0; i < tags->len; i++)
        put_part(key, tags->items[i]);
    put_part(key, "-");
}

static void put_key(Buf *key, const CompanionWheel *entry) {
    const Wheel *wheel = entry->wheel;
    buf_printf(key, "%d %d %u ", (int)entry->tie, (int)wheel->target.abi, wheel->target.cuda_major);
    put_part(key, wheel->target.channel);
    put_part(key, wheel->target.torch);
    put_tags(key, &wheel->name.pythons);
    put_tags(key, &wheel->name.abis);
    put_tags(key, &wheel->name.platforms);
    put_part(key, wheel->requires_python);
}

void shelf_add(Shelf *shelf, Arena *arena, const CompanionWheel *entry) {
    Buf key = {0};
    put_key(&key, entry);
    WheelKind *kind = map_get(&shelf->by_key, buf_text(&key));
    if (!kind) {
        kind = ARENA_NEW(arena, WheelKind);
        *map_slot(&shelf->by_key, arena, arena_strdup(arena, buf_text(&key))) = kind;
        VEC_PUSH(arena, &shelf->kinds, kind);
    }
    buf_free(&key);
    if (kind->len < COMPANION_ALIKE_WHEELS)
        VEC_PUSH(arena, kind, entry);
}
