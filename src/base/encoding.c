#include "base/encoding.h"

#include <stdbool.h>
#include <stdint.h>

static const char REPLACEMENT[] = "\xEF\xBF\xBD";
static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

size_t utf8_length(const char *at, size_t available) {
    const unsigned char *bytes = (const unsigned char *)at;
    unsigned lead = bytes[0];
    if (lead < 0x80)
        return lead != 0;
    size_t len = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (lead < 0xC2 || lead > 0xF4 || len > available)
        return 0;
    uint32_t code = lead & (0x7FU >> len);
    for (size_t i = 1; i < len; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < lowest[len] || code > 0x10FFFF || surrogate ? 0 : len;
}

static void put_utf8(Buf *out, uint32_t code) {
    if (code < 0x80) {
        buf_putc(out, (char)code);
        return;
    }
    unsigned more = 1U + (code >= 0x800) + (code >= 0x10000);
    buf_putc(out, (char)(0xFF80U >> more | code >> (6 * more)));
    while (more--)
        buf_putc(out, (char)(0x80 | (code >> (6 * more) & 0x3F)));
}

/* Which byte of each UTF-16 unit is the high one, or -1 if the text is not UTF-16. */
static int utf16_high_byte(const Buf *text) {
    const unsigned char *bytes = (const unsigned char *)text->data;
    if (text->len >= 2 && bytes[0] + bytes[1] == 0xFF + 0xFE)
        return bytes[0] == 0xFF;
    for (int high = 0; high < 2 && text->len >= 4; high++)
        if (!bytes[high] && !bytes[high + 2] && bytes[1 - high] && bytes[3 - high])
            return high;
    return -1;
}

static uint32_t utf16_unit(const Buf *text, size_t at, int high) {
    const unsigned char *bytes = (const unsigned char *)text->data + at;
    return (uint32_t)bytes[high] << 8 | bytes[1 - high];
}

/* A lone surrogate or half a unit comes out as invalid UTF-8, which `repair` then replaces. */
static void convert_utf16(Buf *text, int high) {
    Buf out = {0};
    for (size_t at = 0; at + 1 < text->len; at += 2) {
        uint32_t code = utf16_unit(text, at, high);
        uint32_t next = at + 3 < text->len ? utf16_unit(text, at + 2, high) : 0;
        if (code >> 10 == 0x36 && next >> 10 == 0x37) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        put_utf8(&out, code);
    }
    if (text->len % 2)
        buf_putc(&out, '\0');
    buf_free(text);
    *text = out;
}

/* Nearly every file is ASCII with LF line ends, and needs no second copy. */
static bool is_plain(const Buf *text) {
    uint64_t seen = 0;
    size_t at = 0;
    for (; at + 8 <= text->len; at += 8) {
        uint64_t word = 0;
        memcpy(&word, text->data + at, 8);
        seen |= word;
    }
    for (; at < text->len; at++)
        seen |= (unsigned char)text->data[at];
    return !(seen & 0x8080808080808080U) && !memchr(text->data, '\r', text->len) &&
           !memchr(text->data, '\0', text->len);
}

static size_t repair(Buf *text) {
    Buf out = {0};
    buf_reserve(&out, text->len);
    size_t line = 1;
    size_t first_bad = 0;
    bool line_start = true;
    for (size_t at = 0; at < text->len;) {
        const char *here = text->data + at;
        size_t len = utf8_length(here, text->len - at);
        at += len ? len : 1;
        /* Joining files leaves a mark at the start of any line. */
        if (line_start && len == 3 && memcmp(here, BYTE_ORDER_MARK, 3) == 0)
            continue;
        line_start = *here == '\r' || *here == '\n';
        if (line_start) {
            at += *here == '\r' && here[1] == '\n';
            buf_putc(&out, '\n');
            line++;
        } else if (len) {
            buf_add(&out, here, len);
        } else {
            buf_puts(&out, REPLACEMENT);
            first_bad = first_bad ? first_bad : line;
        }
    }
    buf_free(text);
    *text = out;
    return first_bad;
}

size_t encoding_normalise(Buf *text) {
    int high = utf16_high_byte(text);
    if (high >= 0)
        convert_utf16(text, high);
    buf_text(text);
    size_t first_bad = is_plain(text) ? 0 : repair(text);
    buf_text(text);
    return first_bad;
}
