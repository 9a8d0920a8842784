#include "base/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/status.h"

#ifdef ARENA_SANITIZED
#include <sanitizer/asan_interface.h>
enum {
    GAP = 8
};
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)(memory), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)(memory), (void)(size))
enum {
    GAP = 0
};
#endif

enum {
    ALIGNMENT = 8,
    FIRST_BLOCK = 16 << 10,
    LARGEST_BLOCK = 1 << 20
};

struct ArenaBlock {
    ArenaBlock *older;
    size_t size;
    char bytes[];
};

static _Noreturn void out_of_memory(void) {
    fputs("compatdash: error: out of memory\n", stderr);
    _exit(STATUS_IO);
}

void *xrealloc(void *memory, size_t size) {
    void *grown = realloc(memory, size ? size : 1);
    if (!grown)
        out_of_memory();
    return grown;
}

static ArenaBlock *new_block(size_t size, ArenaBlock *older) {
    ArenaBlock *block = xrealloc(NULL, sizeof *block + size);
    block->older = older;
    block->size = size;
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    return block;
}

static char *take_from_new_block(Arena *arena, size_t size) {
    ArenaBlock *current = arena->blocks;
    /* A large request gets a block of its own, so the current block is not abandoned. */
    if (current && size > LARGEST_BLOCK / 4) {
        current->older = new_block(size, current->older);
        return current->older->bytes;
    }
    size_t usual = current ? MIN(current->size * 2, (size_t)LARGEST_BLOCK) : FIRST_BLOCK;
    arena->blocks = new_block(MAX(usual, size), current);
    arena->next = arena->blocks->bytes + size;
    arena->end = arena->blocks->bytes + arena->blocks->size;
    return arena->blocks->bytes;
}

void *arena_take(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 2)
        out_of_memory();
    size_t padded = (size + GAP + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    char *memory = arena->next;
    if (memory && padded <= (size_t)(arena->end - memory))
        arena->next += padded;
    else
        memory = take_from_new_block(arena, padded);
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void *arena_alloc(Arena *arena, size_t size) {
    return memset(arena_raw(arena, size), 0, size);
}

void *arena_array(Arena *arena, size_t count, size_t size) {
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total))
        out_of_memory();
    return arena_alloc(arena, total);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_raw(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_strndup(Arena *arena, const char *text, size_t len) {
    char *copy = arena_raw(arena, len + 1);
    if (len)
        memcpy(copy, text, len);
    copy[len] = '\0';
    return copy;
}

char *arena_strdup(Arena *arena, const char *text) {
    return arena_strndup(arena, text, strlen(text));
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int written = vsnprintf(small, sizeof small, format, arguments);
    size_t len = written < 0 ? 0 : (size_t)written;
    char *text = NULL;
    if (len < sizeof small) {
        text = arena_strndup(arena, small, len);
    } else {
        text = arena_raw(arena, len + 1);
        vsnprintf(text, len + 1, format, again);
    }
    va_end(again);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

static void free_blocks(ArenaBlock *block) {
    while (block) {
        ArenaBlock *older = block->older;
        free(block);
        block = older;
    }
}

void arena_reset(Arena *arena) {
    ArenaBlock *kept = arena->blocks;
    if (!kept)
        return;
    free_blocks(kept->older);
    kept->older = NULL;
    arena->next = kept->bytes;
    ASAN_POISON_MEMORY_REGION(kept->bytes, kept->size);
}

void arena_adopt(Arena *arena, Arena *from) {
    if (!arena->blocks) {
        *arena = *from;
    } else if (from->blocks) {
        ArenaBlock *oldest = from->blocks;
        while (oldest->older)
            oldest = oldest->older;
        oldest->older = arena->blocks->older;
        arena->blocks->older = from->blocks;
    }
    *from = (Arena){0};
}

void arena_free(Arena *arena) {
    free_blocks(arena->blocks);
    *arena = (Arena){0};
}
