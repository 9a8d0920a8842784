#include "version/pep440.h"

#include "unit.h"

static Pep440 parsed(const char *text) {
    Pep440 version;
    ck_assert_msg(pep440_parse(&test_arena, text, &version), "%s", text);
    return version;
}

START_TEST(normalises_every_allowed_spelling) {
    const char *cases[][2] = {
        {" V02.09.1 ", "2.9.1"},
        {"0!1.0", "1.0"},
        {"2!1.0-ALPHA_3", "2!1.0a3"},
        {"1.0preview", "1.0rc0"},
        {"1.0c1-2", "1.0rc1.post2"},
        {"1.0rev.dev", "1.0.post0.dev0"},
        {"1.0+CU124_Torch2-05", "1.0+cu124.torch2.5"},
        {"1.0+000.0429d73", "1.0+0.0429d73"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(parsed(cases[i][0]).text, cases[i][1]);
    ck_assert_str_eq(parsed("2.9.0rc1+cu128").public_text, "2.9.0rc1");
    ck_assert_str_eq(parsed("2.9.0rc1+cu128").local, "cu128");
}
END_TEST

START_TEST(refuses_what_is_not_a_version) {
    const char *wrong[] = {"",
                           "v",
                           "1.",
                           ".1",
                           "1..0",
                           "1.0+",
                           "1.0-",
                           "1.0+a..b",
                           "1.0.dev1a1",
                           "1.0 a1",
                           "1!",
                           "1.0+é",
                           "1.x",
                           "18446744073709551616",
                           "1.0a18446744073709551616"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        Pep440 version;
        ck_assert_msg(!pep440_parse(&test_arena, wrong[i], &version), "%s", wrong[i]);
    }
}
END_TEST

START_TEST(orders_versions) {
    const char *rising[] = {"2.9.dev1", "2.9a1.dev1", "2.9a1",          "2.9a1.post1", "2.9b1",
                            "2.9rc1",   "2.9",        "2.9+cpu",        "2.9+cpu.1",   "2.9+cu92",
                            "2.9+9",    "2.9+10",     "2.9.post1.dev1", "2.9.post1",   "2.9.1",
                            "2.10",     "1!0.1"};
    for (size_t i = 0; i < COUNT_OF(rising); i++) {
        for (size_t j = 0; j < COUNT_OF(rising); j++) {
            Pep440 a = parsed(rising[i]);
            Pep440 b = parsed(rising[j]);
            ck_assert_msg(pep440_compare(&a, &b) == COMPARE(i, j), "%s, %s", a.text, b.text);
        }
    }
}
END_TEST

START_TEST(matches_specifiers) {
    const char *cases[][3] = {
        /* specifiers, admitted, refused */
        {">=2.7, <2.10", "2.9.1", "2.10.0"}, {"<2.10", "2.9rc1", "2.10.0.dev1"},
        {"==2.1.*", "2.1.2+cpu", "2.10.0"},  {"==2.9", "2.9.0+cu128", "2.9.1"},
        {"==2.9+cpu", "2.9.0+cpu", "2.9"},   {"~=2.8.1", "2.8.9", "2.9.0"},
        {">2.9", "2.9.1", "2.9.post1"},      {"<=2.9", "2.9+cu128", "2.9.post1"},
        {"!=2.9.*", "2.10", "2.9.1"},        {"===2.9", "2.9", "2.9.0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Pep440Specifiers specifiers;
        ck_assert(pep440_parse_specifiers(&test_arena, cases[i][0], &specifiers));
        Pep440 admitted = parsed(cases[i][1]);
        Pep440 refused = parsed(cases[i][2]);
        ck_assert_msg(pep440_satisfies(&admitted, &specifiers), "%s", cases[i][0]);
        ck_assert_msg(!pep440_satisfies(&refused, &specifiers), "%s", cases[i][0]);
    }
}
END_TEST

START_TEST(refuses_what_is_not_a_specifier) {
    const char *wrong[] = {"2.9", "=2.9", ">=", ">=2.*", "~=2", ">=2+cpu", "==2a1.*", "==="};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        Pep440Specifiers specifiers;
        ck_assert_msg(!pep440_parse_specifiers(&test_arena, wrong[i], &specifiers), "%s", wrong[i]);
    }
}
END_TEST

UNIT_SUITE("version/pep440", normalises_every_allowed_spelling, refuses_what_is_not_a_version,
           orders_versions, matches_specifiers, refuses_what_is_not_a_specifier)
