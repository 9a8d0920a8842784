#include "render/site/heading_anchor.h"

#include <limits.h>
#include <locale.h>
#include <pthread.h>
#include <wchar.h>
#include <wctype.h>

#include "base/buf.h"
#include "base/text.h"

enum {
    FIRST_ACCENT = 0x300, /* the combining ones, which the C library takes for punctuation */
    LAST_ACCENT = 0x36F,
};

/* Never the user's locale. If the system lacks this one, bytes past ASCII are kept. */
static locale_t unicode;

static void load_unicode(void) {
    unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    /* The first conversion loads the locale's tables, which is better done before threads share it.
     */
    locale_t before = uselocale(unicode);
    mbrlen("a", 1, &(mbstate_t){0});
    uselocale(before);
}

static void add_character(Buf *anchor, wint_t wide) {
    char bytes[MB_LEN_MAX];
    bool accent = wide >= FIRST_ACCENT && wide <= LAST_ACCENT;
    if (wide == L' ')
        buf_putc(anchor, '-');
    else if (iswalnum(wide) || accent || wide == L'-' || wide == L'_')
        buf_add(anchor, bytes, wcrtomb(bytes, (wchar_t)towlower(wide), &(mbstate_t){0}));
}

const char *heading_anchor(Arena *arena, const char *heading) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_unicode);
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
    return buf_finish(&anchor, arena);
}
