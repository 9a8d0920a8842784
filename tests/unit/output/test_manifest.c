#include "output/manifest.h"

#include "unit.h"

START_TEST(allows_only_paths_inside_the_folder) {
    const char *good[] = {"index.html", "a b/é/index.html", ".nojekyll", "a/...", "..a"};
    const char *bad[] = {"",   "/etc/passwd", "../x",        "a/../../x", "a//b",
                         "a/", "./a",         ".git/config", "a\nb",      ".compatdash-files"};
    for (size_t i = 0; i < COUNT_OF(good); i++)
        ck_assert_msg(manifest_allows(good[i]), "%s", good[i]);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ck_assert_msg(!manifest_allows(bad[i]), "%s", bad[i]);
}
END_TEST

UNIT_SUITE("output/manifest", allows_only_paths_inside_the_folder)
