#include "render/changes/story_view.h"

#include "base/escape.h"
#include "base/text.h"
#include "model/crates/registry.h"
#include "model/matrix/matrix.h"
#include "model/wheels/companion.h"
#include "render/crates/address.h"

enum {
    MOST_LINES = 60,
    MOST_LINE_BYTES = 12000, /* of one story together */
    MARKUP_PER_STORY = 800,
    MARKUP_PER_LINE = 150,
    ESCAPED_GROWTH = 6, /* the most that escaping lengthens a text by */
};

Telling story_tell(Arena *arena, const Story *story) {
    Telling telling = {.story = story, .title = story_title(arena, story)};
    size_t link = story->kind == SOURCE_CRATE ? 3 * strlen(story->version) : 0;
    Strings all = story_lines(arena, story);
    size_t bytes = 0;
    size_t count = 0;
    for (; count < MIN(all.len, (size_t)MOST_LINES) && bytes < MOST_LINE_BYTES; count++)
        bytes += strlen(all.items[count]) + link;
    telling.lines = (Strings){all.items, count, count};
    telling.lines_left = all.len - count;
    telling.weight = MARKUP_PER_STORY + count * MARKUP_PER_LINE +
                     (bytes + strlen(telling.title) + strlen(story->id)) * ESCAPED_GROWTH;
    return telling;
}

typedef struct {
    const char *folder; /* NULL if the site has no page for it */
    const char *anchor;
    bool yanked;
} Target;

static Target find_target(Arena *arena, const Site *site, const Story *story, const char *name) {
    if (story->kind == SOURCE_TORCH) {
        bool there = site->matrix && matrix_value(site->matrix, AXIS_TORCH, story->version);
        return (Target){there ? arena_printf(arena, "torch/%s/", story->version) : NULL};
    }
    if (story->kind == SOURCE_WHEELS) {
        bool there = site->companions && companions_find(site->companions, name);
        return (Target){there ? arena_printf(arena, "wheels/%s/", url_encode(arena, name)) : NULL};
    }
    const Crate *crate = registry_find(site->registry, name);
    const Release *release = crate ? crate_release(crate, story->version) : NULL;
    if (!release)
        return (Target){crate ? crate_href(arena, crate) : NULL};
    return (Target){release_href(arena, crate, release), release_anchor(arena, release),
                    release->yanked && story->event == EVENT_ADDED};
}

static void view_target(View *view, Target target) {
    view_text(view, "FOLDER", target.folder);
    view_text(view, "ANCHOR", target.anchor);
    view_flag(view, "NOW_YANKED", target.yanked);
}

void view_story(View *row, const Site *site, const Telling *telling) {
    static const char *const tags[EVENT_KINDS] = {"New", "Removed", "Yanked", "Unyanked"};
    static const char *const tones[EVENT_KINDS] = {"yes", "no", "warn", "info"};
    Arena *arena = row->arena;
    const Story *story = telling->story;
    bool crates = story->kind == SOURCE_CRATE;
    bool single = crates && story->names.len == 1;
    view_text(row, "ID", story->id);
    view_text(row, "TITLE", telling->title);
    view_text(row, "TIME", time_text(arena, story->time));
    view_text(row, "TAG", tags[story->event]);
    view_text(row, "TONE", tones[story->event]);
    view_text(row, "ARCHIVE", telling->archive);
    Target target = find_target(arena, site, story, story->names.items[0]);
    target.yanked = target.yanked && single;
    view_target(row, target);
    if (single)
        return;
    view_text(row, "DETAILS",
              crates ? "Which crates" : arena_printf(arena, "Which %ss", change_noun(story->kind)));
    view_text(row, "MORE", telling->lines_left ? text_grouped(arena, telling->lines_left) : NULL);
    for (size_t i = 0; i < telling->lines.len; i++) {
        View *line = view_row(row, "LINES");
        const char *text = telling->lines.items[i];
        view_text(line, "TEXT", text);
        view_target(line, crates ? find_target(arena, site, story, text) : (Target){0});
    }
}
