#include "render/crates/address.h"

#include "base/escape.h"
#include "base/text.h"

const char *concat(Arena *arena, const char *first, ...) {
    va_list parts;
    size_t len = 0;
    va_start(parts, first);
    for (const char *part = first; part; part = va_arg(parts, const char *))
        len += strlen(part);
    va_end(parts);
    char *text = arena_raw(arena, len + 1);
    char *end = text;
    va_start(parts, first);
    for (const char *part = first; part; part = va_arg(parts, const char *))
        end = stpcpy(end, part);
    va_end(parts);
    return text;
}

const char *crate_href(Arena *arena, const Crate *crate) {
    return concat(arena, "crates/", url_encode(arena, crate->slug), "/", NULL);
}

const char *release_folder(Arena *arena, const Crate *crate, const Release *release) {
    size_t above = crate->release_count - 1 - (size_t)(release - crate->releases);
    if (above < RELEASES_PER_PAGE)
        return "";
    char number[TEXT_INT_SIZE];
    text_format_int(number, (int64_t)(above / RELEASES_PER_PAGE) + 1);
    return concat(arena, "releases-", number, "/", NULL);
}

const char *release_href(Arena *arena, const Crate *crate, const Release *release) {
    return concat(arena, crate_href(arena, crate), release_folder(arena, crate, release), NULL);
}

/* No version holds an underscore, and unlike a plus it needs no escaping anywhere. */
const char *release_anchor(Arena *arena, const Release *release) {
    size_t len = strlen(release->version);
    char *anchor = arena_raw(arena, len + 2);
    anchor[0] = 'v';
    memcpy(anchor + 1, release->version, len + 1);
    char *plus = strchr(anchor, '+');
    if (plus)
        *plus = '_';
    return anchor;
}
