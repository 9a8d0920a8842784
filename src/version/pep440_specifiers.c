/* The version specifiers of version/pep440.h. */
#include <stdlib.h>

#include "base/text.h"
#include "version/pep440.h"

enum {
    DECIMAL = 10,
    LATE_PATCH = 999,
};

/* In the order of Pep440Operator, where a sign comes before those that it starts with. */
static const char *const signs[] = {"===", "==", "!=", "~=", "<=", ">=", "<", ">"};

static bool is_plain_release(const Pep440 *version) {
    return !pep440_is_prerelease(version) && !version->is_post && !version->local;
}

static bool parse_clause(Arena *arena, char *text, Pep440Clause *clause) {
    size_t sign = 0;
    while (sign < COUNT_OF(signs) && !text_starts(text, signs[sign]))
        sign++;
    if (sign == COUNT_OF(signs))
        return false;
    *clause = (Pep440Clause){.op = (Pep440Operator)sign};
    text = text_trim(text + strlen(signs[sign]));
    if (clause->op == PEP440_IDENTICAL) {
        clause->version.text = text;
        return *text && !strpbrk(text, " \t\n");
    }
    clause->wildcard = text_ends(text, ".*");
    if (clause->wildcard)
        text[strlen(text) - 2] = '\0';
    if (!pep440_parse(arena, text, &clause->version))
        return false;
    if (clause->op == PEP440_EQUAL || clause->op == PEP440_NOT_EQUAL)
        return !clause->wildcard || is_plain_release(&clause->version);
    if (clause->op == PEP440_COMPATIBLE && clause->version.release_len < 2)
        return false;
    return !clause->wildcard && !clause->version.local;
}

bool pep440_parse_specifiers(Arena *arena, const char *text, Pep440Specifiers *specifiers) {
    *specifiers = (Pep440Specifiers){0};
    char *rest = arena_strdup(arena, text);
    while (rest) {
        char *part = text_trim(strsep(&rest, ","));
        Pep440Clause clause;
        if (!*part)
            continue;
        if (!parse_clause(arena, part, &clause))
            return false;
        VEC_PUSH(arena, specifiers, clause);
    }
    return true;
}

static bool is_equal(const Pep440 *version, const Pep440Clause *clause) {
    const Pep440 *wanted = &clause->version;
    if (clause->wildcard)
        return pep440_same_prefix(version, wanted, wanted->release_len);
    return (wanted->local ? pep440_compare : pep440_compare_public)(version, wanted) == 0;
}

/* <2.9 does not admit 2.9rc1, and >2.9 does not admit 2.9.post1. */
static bool is_beyond(const Pep440 *version, const Pep440Clause *clause) {
    const Pep440 *bound = &clause->version;
    int order = pep440_compare_public(version, bound);
    bool same_release = pep440_compare_release(version, bound) == 0;
    if (clause->op == PEP440_BELOW)
        return order < 0 &&
               !(same_release && pep440_is_prerelease(version) && !pep440_is_prerelease(bound));
    return order > 0 && !(same_release && version->is_post && !bound->is_post);
}

static bool holds(const Pep440 *version, const Pep440Clause *clause) {
    const Pep440 *bound = &clause->version;
    switch (clause->op) {
    case PEP440_IDENTICAL:
        return text_equal_nocase(version->text, bound->text);
    case PEP440_EQUAL:
        return is_equal(version, clause);
    case PEP440_NOT_EQUAL:
        return !is_equal(version, clause);
    case PEP440_COMPATIBLE:
        return pep440_compare_public(version, bound) >= 0 &&
               pep440_same_prefix(version, bound, bound->release_len - 1);
    case PEP440_AT_MOST:
        return pep440_compare_public(version, bound) <= 0;
    case PEP440_AT_LEAST:
        return pep440_compare_public(version, bound) >= 0;
    default:
        return is_beyond(version, clause);
    }
}

bool pep440_satisfies(const Pep440 *version, const Pep440Specifiers *specifiers) {
    for (size_t i = 0; i < specifiers->len; i++)
        if (!holds(version, &specifiers->items[i]))
            return false;
    return true;
}

bool pep440_admits_python(const Pep440Specifiers *specifiers, const char *python) {
    char *dot = NULL;
    uint64_t major = strtoull(python, &dot, DECIMAL);
    const uint64_t release[] = {major, *dot ? strtoull(dot + 1, NULL, DECIMAL) : 0, LATE_PATCH};
    Pep440 version = {.text = python,
                      .release = release,
                      .release_len = COUNT_OF(release),
                      .phase = PEP440_FINAL};
    return pep440_satisfies(&version, specifiers);
}
