#include "version/semver.h"

#include "base/text.h"

static bool is_identifier_char(char c) {
    return is_alnum(c) || c == '-';
}

typedef struct {
    const char *text;
    size_t len;
    bool numeric;
} Identifier;

static Identifier identifier_at(const char *at) {
    Identifier identifier = {.text = at, .numeric = true};
    for (; is_identifier_char(at[identifier.len]); identifier.len++)
        identifier.numeric &= is_digit(at[identifier.len]);
    return identifier;
}

static const char *scan_identifiers(const char *at, bool allow_leading_zero) {
    for (;; at++) {
        Identifier identifier = identifier_at(at);
        bool padded = identifier.numeric && identifier.len > 1 && *at == '0';
        if (identifier.len == 0 || (padded && !allow_leading_zero))
            return NULL;
        at += identifier.len;
        if (*at != '.')
            return at;
    }
}

const char *semver_scan_number(const char *at, uint64_t *number) {
    if (!is_digit(*at) || (*at == '0' && is_digit(at[1])))
        return NULL;
    uint64_t value = 0;
    for (; is_digit(*at); at++)
        if (__builtin_mul_overflow(value, 10U, &value) ||
            __builtin_add_overflow(value, (unsigned)(*at - '0'), &value))
            return NULL;
    *number = value;
    return at;
}

const char *semver_scan_suffix(const char *at, const char **pre) {
    *pre = *at == '-' ? at + 1 : NULL;
    if (*pre)
        at = scan_identifiers(*pre, false);
    return at && *at == '+' ? scan_identifiers(at + 1, true) : at;
}

bool semver_parse(const char *text, SemVer *version) {
    const char *at = semver_scan_number(text, &version->triple.major);
    at = at && *at == '.' ? semver_scan_number(at + 1, &version->triple.minor) : NULL;
    at = at && *at == '.' ? semver_scan_number(at + 1, &version->triple.patch) : NULL;
    at = at ? semver_scan_suffix(at, &version->pre) : NULL;
    return at && *at == '\0';
}

/* Numbers have any length, so they are compared as digits. Only build metadata can have leading
 * zeros; there 007 sorts above 10, which is arbitrary but total. */
static int compare_identifier(Identifier a, Identifier b) {
    if (a.numeric != b.numeric)
        return a.numeric ? -1 : 1;
    int order = a.numeric && a.len != b.len ? 0 : memcmp(a.text, b.text, MIN(a.len, b.len));
    return order ? COMPARE(order, 0) : COMPARE(a.len, b.len);
}

static int compare_identifiers(const char *a, const char *b) {
    for (;; a++, b++) {
        Identifier left = identifier_at(a);
        Identifier right = identifier_at(b);
        int order = compare_identifier(left, right);
        if (order)
            return order;
        a += left.len;
        b += right.len;
        if (*a != '.' || *b != '.')
            return (*a == '.') - (*b == '.');
    }
}

int semver_compare_pre(const char *a, const char *b) {
    return a && b ? compare_identifiers(a, b) : !a - !b;
}

int semver_compare_build(const char *a, const char *b) {
    a = strchr(a, '+');
    b = strchr(b, '+');
    return a && b ? compare_identifiers(a + 1, b + 1) : !b - !a;
}

int triple_compare(Triple a, Triple b) {
    if (a.major != b.major)
        return COMPARE(a.major, b.major);
    return a.minor != b.minor ? COMPARE(a.minor, b.minor) : COMPARE(a.patch, b.patch);
}

int semver_compare(const SemVer *a, const SemVer *b) {
    int order = triple_compare(a->triple, b->triple);
    return order ? order : semver_compare_pre(a->pre, b->pre);
}

Triple triple_series(Triple triple) {
    if (triple.major)
        return (Triple){triple.major, 0, 0};
    return triple.minor ? (Triple){0, triple.minor, 0} : triple;
}

const char *series_text(Arena *arena, Triple series) {
    char text[sizeof "0.0." + TEXT_INT_SIZE];
    char *end = text + sizeof text;
    char *at = end;
    uint64_t number = series.major | series.minor | series.patch;
    do
        *--at = (char)('0' + number % 10);
    while (number /= 10);
    for (int zeros = series.major ? 0 : 1 + !series.minor; zeros > 0; zeros--) {
        *--at = '.';
        *--at = '0';
    }
    return arena_strndup(arena, at, (size_t)(end - at));
}

bool rust_version_parse(const char *text, Triple *version) {
    *version = (Triple){0};
    const char *at = semver_scan_number(text, &version->major);
    if (at && *at == '.')
        at = semver_scan_number(at + 1, &version->minor);
    if (at && *at == '.')
        at = semver_scan_number(at + 1, &version->patch);
    return at && *at == '\0';
}

int rust_version_compare(const char *a, const char *b) {
    Triple left;
    Triple right;
    if (a == b || !a || !b || !rust_version_parse(a, &left) || !rust_version_parse(b, &right))
        return !b - !a;
    return triple_compare(left, right);
}
