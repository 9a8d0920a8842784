#include "build/build.h"

#include "unit.h"

START_TEST(warns_near_the_size_limit_of_pages) {
    warn_near_pages_limit(799999999, &test_diag);
    ck_assert_str_eq(test_messages(), "");
    warn_near_pages_limit(800000000, &test_diag);
    warn_near_pages_limit(1200000000, &test_diag);
    ck_assert_str_eq(
        test_messages(),
        "compatdash: warning: the site is 1.20 GB, over GitHub Pages' limit of 1 GB\n"
        "compatdash: warning: the site is 800.0 MB, near GitHub Pages' limit of 1 GB\n");
}
END_TEST

UNIT_SUITE("build/build", warns_near_the_size_limit_of_pages)
