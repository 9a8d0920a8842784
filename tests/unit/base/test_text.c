#include "base/text.h"

#include "unit.h"

START_TEST(orders_numbers_by_value) {
    const char *rising[] = {"",      "2",  "2.1", "2.9", "2.9.1", "2.10",
                            "2.10a", "10", "a",   "a02", "a2"};
    for (size_t i = 0; i < COUNT_OF(rising); i++)
        for (size_t j = 0; j < COUNT_OF(rising); j++)
            ck_assert_msg(COMPARE(text_compare_natural(rising[i], rising[j]), 0) == COMPARE(i, j),
                          "%s, %s", rising[i], rising[j]);
}
END_TEST

START_TEST(suggests_only_what_is_close) {
    const char *keys[] = {"title", "base_url", "sources"};
    ck_assert_pstr_eq(text_nearest("titel", keys, 3), "title");
    ck_assert_pstr_eq(text_nearest("baseURL", keys, 3), "base_url");
    ck_assert_pstr_eq(text_nearest("colour", keys, 3), NULL);
}
END_TEST

START_TEST(reads_whole_numbers_only) {
    uint64_t number = 0;
    ck_assert(text_parse_uint("18446744073709551615", UINT64_MAX, &number) && number == UINT64_MAX);
    const char *wrong[] = {"", "-1", "1x", " 1", "101", "18446744073709551616"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_msg(!text_parse_uint(wrong[i], 100, &number), "%s", wrong[i]);
}
END_TEST

START_TEST(words_counts_and_lists) {
    ck_assert_str_eq(text_count(&test_arena, 1, "dependency"), "1 dependency");
    ck_assert_str_eq(text_count(&test_arena, 10457, "dependency"), "10,457 dependencies");
    ck_assert_str_eq(text_count(&test_arena, 100, "day"), "100 days");
    ck_assert_str_eq(text_list(&test_arena, (const char *[]){"a", "b", "c"}, 3, "or"), "a, b or c");
    ck_assert_str_eq(text_concat(&test_arena, "a", "", "bc", NULL, "d", NULL), "abc");
    ck_assert_str_eq(text_trim(arena_strdup(&test_arena, "\xC2\xA0 a b\t\xC2\xA0")), "a b");
}
END_TEST

UNIT_SUITE("base/text", orders_numbers_by_value, suggests_only_what_is_close,
           reads_whole_numbers_only, words_counts_and_lists)
