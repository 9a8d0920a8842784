/* Memory that is released all at once. An arena belongs to one thread at a time.
 * Nothing here returns NULL: without memory the program says so and exits. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "base/macros.h"

typedef struct ArenaBlock ArenaBlock;

/* A zeroed Arena is empty and ready for use. */
typedef struct {
    ArenaBlock *blocks;
    char *next;
    char *end;
} Arena;

/* Under AddressSanitizer every allocation gets a poisoned gap behind it, so that overruns
 * inside a block are caught like overruns of malloc. */
#if defined(__SANITIZE_ADDRESS__)
#define ARENA_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_SANITIZED
#endif
#endif

/* arena_raw's slow path. */
void *arena_take(Arena *arena, size_t size);

/* Memory that is not zeroed, for what is filled at once. */
static inline void *arena_raw(Arena *arena, size_t size) {
#ifndef ARENA_SANITIZED
    char *memory = arena->next;
    /* What is left of a block is a multiple of 8, so the rounded size fits too. */
    if (memory && size <= (size_t)(arena->end - memory)) {
        arena->next += (size + 7) & ~(size_t)7;
        return memory;
    }
#endif
    return arena_take(arena, size);
}

/* Zeroed memory, aligned for pointers, 64-bit integers and doubles. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_array(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_strdup(Arena *arena, const char *text);
/* Exactly `len` bytes and a NUL. */
char *arena_strndup(Arena *arena, const char *text, size_t len);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vprintf(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Forgets every allocation and keeps one block, so that a loop reuses warm memory. */
void arena_reset(Arena *arena);
/* Moves all of `from`'s memory into `arena` and leaves `from` empty. */
void arena_adopt(Arena *arena, Arena *from);
void arena_free(Arena *arena);

/* realloc that never returns NULL. */
void *xrealloc(void *memory, size_t size);

#define ARENA_NEW(arena, type) ((type *)arena_alloc((arena), sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_array((arena), (count), sizeof(type)))
