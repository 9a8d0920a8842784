#include "model/facts/dotted.h"

#include "base/text.h"

enum {
    MAX_PARTS = 4,
    MAX_DIGITS = 6
};

size_t dotted_parts(const char *text) {
    for (size_t parts = 1; parts <= MAX_PARTS; parts++) {
        size_t digits = strspn(text, "0123456789");
        if (!digits || digits > MAX_DIGITS)
            return 0;
        text += digits;
        if (!*text)
            return parts;
        if (*text++ != '.')
            return 0;
    }
    return 0;
}

static unsigned next_part(const char **text) {
    unsigned part = 0;
    for (; is_digit(**text); ++*text)
        part = part * 10 + (unsigned)(**text - '0');
    if (**text)
        ++*text;
    return part;
}

int dotted_compare(const char *a, const char *b) {
    while (*a || *b) {
        unsigned left = next_part(&a);
        unsigned right = next_part(&b);
        if (left != right)
            return COMPARE(left, right);
    }
    return 0;
}

bool dotted_reaches(const char *have, const char *floor) {
    if (strchr(have, '.'))
        return dotted_compare(have, floor) >= 0;
    return next_part(&have) >= next_part(&floor);
}
