#include "render/crates/list.h"

#include "base/escape.h"
#include "base/text.h"
#include "render/crates/api.h"
#include "render/crates/timeline.h"
#include "render/pager.h"

enum {
    CRATES_PER_PAGE = 250,
    MOST_RANGES = 1000, /* links to pages, on the first page */
    RECENT_RELEASES = 40,
    BARS = 24, /* of an activity picture, which is 96 wide and 16 high */
    BAR_PITCH = 4,
    BAR_HEIGHT = 16,
};

static size_t page_count(const Registry *registry) {
    return (registry->crate_count + CRATES_PER_PAGE - 1) / CRATES_PER_PAGE;
}

/* A crate named "page" keeps crates/page/, since none of its own folders is a number. */
static const char first_page[] = "crates/";

static int month_number(Time time) {
    Date date = time_to_date(time);
    return date.year * 12 + date.month;
}

/* A bar for each of the months up to the registry's last, taller for more releases. */
static void monthly_bars(const Crate *crate, Time until, int *heights) {
    int first = month_number(until) - BARS + 1;
    for (size_t i = 0; i < crate->release_count; i++) {
        Time time = crate->releases[i].published;
        int bar = time == TIME_UNKNOWN ? -1 : month_number(time) - first;
        if (bar >= 0)
            heights[bar] = MIN(MAX(heights[bar], 2) + 3, BAR_HEIGHT);
    }
}

/* A bar for each of the highest releases, taller where a new series starts. */
static void ordinal_bars(const Crate *crate, int *heights) {
    size_t count = MIN(crate->release_count, (size_t)BARS);
    const Release *release = &crate->releases[crate->release_count - count];
    for (size_t i = 0; i < count; i++, release++) {
        bool starts = release == crate->releases ||
                      triple_compare(triple_series(release->semver.triple),
                                     triple_series(release[-1].semver.triple)) != 0;
        heights[i] = starts ? BAR_HEIGHT * 3 / 4 : BAR_HEIGHT / 3;
    }
}

/* As the data of an SVG path. */
static const char *activity(Render *render, const Crate *crate) {
    int heights[BARS] = {0};
    if (crate->updated != TIME_UNKNOWN)
        monthly_bars(crate, render->site->registry->updated, heights);
    else
        ordinal_bars(crate, heights);
    for (int i = 0; i < BARS; i++) {
        if (!heights[i])
            continue;
        buf_putc(render->buf, 'M');
        buf_int(render->buf, i * BAR_PITCH + BAR_PITCH / 2);
        buf_puts(render->buf, " 0v");
        buf_int(render->buf, -heights[i]);
    }
    return take_text(render);
}

static void add_crate(Render *render, const Crate *crate, View *row) {
    const Release *latest = crate->latest;
    view_text(row, "CRATE", crate->name);
    view_text(row, "HREF", crate_href(render->arena, crate));
    view_text(row, "LATEST", latest->version);
    view_flag(row, "ALL_YANKED", latest->yanked);
    view_text(row, "DAY", time_day_text(render->arena, latest->published));
    view_text(row, "COUNT", text_grouped(render->arena, crate->release_count));
    view_flag(row, "BY_MONTH", crate->updated != TIME_UNKNOWN);
    view_text(row, "BARS", activity(render, crate));
}

/* Links to the other pages by their first names. Past MOST_RANGES pages they are spaced evenly,
 * and the pages between are reached from their neighbours. */
static void add_ranges(Arena *arena, const Registry *registry, View *view) {
    size_t pages = page_count(registry);
    view_flag(view, "HAS_RANGES", pages > 1);
    for (size_t page = 1; page < pages; page += pages / MOST_RANGES + 1) {
        View *row = view_row(view, "RANGES");
        view_text(row, "RANGE_HREF", paged_address(arena, first_page, page));
        view_text(row, "FIRST_NAME", registry->crates[page * CRATES_PER_PAGE].name);
    }
}

static void add_recent(Arena *arena, const Registry *registry, View *view) {
    CrateReleases recent = registry_newest(registry, arena, RECENT_RELEASES);
    if (recent.len == 0)
        return;
    Timeline timeline = timeline_of_releases(arena, recent);
    View *own = view_row(view, "TIMELINE");
    view_text(own, "RECENT", text_count(arena, recent.len, "release"));
    timeline_show(arena, &timeline, own);
}

static void render_list_page(Render *render, size_t page) {
    Arena *arena = render->arena;
    const Registry *registry = render->site->registry;
    size_t pages = page_count(registry);
    View *view = view_new(arena);
    const char *crates = text_count(arena, registry->crate_count, "crate");
    view_text(view, "CRATE_COUNT", crates);
    view_text(view, "RELEASE_COUNT", text_count(arena, registry->release_count, "release"));
    view_text(view, "UPDATED", time_day_text(arena, registry->updated));
    size_t end = MIN(registry->crate_count, (page + 1) * CRATES_PER_PAGE);
    for (size_t i = page * CRATES_PER_PAGE; i < end; i++) {
        if (registry->crates[i].updated == TIME_UNKNOWN)
            view_flag(view, "SOME_UNDATED", true);
        add_crate(render, &registry->crates[i], view_row(view, "CRATES"));
    }
    if (page == 0) {
        add_recent(arena, registry, view);
        add_ranges(arena, registry, view);
    }
    view_pager(view, first_page, page, pages, NULL);
    render_page(render,
                &(Page){.address = paged_address(arena, first_page, page),
                        .template = "crates/list.html",
                        .title = paged_title(arena, "Crates", page),
                        .description = arena_printf(
                            arena, "Release timelines and upgrade notes for %s.", crates)},
                view);
}

/* The first task writes the index of the API. */
static size_t plan_list(const Site *site, Arena *arena, void **plan) {
    (void)arena;
    (void)plan;
    return site->registry ? 1 + page_count(site->registry) : 0;
}

static void render_list(Render *render, const void *plan, size_t index) {
    (void)plan;
    if (index == 0)
        api_write_index(render);
    else
        render_list_page(render, index - 1);
}

const PageKind crate_list_kind = {"the list of crates", plan_list, render_list};
