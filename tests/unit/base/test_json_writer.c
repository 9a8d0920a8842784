#include "base/json_writer.h"

#include "unit.h"

static const char *sample(unsigned indent_depth) {
    Buf out = {0};
    JsonWriter json = {.out = &out, .indent_depth = indent_depth};
    jw_object(&json, NULL);
    jw_strings(&json, "a\"", (const char *[]){"</script>\\\x01", NULL}, 2);
    jw_array(&json, "b");
    jw_end(&json);
    jw_int(&json, "c", INT64_MIN);
    jw_end(&json);
    return buf_finish(&out, &test_arena);
}

START_TEST(escapes_and_lays_out) {
    ck_assert_str_eq(sample(0), "{\"a\\\"\":[\"\\u003c/script>\\\\\\u0001\",null],\"b\":[],"
                                "\"c\":-9223372036854775808}\n");
    ck_assert_str_eq(sample(1), "{\n  \"a\\\"\": [\"\\u003c/script>\\\\\\u0001\", null],\n"
                                "  \"b\": [],\n  \"c\": -9223372036854775808\n}\n");
}
END_TEST

START_TEST(escapes_at_any_position) {
    for (int len = 0; len < 300; len++) {
        Buf out = {0};
        jw_string(&(JsonWriter){.out = &out}, NULL,
                  arena_printf(&test_arena, "%*s\"\x1F", len, ""));
        const char *written = buf_finish(&out, &test_arena);
        ck_assert_str_eq(written, arena_printf(&test_arena, "\"%*s\\\"\\u001f\"", len, ""));
    }
}
END_TEST

UNIT_SUITE("base/json_writer", escapes_and_lays_out, escapes_at_any_position)
