#include "read/json.h"

#include "unit.h"

static const struct {
    const char *text;
    const char *message;
} faults[] = {
    {"{\"a\": 1,\n \"b\" 2}", "x:2:6: error: malformed JSON at `2`\n"},
    {"{\"a\": [1,\n 2", "x:2:2: error: JSON is cut short: the file ends inside a value\n"},
    {"{\"a\": \"b\n", "x:1:7: error: JSON is cut short: the file ends inside a value\n"},
    {"{\"a\":1,}\n{}", "x:1:7: error: malformed JSON: a comma before `}`\n"},
    {"[1,\n]", "x:1:3: error: malformed JSON: a comma before `]`\n"},
    {"{a: 1}", "x:1:2: error: malformed JSON at `a`\n"},
    {"{\"a\":1,\n{\"a\":2}", "x:1:7: error: JSON is cut short: the line ends inside a value\n"},
    {"{\"a\":\"b\n{\"a\":2}", "x:1:6: error: JSON is cut short: the line ends inside a string\n"},
    {"{}\n{}", "x:2:1: error: more text follows the JSON value\n"},
    {"[\"\\uZZZZ\"]", "x:1:2: error: malformed JSON at `\"\\?ZZZZ\"`\n"},
};

START_TEST(says_where_and_why) {
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Input input = test_input("x", faults[i].text);
        Json json = json_open(&input);
        ck_assert_ptr_null(json_whole(&json));
        ck_assert_str_eq(test_messages(), faults[i].message);
        diag_free(&test_diag);
    }
}
END_TEST

START_TEST(places_any_node_in_any_order) {
    Input input = test_input("x", "\n{\"a\": [1,\n  {\"b\\\"\": 3.10}],\n \"c\": \"x\\u0000y\"}");
    Json json = json_open(&input);
    const cJSON *root = json_whole(&json);
    const cJSON *number = json_get(json_get(root, "a")->child->next, "b\"");
    ck_assert_uint_eq(json_place(&json, json_get(root, "c")).line, 4);
    ck_assert_uint_eq(json_place(&json, number).line, 3);
    ck_assert_uint_eq(json_place(&json, number).column, 11);
    ck_assert_uint_eq(json_place(&json, root).line, 2);
    ck_assert_str_eq(json_number_text(&json, number), "3.10");
    ck_assert_str_eq(json_get_string(root, "c"), "x\xEF\xBF\xBDy");
}
END_TEST

START_TEST(goes_on_after_a_broken_line) {
    Input input = test_input("x", "{\"a\":1}\n{\"a\":oops}\n{\"a\":3}\n");
    Json json = json_open(&input);
    double sum = 0;
    while (json_more(&json))
        sum += json_next(&json) ? json_get(json.root, "a")->valuedouble : 0;
    ck_assert_double_eq(sum, 4);
    ck_assert_str_eq(test_messages(), "x:2:6: error: malformed JSON at `oops`\n");
}
END_TEST

START_TEST(recognises_top_level_keys_only) {
    Input input = test_input("x", "// note\n[{\"a\": {\"b\": 1}, \"c\": \"d\", \"e\": [");
    ck_assert(json_starts_with_key(&input, "a") && json_starts_with_key(&input, "e"));
    ck_assert(!json_starts_with_key(&input, "b") && !json_starts_with_key(&input, "d"));
}
END_TEST

START_TEST(blanks_comments_but_not_addresses) {
    Input input = test_input("x", "{/* a */ \"u\": \"http://h/*\", // b\n}");
    json_allow_comments(&input);
    Json json = json_open(&input);
    ck_assert_str_eq(json_get_string(json_whole(&json), "u"), "http://h/*");
}
END_TEST

UNIT_SUITE("read/json", says_where_and_why, places_any_node_in_any_order,
           goes_on_after_a_broken_line, recognises_top_level_keys_only,
           blanks_comments_but_not_addresses)
