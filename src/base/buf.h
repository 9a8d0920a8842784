/* A growable byte buffer on the heap. A zeroed one is empty; release it with buf_free. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/arena.h"

typedef struct {
    char *data; /* not NUL-terminated: see buf_text */
    size_t len;
    size_t cap;
} Buf;

/* Makes room for `extra` more bytes and a NUL. */
void buf_reserve(Buf *buf, size_t extra);

static inline void buf_add(Buf *buf, const char *bytes, size_t len) {
    if (buf->cap - buf->len <= len)
        buf_reserve(buf, len);
    if (len)
        memcpy(buf->data + buf->len, bytes, len);
    buf->len += len;
}

static inline void buf_puts(Buf *buf, const char *text) {
    buf_add(buf, text, strlen(text));
}

static inline void buf_putc(Buf *buf, char byte) {
    buf_add(buf, &byte, 1);
}

void buf_int(Buf *buf, int64_t number);
void buf_printf(Buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);

/* The contents, NUL-terminated; valid until the buffer next changes. */
char *buf_text(Buf *buf);
/* Copies the contents into `arena` and frees the buffer. */
char *buf_finish(Buf *buf, Arena *arena);
void buf_free(Buf *buf);
