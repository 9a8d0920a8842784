#include "version/wheel_name.h"

#include "unit.h"

START_TEST(reads_every_field) {
    WheelName name;
    ck_assert_ptr_null(wheel_name_parse(
        &test_arena, "Flash_Attn-2.8.3+cu12-1b-py2.PY3-none-manylinux1_x86_64.any.whl", &name));
    ck_assert_str_eq(name.package, "flash-attn");
    ck_assert_str_eq(name.version.text, "2.8.3+cu12");
    ck_assert_str_eq(name.build, "1b");
    ck_assert_uint_eq(name.pythons.len, 2);
    ck_assert_str_eq(name.pythons.items[1], "py3");
    ck_assert_str_eq(name.abis.items[0], "none");
    ck_assert_str_eq(name.platforms.items[1], "any");
}
END_TEST

START_TEST(says_what_is_wrong_with_a_name) {
    const char *cases[][2] = {
        {"a-1-py3-none-any.zip", ".whl"},          {"a-1-py3-any.whl", "form"},
        {"a-1-1-1-py3-none-any.whl", "form"},      {"a__b-1-py3-none-any.whl", "package"},
        {"..-1-py3-none-any.whl", "package"},      {"<b>-1-py3-none-any.whl", "package"},
        {"a-1 cu128-py3-none-any.whl", "version"}, {"a-1-x1-py3-none-any.whl", "build tag"},
        {"a-1-py3-none-any (1).whl", "tags"},      {"a-1-py3.-none-any.whl", "tags"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        WheelName name;
        const char *fault = wheel_name_parse(&test_arena, cases[i][0], &name);
        ck_assert_msg(fault, "%s", cases[i][0]);
        ck_assert_contains(fault, cases[i][1]);
    }
}
END_TEST

START_TEST(orders_build_tags_by_number_first) {
    const char *rising[] = {NULL, "0", "2", "2a", "2b", "10"};
    for (size_t i = 0; i < COUNT_OF(rising); i++)
        for (size_t j = 0; j < COUNT_OF(rising); j++)
            ck_assert_int_eq(wheel_build_compare(rising[i], rising[j]), COMPARE(i, j));
}
END_TEST

START_TEST(normalises_package_names) {
    ck_assert_str_eq(package_normalise(&test_arena, "Torch._-Vision_3"), "torch-vision-3");
    ck_assert_ptr_null(package_normalise(&test_arena, "a/b"));
    ck_assert_ptr_null(package_normalise(&test_arena, "-a"));
    ck_assert_ptr_null(package_normalise(&test_arena, ""));
}
END_TEST

UNIT_SUITE("version/wheel_name", reads_every_field, says_what_is_wrong_with_a_name,
           orders_build_tags_by_number_first, normalises_package_names)
