/* Puts a Story into words, the same for the pages, the feed and `diff`. */
#include "base/buf.h"
#include "base/text.h"
#include "model/changes/news.h"
#include "model/changes/stock.h"

enum {
    MOST_NAMES_IN_TITLE = 3
};

static const char *crate_title(Arena *arena, const Story *story) {
    static const char *const verbs[EVENT_KINDS] = {"released", "removed from the index", "yanked",
                                                   "no longer yanked"};
    const Strings *names = &story->names;
    if (names->len == 1)
        return arena_printf(arena, "%s %s %s", names->items[0], story->version,
                            verbs[story->event]);
    const char *who = names->len <= MOST_NAMES_IN_TITLE
                          ? text_list(arena, names->items, names->len, "and")
                          : arena_printf(arena, "%s and %s", names->items[0],
                                         text_count(arena, names->len - 1, "more crate"));
    return arena_printf(arena, "%s: %s %s", who, story->version, verbs[story->event]);
}

const char *story_title(Arena *arena, const Story *story) {
    static const char *const endings[EVENT_KINDS] = {"", " removed", " yanked",
                                                     " no longer yanked"};
    if (story->kind == SOURCE_CRATE)
        return crate_title(arena, story);
    const char *noun = change_noun(story->kind);
    if (story->event == EVENT_ADDED)
        noun = arena_printf(arena, "new %s", noun);
    return arena_printf(arena, "%s %s: %s%s", story->names.items[0], story->version,
                        text_count(arena, story->items.len, noun), endings[story->event]);
}

static bool parse_item(Arena *arena, const char *item, Combo *combo) {
    char *rest = arena_strdup(arena, item);
    for (Axis axis = AXIS_CHANNEL; axis < AXIS_COUNT; axis++) {
        const char *word = strsep(&rest, " ");
        combo->on[axis] = word ? axis_parse(arena, axis, word) : NULL;
        if (!combo->on[axis] && !(axis == AXIS_CHANNEL && text_equal(word, NO_CHANNEL)))
            return false;
    }
    return !rest;
}

/* Zero for builds that share a line. */
static int compare_line(const Combo *a, const Combo *b) {
    int order = a->channel && b->channel ? axis_compare(AXIS_CHANNEL, a->channel, b->channel)
                                         : COMPARE(!a->channel, !b->channel);
    return order ? order : axis_compare(AXIS_PLATFORM, a->platform, b->platform);
}

static int compare_builds(const void *left, const void *right) {
    const Combo *a = left;
    const Combo *b = right;
    int order = compare_line(a, b);
    return order ? order : axis_compare(AXIS_PYTHON, a->python, b->python);
}

static const char *build_line(Arena *arena, const Combo *combos, size_t count) {
    Buf line = {0};
    buf_printf(&line, "%s on %s: Python ",
               combos->channel ? axis_name(arena, AXIS_CHANNEL, combos->channel)
                               : "Unknown channel",
               axis_name(arena, AXIS_PLATFORM, combos->platform));
    for (size_t i = 0; i < count; i++)
        buf_printf(&line, "%s%s", i ? ", " : "", combos[i].python);
    return buf_finish(&line, arena);
}

static Strings build_lines(Arena *arena, const Strings *items) {
    Strings lines = {0};
    VEC(Combo) combos = {0};
    for (size_t i = 0; i < items->len; i++) {
        Combo combo = {0};
        if (parse_item(arena, items->items[i], &combo))
            VEC_PUSH(arena, &combos, combo);
        else
            VEC_PUSH(arena, &lines, items->items[i]);
    }
    VEC_SORT(&combos, compare_builds);
    for (size_t first = 0, end = 0; first < combos.len; first = end) {
        while (end < combos.len && compare_line(&combos.items[first], &combos.items[end]) == 0)
            end++;
        VEC_PUSH(arena, &lines, build_line(arena, combos.items + first, end - first));
    }
    return lines;
}

Strings story_lines(Arena *arena, const Story *story) {
    if (story->kind == SOURCE_TORCH)
        return build_lines(arena, &story->items);
    return story->kind == SOURCE_WHEELS ? story->items : story->names;
}
