/* SemVer 2.0.0 versions, read and ordered as cargo does. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

/* The three numbers of a version. */
typedef struct {
    uint64_t major;
    uint64_t minor;
    uint64_t patch;
} Triple;

typedef struct {
    Triple triple;
    const char *pre; /* into the parsed text, up to its end or a `+`; NULL for a stable version */
} SemVer;

/* `version` points into `text`, which must outlive it. */
MUST_USE bool semver_parse(const char *text, SemVer *version);
/* Precedence, which ignores build metadata. */
int semver_compare(const SemVer *a, const SemVer *b);
/* Orders two pre-release parts. NULL, a stable version, is above all others. */
int semver_compare_pre(const char *a, const char *b);
/* Orders the build metadata of two valid version texts; zero only if it is the same. */
int semver_compare_build(const char *a, const char *b);

int triple_compare(Triple a, Triple b);
/* The compatible series: all but the left-most non-zero number become zero. */
Triple triple_series(Triple triple);
/* "1", "0.20" or "0.0.3". */
const char *series_text(Arena *arena, Triple series);

/* A minimum Rust: one to three numbers. Missing ones are zero. */
MUST_USE bool rust_version_parse(const char *text, Triple *version);
/* Orders two valid minimum Rusts, so "1.70" equals "1.70.0". NULL is below all others. */
int rust_version_compare(const char *a, const char *b);

/* For the grammars that embed versions: each returns the end of what it read, or NULL. */
const char *semver_scan_number(const char *at, uint64_t *number);
const char *semver_scan_suffix(const char *at, const char **pre);
