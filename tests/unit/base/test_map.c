#include "base/map.h"

#include "unit.h"

START_TEST(interns_each_text_once) {
    enum {
        DISTINCT = 3000
    };
    const char **first = ARENA_ARRAY(&test_arena, const char *, DISTINCT);
    Map map = {0};
    uint64_t seed = 1;
    size_t seen = 0;
    for (int i = 0; i < 10000; i++) {
        size_t number = test_random(&seed, DISTINCT);
        const char *text = arena_printf(&test_arena, "key-%zu", number);
        ck_assert(map_get(&map, text) == first[number]);
        seen += !first[number];
        first[number] = map_intern(&map, &test_arena, text, strlen(text));
        ck_assert_str_eq(first[number], text);
    }
    ck_assert_uint_eq(map.len, seen);
}
END_TEST

UNIT_SUITE("base/map", interns_each_text_once)
