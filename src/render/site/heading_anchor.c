#include "render/site/heading_anchor.h"

#include <limits.h>
#include <locale.h>
#include <wchar.h>
#include <wctype.h>

#include "base/buf.h"
#include "base/text.h"

enum {
    FIRST_ACCENT = 0x300, /* the combining ones, which the C library takes for punctuation */
    LAST_ACCENT = 0x36F,
};

static void add_character(Buf *anchor, wint_t wide) {
    char bytes[MB_LEN_MAX];
    bool accent = wide >= FIRST_ACCENT && wide <= LAST_ACCENT;
    if (wide == L' ')
        buf_putc(anchor, '-');
    else if (iswalnum(wide) || accent || wide == L'-' || wide == L'_')
        buf_add(anchor, bytes, wcrtomb(bytes, (wchar_t)towlower(wide), &(mbstate_t){0}));
}

const char *heading_anchor(Arena *arena, const char *heading) {
    /* For this thread only, and never the user's locale. Without it, bytes past ASCII are kept. */
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(unicode);
    Buf anchor = {0};
    for (const char *end = heading + strlen(heading); heading < end;) {
        wchar_t wide = 0;
        size_t left = (size_t)(end - heading);
        size_t len = mbrtowc(&wide, heading, left, &(mbstate_t){0});
        if (len > left) {
            buf_putc(&anchor, *heading++);
            continue;
        }
        add_character(&anchor, (wint_t)wide);
        heading += len;
    }
    uselocale(before);
    if (unicode)
        freelocale(unicode);
    return buf_finish(&anchor, arena);
}
