/* changes/, its archive by year, and feed.xml. */
#include "base/escape.h"
#include "base/text.h"
#include "render/changes/freshness_view.h"
#include "render/changes/report.h"
#include "render/changes/story_view.h"
#include "render/kinds.h"

enum {
    LATEST_STORIES = 60,
    FEED_STORIES = 100,
    PAGE_WEIGHT = 600000, /* leaves room below 1 MB for one more story and the rest of the page */
};

/* A run of stories, newest first. */
typedef struct {
    const char *name; /* of an archive page: "2026" or "2026-2"; NULL for the latest */
    const char *label;
    size_t first;
    size_t count;
} Span;

typedef struct {
    News news;
    Telling *tellings;
    VEC(Span) archive; /* oldest first */
} Plan;

static int story_year(const Plan *plan, size_t index) {
    return time_to_date(plan->news.stories.items[index].time).year;
}

/* Pages fill from the oldest story, so that news leaves the older ones as they are. */
static void plan_archive(Plan *plan, Arena *arena) {
    int part = 0;
    for (size_t end = plan->news.stories.len, first = end; end > 0; end = first) {
        int year = story_year(plan, end - 1);
        part = end < plan->news.stories.len && story_year(plan, end) == year ? part + 1 : 1;
        const char *name = arena_printf(arena, part > 1 ? "%d-%d" : "%d", year, part);
        for (size_t weight = 0;
             first > 0 && weight < PAGE_WEIGHT && story_year(plan, first - 1) == year;) {
            weight += plan->tellings[--first].weight;
            plan->tellings[first].archive = name;
        }
        bool split = part > 1 || (first > 0 && story_year(plan, first - 1) == year);
        const char *label = split ? arena_printf(arena, "%d, part %d", year, part) : name;
        VEC_PUSH(arena, &plan->archive, (Span){name, label, first, end - first});
    }
}

static size_t make_plan(const Site *site, Arena *arena, void **made) {
    Plan *plan = *made = ARENA_NEW(arena, Plan);
    plan->news = site_news(arena, site);
    const Stories *stories = &plan->news.stories;
    plan->tellings = ARENA_ARRAY(arena, Telling, stories->len);
    for (size_t i = 0; i < stories->len; i++)
        plan->tellings[i] = story_tell(arena, &stories->items[i]);
    plan_archive(plan, arena);
    return plan->archive.len + 1;
}

static Span latest(const Plan *plan, size_t most) {
    size_t count = 0;
    for (size_t weight = 0; count < MIN(most, plan->news.stories.len) && weight < PAGE_WEIGHT;)
        weight += plan->tellings[count++].weight;
    return (Span){.count = count};
}

static void view_days(View *view, const Site *site, const Plan *plan, Span span) {
    View *day = NULL;
    for (size_t i = span.first; i < span.first + span.count; i++) {
        const Story *story = plan->tellings[i].story;
        if (!day || time_days_between(story->time, story[-1].time) != 0) {
            day = view_row(view, "DAYS");
            view_text(day, "DAY", time_day_text(view->arena, story->time));
        }
        view_story(view_row(day, "STORIES"), site, &plan->tellings[i]);
    }
    view_flag(view, "HAS_DAYS", day != NULL);
}

static void view_archive(View *view, const Plan *plan, Span span) {
    const Span *older = NULL;
    for (size_t i = plan->archive.len; i-- > 0;) {
        const Span *page = &plan->archive.items[i];
        View *row = view_row(view, "PAGES");
        view_text(row, "NAME", page->name);
        view_text(row, "LABEL", page->label);
        view_flag(row, "CURRENT", page->name == span.name);
        if (!older && page->first + page->count > span.first + span.count)
            older = page;
    }
    if (older) {
        view_text(view, "OLDER", older->name);
        view_text(view, "OLDER_ID", plan->news.stories.items[span.first + span.count].id);
    } else if (plan->news.releases_left_out) {
        view_text(view, "LEFT_OUT", text_grouped(view->arena, plan->news.releases_left_out));
    }
}

static void write_page(Render *render, const Plan *plan, Span span) {
    Arena *arena = render->arena;
    View *view = view_new(arena);
    Page page = {.address = "changes/",
                 .template = "changes/page.html",
                 .title = "What changed",
                 .description = "New, removed and yanked torch builds, wheels and crate releases."};
    if (span.name) {
        page.address = arena_printf(arena, "changes/%s/", span.name);
        page.title = arena_printf(arena, "What changed in %s", span.label);
    } else {
        view_freshness(view, render->site);
        view_source_problems(view, render->site);
    }
    view_text(view, "PERIOD", span.label);
    view_text(view, "JSON", span.name ? span.name : "latest");
    view_days(view, render->site, plan, span);
    view_archive(view, plan, span);
    render_page(render, &page, view);
}

static void write_json(Render *render, const Plan *plan, Span span) {
    JsonWriter json = {.out = render->buf, .indent_depth = 2};
    jw_object(&json, NULL);
    stories_write_json(&json, render->arena, plan->news.stories.items + span.first, span.count);
    jw_end(&json);
    render_file(render, arena_printf(render->arena, "api/v1/changes/%s.json",
                                     span.name ? span.name : "latest"));
}

static void write_feed(Render *render, const Plan *plan) {
    const Site *site = render->site;
    Arena *arena = render->arena;
    View *view = view_new(arena);
    Span span = latest(plan, FEED_STORIES);
    /* Atom wants a date even of a feed with no entry; a fixed one keeps the file unchanged. */
    view_text(view, "UPDATED",
              span.count ? time_text(arena, plan->tellings->story->time) : "1970-01-01T00:00:00Z");
    view_text(view, "FEED_NAME", url_encode(arena, site->config.title));
    view_text(view, "HOME", site->config.base_url ? site->config.base_url : "./");
    for (size_t i = 0; i < span.count; i++)
        view_story(view_row(view, "STORIES"), site, &plan->tellings[i]);
    render_template(render, "feed.xml", "changes/feed.xml", view);
}

static void task(Render *render, const void *made, size_t index) {
    const Plan *plan = made;
    Span span = index ? plan->archive.items[index - 1] : latest(plan, LATEST_STORIES);
    write_page(render, plan, span);
    write_json(render, plan, span);
    if (index == 0)
        write_feed(render, plan);
}

static const PageKind news_kind = {"the pages of changes", make_plan, task};

const PageKind *const changes_kinds[] = {&news_kind, &freshness_kind, NULL};
