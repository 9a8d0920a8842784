#include "unit.h"
#include "version/semver.h"

static SemVer parsed(const char *text) {
    SemVer version;
    ck_assert_msg(semver_parse(text, &version), "%s does not parse", text);
    return version;
}

static int compare(const char *a, const char *b) {
    SemVer left = parsed(a);
    SemVer right = parsed(b);
    int order = semver_compare(&left, &right);
    return order ? order : semver_compare_build(a, b);
}

START_TEST(refuses_what_cargo_refuses) {
    static const char *const texts[] = {"",
                                        "1",
                                        "1.0",
                                        "v1.0.0",
                                        "01.0.0",
                                        "1.0.0.0",
                                        "1.0.0-",
                                        "0.0.1-001",
                                        "1.0.0-a..b",
                                        "1.0.0+",
                                        "1.0.0-a_b",
                                        "1.0.0 ",
                                        "1.0.0-é",
                                        "1.0.0+a+b",
                                        "1.-1.0",
                                        "1.0.0-a.",
                                        "18446744073709551616.0.0"};
    SemVer version;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_msg(!semver_parse(texts[i], &version), "%s parses", texts[i]);
}
END_TEST

START_TEST(orders_by_precedence_then_build) {
    static const char *const rising[] = {"0.9.0",
                                         "1.0.0-9",
                                         "1.0.0-100000000000000000000",
                                         "1.0.0-RC",
                                         "1.0.0-pre",
                                         "1.0.0-pre.8",
                                         "1.0.0-pre.12",
                                         "1.0.0-pre.x",
                                         "1.0.0-pre12",
                                         "1.0.0-pre8",
                                         "1.0.0-rc.2",
                                         "1.0.0-rc1",
                                         "1.0.0",
                                         "1.0.0+2",
                                         "1.0.0+10",
                                         "1.0.0+lz4-1",
                                         "1.9.0",
                                         "1.10.0",
                                         "18446744073709551615.0.0"};
    for (size_t i = 0; i < COUNT_OF(rising); i++)
        for (size_t j = 0; j < COUNT_OF(rising); j++)
            ck_assert_msg(compare(rising[i], rising[j]) == COMPARE(i, j), "%s against %s",
                          rising[i], rising[j]);
    ck_assert_ptr_null(parsed("1.11.1+lz4-1.10.0").pre);
}
END_TEST

static const char *random_version(uint64_t *seed) {
    static const char *const numbers[] = {"0.0.1", "0.1.0", "1.0.0"};
    static const char *const pres[] = {"",   "",     "-0",    "-2",   "-10",  "-a",
                                       "-A", "-a.2", "-a.10", "-a.b", "-a10", "--"};
    static const char *const builds[] = {"", "", "+0", "+00", "+1", "+01", "+a", "+a.1", "+a-1"};
    const char *number = numbers[test_random(seed, COUNT_OF(numbers))];
    const char *pre = pres[test_random(seed, COUNT_OF(pres))];
    return arena_printf(&test_arena, "%s%s%s", number, pre,
                        builds[test_random(seed, COUNT_OF(builds))]);
}

START_TEST(the_order_is_total) {
    uint64_t seed = 1;
    for (int round = 0; round < 1500; round++) {
        const char *a = random_version(&seed);
        const char *b = random_version(&seed);
        const char *c = random_version(&seed);
        int order = compare(a, b);
        ck_assert_int_eq(order, -compare(b, a));
        ck_assert_int_eq(order == 0, strcmp(a, b) == 0);
        if (order == compare(b, c))
            ck_assert_int_eq(order, compare(a, c));
    }
}
END_TEST

START_TEST(names_the_compatible_series) {
    static const char *const cases[][2] = {{"1.2.3", "1"},
                                           {"0.20.1-pre.1", "0.20"},
                                           {"0.0.3", "0.0.3"},
                                           {"0.0.0", "0.0.0"},
                                           {"0.18446744073709551615.0", "0.18446744073709551615"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(series_text(&test_arena, triple_series(parsed(cases[i][0]).triple)),
                         cases[i][1]);
}
END_TEST

START_TEST(reads_a_minimum_rust) {
    static const char *const invalid[] = {"", "^1.70", "1.70.0-beta", "1.070", "1.70.0.1", "1."};
    Triple triple;
    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        ck_assert(!rust_version_parse(invalid[i], &triple));
    ck_assert_int_eq(rust_version_compare("1.70", "1.70.0"), 0);
    ck_assert_int_eq(rust_version_compare("1.9", "1.70"), -1);
    ck_assert_int_eq(rust_version_compare("1", NULL), 1);
    ck_assert_int_eq(rust_version_compare(NULL, NULL), 0);
}
END_TEST

UNIT_SUITE("version/semver", refuses_what_cargo_refuses, orders_by_precedence_then_build,
           the_order_is_total, names_the_compatible_series, reads_a_minimum_rust)
