#include "unit.h"

#include <stdlib.h>

Arena test_arena;
Diag test_diag = DIAG_INIT;
static Arena test_scratch;
static SRunner *runner;

Input test_input(const char *path, const char *text) {
    Buf bytes = {0};
    buf_puts(&bytes, text);
    Input input = input_open(path, &bytes, &test_arena, &test_scratch, &test_diag);
    input.text = buf_finish(&bytes, &test_arena);
    return input;
}

const char *test_messages(void) {
    Buf out = {0};
    diag_format(&test_diag, DIAG_NOTE, false, &out);
    return buf_finish(&out, &test_arena);
}

uint64_t test_random(uint64_t *seed, uint64_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (*seed >> 24) % bound;
}

static void clean_up(void) {
    arena_free(&test_arena);
    arena_free(&test_scratch);
    diag_free(&test_diag);
}

void unit_register(const char *name, const TTest *const *tests, size_t count) {
    TCase *group = tcase_create(name);
    tcase_add_checked_fixture(group, NULL, clean_up);
    tcase_set_timeout(group, 120);
    for (size_t i = 0; i < count; i++)
        tcase_add_test(group, tests[i]);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, group);
    if (runner)
        srunner_add_suite(runner, suite);
    else
        runner = srunner_create(suite);
}

int main(void) {
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
