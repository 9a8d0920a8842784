#include "read/wheels/link.h"

#include "unit.h"

#define BASE "https://me:secret@host.example/whl/cu128/torch/"

START_TEST(resolves_links) {
    const char *cases[][3] = {
        /* as written, base, result */
        {"../a%2Bb.whl", BASE, "https://host.example/whl/cu128/a%2Bb.whl"},
        {"/whl/a+b.whl", BASE, "https://host.example/whl/a+b.whl"},
        {"a.whl?x=1&y=2", BASE, "https://host.example/whl/cu128/torch/a.whl?x=1&y=2"},
        {"//other.example/a.whl", BASE, "https://other.example/a.whl"},
        {"HTTP://u:p@other.example:81/a.whl", NULL, "http://other.example:81/a.whl"},
        {"https://h.example/$(x) '\"`;/a.whl", NULL,
         "https://h.example/%24%28x%29%20%27%22%60%3B/a.whl"},
        {"../cu128/a.whl", NULL, "../cu128/a.whl"},
        {"C:\\my wheels\\a.whl", NULL, "C:/my%20wheels/a.whl"},
        {"file:///srv/cu128/a.whl", NULL, "/srv/cu128/a.whl"},
        {"s3://bucket//cu128/a.whl", NULL, "/cu128/a.whl"},
        {"a.whl", NULL, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *link = "unset";
        ck_assert_pstr_eq(link_resolve(&test_arena, cases[i][0], cases[i][1], &link), NULL);
        ck_assert_pstr_eq(link, cases[i][2]);
    }
}
END_TEST

START_TEST(refuses_other_schemes_however_they_are_spelled) {
    const char *hostile[] = {
        "javascript:x//a.whl",   "JaVa\tScript:x//a.whl", "\x01 javascript://h/a.whl",
        "data:text/html,/a.whl", "https:///a.whl",        "https://h.example:port/a.whl"};
    for (size_t i = 0; i < COUNT_OF(hostile); i++) {
        const char *link = NULL;
        ck_assert_msg(link_resolve(&test_arena, hostile[i], NULL, &link), "%s", hostile[i]);
        ck_assert_msg(link_resolve(&test_arena, hostile[i], BASE, &link), "%s", hostile[i]);
    }
}
END_TEST

START_TEST(a_plus_is_never_a_space) {
    ck_assert_str_eq(link_file_name(&test_arena, "/x/a+b%2Bc.whl?d=/e#f/g"), "a+b+c.whl");
}
END_TEST

UNIT_SUITE("read/wheels/link", resolves_links, refuses_other_schemes_however_they_are_spelled,
           a_plus_is_never_a_space)
