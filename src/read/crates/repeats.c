#include "read/crates/repeats.h"

#include <string.h>

/* The scanners take and return NULL for "the line is not laid out as expected". */

static inline char *skip_literal(char *at, const char *end, const char *literal) {
    size_t len = strlen(literal);
    return at && (size_t)(end - at) >= len && memcmp(at, literal, len) == 0 ? at + len : NULL;
}

/* From just inside a string that has no escapes to its closing quote. */
static char *skip_plain_text(char *at) {
    at = at ? at + strcspn(at, "\"\\\n") : NULL;
    return at && *at == '"' ? at : NULL;
}

/* Past an object that is on one line and holds no other object. Braces inside strings are rare
 * enough to give up on; an odd number of quotes shows that the first `}` is in one. */
static char *skip_flat_object(char *at) {
    if (!at || *at != '{')
        return NULL;
    size_t len = 1 + strcspn(at + 1, "{}\n");
    if (at[len] != '}')
        return NULL;
    unsigned char quotes = 0;
    if (memchr(at, '\\', len)) {
        for (size_t i = 0; i < len; i += 1 + (at[i] == '\\'))
            quotes ^= at[i] == '"';
    } else {
        for (size_t i = 0; i < len; i++)
            quotes ^= at[i] == '"';
    }
    return quotes ? NULL : at + len + 1;
}

/* Leaves `{}` and spaces where an object was. */
static void blank(char *text, size_t len) {
    memset(text + 1, ' ', len - 1);
    text[1] = '}';
}

static char *blank_dependencies(Repeats *repeats, char *at) {
    while (at && *at == '{') {
        size_t len = strcspn(at, "}\n") + 1;
        const Dependency *known = map_get_bytes(&repeats->dependencies, at, len);
        if (known)
            blank(at, len);
        else if (!skip_flat_object(at))
            return NULL;
        VEC_PUSH(repeats->arena, &repeats->deps, (DependencyText){at, len, known});
        at += len;
        if (*at != ',')
            break;
        at++;
    }
    return at;
}

static void blank_features(Repeats *repeats, char *at, const char *end) {
    FeaturesText last = repeats->last_features;
    if (last.len && (size_t)(end - at) > last.len && memcmp(at, last.text, last.len) == 0 &&
        skip_literal(at + last.len, end, ",\"yanked\":")) {
        blank(at, last.len);
        repeats->features = last;
        repeats->same_features = true;
        return;
    }
    char *after = skip_flat_object(at);
    char *second = skip_literal(after, end, ",\"features2\":");
    if (second)
        after = skip_flat_object(second);
    if (skip_literal(after, end, ",\"yanked\":"))
        repeats->features = (FeaturesText){at, (size_t)(after - at)};
}

void repeats_blank(Repeats *repeats, char *line, const char *end) {
    repeats->deps.len = 0;
    repeats->features = (FeaturesText){0};
    repeats->same_features = false;
    char *at = skip_plain_text(skip_literal(line, end, "{\"name\":\""));
    at = skip_plain_text(skip_literal(at, end, "\",\"vers\":\""));
    at = blank_dependencies(repeats, skip_literal(at, end, "\",\"deps\":["));
    at = skip_plain_text(skip_literal(at, end, "],\"cksum\":\""));
    at = skip_literal(at, end, "\",\"features\":");
    if (at)
        blank_features(repeats, at, end);
}

const Dependency *repeats_dependency(const Repeats *repeats, size_t position) {
    return position < repeats->deps.len ? repeats->deps.items[position].known : NULL;
}

void repeats_keep_dependency(Repeats *repeats, size_t position, const Dependency *dependency) {
    if (position >= repeats->deps.len)
        return;
    const DependencyText *item = &repeats->deps.items[position];
    *map_slot_bytes(&repeats->dependencies, repeats->arena, item->text, item->len) =
        (void *)dependency;
}

void repeats_keep_features(Repeats *repeats, bool has_features2) {
    FeaturesText own = repeats->features;
    /* A `features2` elsewhere in the line added to what the remembered text says. */
    bool whole = !has_features2 ||
                 (own.len && memchr(own.text + 1, '{', own.len - 1) && !repeats->same_features);
    repeats->last_features = whole ? own : (FeaturesText){0};
}
