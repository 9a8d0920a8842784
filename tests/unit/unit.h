/* What every unit suite uses. A file ends with UNIT_SUITE("base/date", first_test, ...).
 * Run one suite from the project's root with `CK_RUN_SUITE=base/date build/tests/unit/unit`. */
#pragma once

#include <check.h>
#include <stdint.h>

#include "read/input.h"

/* Emptied after each test. */
extern Arena test_arena;
extern Diag test_diag;

/* An Input that holds a copy of `text` and reports to test_diag. */
Input test_input(const char *path, const char *text);
/* All of test_diag's messages, as they would be printed. */
const char *test_messages(void);
/* The next number below `bound` from a generator whose state is `*seed`. */
uint64_t test_random(uint64_t *seed, uint64_t bound);

#define ck_assert_contains(text, part)                                                             \
    ck_assert_msg(strstr((text), (part)), "\"%s\" is not in \"%.2000s\"", (part), (text))

void unit_register(const char *name, const TTest *const *tests, size_t count);

#define UNIT_SUITE(name, ...)                                                                      \
    __attribute__((constructor)) static void register_suite(void) {                                \
        const TTest *tests[] = {__VA_ARGS__};                                                      \
        unit_register((name), tests, COUNT_OF(tests));                                             \
    }
