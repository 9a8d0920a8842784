#include "base/buf.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

void buf_reserve(Buf *buf, size_t extra) {
    if (buf->cap - buf->len > extra)
        return;
    buf->cap = MAX(MAX(buf->cap * 2, (size_t)256), buf->len + extra + 1);
    buf->data = xrealloc(buf->data, buf->cap);
}

void buf_int(Buf *buf, int64_t number) {
    char digits[TEXT_INT_SIZE];
    buf_add(buf, digits, text_format_int(digits, number));
}

void buf_printf(Buf *buf, const char *format, ...) {
    for (size_t needed = 128;;) {
        buf_reserve(buf, needed);
        va_list arguments;
        va_start(arguments, format);
        int written = vsnprintf(buf->data + buf->len, buf->cap - buf->len, format, arguments);
        va_end(arguments);
        needed = written < 0 ? 0 : (size_t)written;
        if (needed < buf->cap - buf->len) {
            buf->len += needed;
            return;
        }
    }
}

char *buf_text(Buf *buf) {
    buf_reserve(buf, 0);
    buf->data[buf->len] = '\0';
    return buf->data;
}

char *buf_finish(Buf *buf, Arena *arena) {
    char *text = arena_strndup(arena, buf->data, buf->len);
    buf_free(buf);
    return text;
}

void buf_free(Buf *buf) {
    free(buf->data);
    *buf = (Buf){0};
}
