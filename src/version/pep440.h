/* Python package versions and version specifiers, as PEP 440 defines them. Everything that a
 * parsed value points to is in the arena that it was parsed with. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec.h"

typedef enum {
    PEP440_ALPHA,
    PEP440_BETA,
    PEP440_CANDIDATE,
    PEP440_FINAL,
} Pep440Phase;

typedef struct {
    const char *text;        /* normalised: "2.9.0rc1+cu128" */
    const char *public_text; /* without the local version: "2.9.0rc1" */
    const char *local;       /* "cu128"; or NULL */
    uint64_t epoch;
    const uint64_t *release;
    size_t release_len;
    Pep440Phase phase;
    uint64_t pre; /* the number after a, b or rc */
    uint64_t post;
    uint64_t dev;
    bool is_post;
    bool is_dev; /* a development release: "2.13.0.dev20260518" */
} Pep440;

/* Reads any spelling that PEP 440 allows. Numbers outside the local version must fit 64 bits. */
MUST_USE bool pep440_parse(Arena *arena, const char *text, Pep440 *version);

/* -1, 0 or 1. Trailing zeros do not count: 2.9 equals 2.9.0. */
int pep440_compare(const Pep440 *a, const Pep440 *b);
/* The same, ignoring local versions. */
int pep440_compare_public(const Pep440 *a, const Pep440 *b);
/* The same, by epoch and release numbers alone. */
int pep440_compare_release(const Pep440 *a, const Pep440 *b);

/* An alpha, a beta, a release candidate or a development release. */
bool pep440_is_prerelease(const Pep440 *version);
/* A release number, counted from 0; those past the end are 0. */
uint64_t pep440_part(const Pep440 *version, size_t index);
/* Whether the epochs and the first `count` release numbers are equal. */
bool pep440_same_prefix(const Pep440 *a, const Pep440 *b, size_t count);

typedef enum {
    PEP440_IDENTICAL, /* === */
    PEP440_EQUAL,
    PEP440_NOT_EQUAL,
    PEP440_COMPATIBLE, /* ~= */
    PEP440_AT_MOST,
    PEP440_AT_LEAST,
    PEP440_BELOW,
    PEP440_ABOVE,
} Pep440Operator;

typedef struct {
    Pep440Operator op;
    Pep440 version; /* after ===, only `text` is set */
    bool wildcard;  /* ends in ".*" */
} Pep440Clause;

/* Clauses that must all hold. A zeroed one admits every version. */
typedef VEC(Pep440Clause) Pep440Specifiers;

/* Reads ">=2.7,<2.10", "==2.9.*", "~=2.8.0" and so on. Each clause needs its operator. */
MUST_USE bool pep440_parse_specifiers(Arena *arena, const char *text, Pep440Specifiers *specifiers);
/* Pre-releases are admitted like any other version: whether to offer one is up to the caller. */
bool pep440_satisfies(const Pep440 *version, const Pep440Specifiers *specifiers);
/* Whether a Requires-Python admits a Python such as "3.12" or "3.13t". Its late patch releases
 * decide, since those are what people run: >=3.9.2 admits 3.9, and <=3.12 does not admit 3.12. */
bool pep440_admits_python(const Pep440Specifiers *specifiers, const char *python);
