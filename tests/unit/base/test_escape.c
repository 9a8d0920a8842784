#include "base/escape.h"

#include "unit.h"

static const char *escaped(void (*escape)(Buf *, const char *), const char *text) {
    Buf out = {0};
    escape(&out, text);
    return buf_finish(&out, &test_arena);
}

START_TEST(keeps_text_one_shell_word) {
    ck_assert_str_eq(escaped(escape_shell, "torch==2.9.1"), "torch==2.9.1");
    ck_assert_str_eq(escaped(escape_shell, "a'b $(c)"), "'a'\\''b $(c)'");
    ck_assert_str_eq(escaped(escape_shell, ""), "''");
}
END_TEST

START_TEST(keeps_formulas_out_of_csv) {
    ck_assert_str_eq(escaped(escape_csv, "2.9.1"), "2.9.1");
    ck_assert_str_eq(escaped(escape_csv, "a,\"b\""), "\"a,\"\"b\"\"\"");
    ck_assert_str_eq(escaped(escape_csv, "=1+1"), "\"'=1+1\"");
}
END_TEST

START_TEST(keeps_control_codes_off_the_terminal) {
    ck_assert_str_eq(escaped(escape_terminal, "é\033[2J\n\xC2\x9B"), "é\\x1B[2J\\x0A\\xC2\\x9B");
}
END_TEST

START_TEST(encodes_and_decodes_addresses) {
    ck_assert_str_eq(url_encode(&test_arena, "a b/é+"), "a%20b%2F%C3%A9%2B");
    ck_assert_str_eq(url_encode_path(&test_arena, "a b/c#/"), "a%20b/c%23/");
    ck_assert_str_eq(url_decode(&test_arena, "a+%2B%c3%a9%00%FF%2"), "a++é%00%FF%2");
    ck_assert(url_is_web("HTTPS://example.org/a"));
    ck_assert(!url_is_web("javascript:alert(1)") && !url_is_web("https:///a") &&
              !url_is_web("https://example.org/a b"));
}
END_TEST

UNIT_SUITE("base/escape", keeps_text_one_shell_word, keeps_formulas_out_of_csv,
           keeps_control_codes_off_the_terminal, encodes_and_decodes_addresses)
