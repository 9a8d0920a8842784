#include "unit.h"

#include "model/facts/range.h"

static bool has(const char *typed, const char *version) {
    const VersionRange *range = range_parse(&test_arena, typed);
    ck_assert_msg(range, "%s", typed);
    return range_has(range, &test_arena, version);
}

START_TEST(a_series_takes_its_patches_only) {
    ck_assert(has("2.9", "2.9.0") && has("2.9", "2.9.1") && has("v2.9.x", "2.9.1"));
    ck_assert(!has("2.1", "2.10.0") && !has("2.10", "2.1.0"));
    ck_assert(!has("2.9.0", "2.9.1") && !has("==2.9", "2.9.1") && has("==2.9.*", "2.9.1"));
}
END_TEST

START_TEST(reads_specifiers) {
    ck_assert(has(">= 2.7, < 2.10", "2.9.1") && !has(">=2.7,<2.10", "2.10.0"));
    ck_assert(has("~=2.8.0", "2.8.1") && !has("!=2.9.0", "2.9.0"));
}
END_TEST

START_TEST(refuses_the_rest) {
    static const char *const texts[] = {"", " ", ",", "latest", "2.9 1", ">=", "2.7-2.9", ".x"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_msg(!range_parse(&test_arena, texts[i]), "%s", texts[i]);
}
END_TEST

UNIT_SUITE("model/facts/range", a_series_takes_its_patches_only, reads_specifiers, refuses_the_rest)
