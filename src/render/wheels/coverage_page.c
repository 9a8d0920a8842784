#include "base/text.h"
#include "render/pager.h"
#include "render/wheels/grid.h"
#include "render/wheels/pages.h"
#include "render/wheels/summary.h"

enum {
    MOST_NAMED = 8 /* of the values on one axis that the lists are silent on */
};

static const char *sheet_label(Arena *arena, const Sheet *sheet) {
    const char *newest = sheet->rows.items[0]->combo.torch;
    const char *oldest = sheet->rows.items[sheet->rows.len - 1]->combo.torch;
    return text_equal(newest, oldest) ? arena_printf(arena, "torch %s", newest)
                                      : arena_printf(arena, "torch %s to %s", newest, oldest);
}

/* The last values come first: a reader cares most that a new torch or Python is not covered. */
static const char *silence_on(const Survey *survey, Axis axis, Arena *arena) {
    Strings silent = survey_silent_values(survey, axis, arena);
    size_t named = silent.len > MOST_NAMED + 1 ? MOST_NAMED : silent.len;
    Strings names = {0};
    for (size_t i = 1; i <= named; i++) {
        const char *id = silent.items[silent.len - i];
        bool bare = (axis == AXIS_TORCH || axis == AXIS_PYTHON);
        VEC_PUSH(arena, &names, bare ? id : axis_name(arena, axis, id));
    }
    if (named < silent.len)
        VEC_PUSH(arena, &names, arena_printf(arena, "%zu more", silent.len - named));
    return text_list(arena, names.items, names.len, "and");
}

static const char *wheel_count(Arena *arena, size_t count) {
    return count ? text_count(arena, count, "wheel") : NULL;
}

/* Worked out once, for all of a package's pages. */
typedef struct {
    const char *silence[AXIS_COUNT];
    size_t without_torch;
    size_t without_channel;
    size_t withheld;
} Caveats;

static Caveats caveats_of(const Survey *survey, Arena *arena) {
    Caveats caveats = {0};
    for (Axis axis = 0; axis < AXIS_COUNT && survey->covered; axis++)
        caveats.silence[axis] = silence_on(survey, axis, arena);
    for (size_t i = 0; i < survey->package->wheels.len; i++) {
        const CompanionWheel *entry = &survey->package->wheels.items[i];
        unsigned doubts = companion_wheel_is_offered(entry) ? companion_wheel_doubts(entry) : 0;
        caveats.withheld += !companion_wheel_is_offered(entry);
        caveats.without_torch += (doubts & DOUBT_TORCH) != 0;
        caveats.without_channel += (doubts & DOUBT_CHANNEL) != 0;
    }
    return caveats;
}

static void set_caveats(View *view, const Caveats *caveats) {
    static const char *const names[] = {"SILENT_TORCH", "SILENT_CHANNELS", "SILENT_PYTHONS",
                                        "SILENT_PLATFORMS"};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        view_text(view, names[axis], caveats->silence[axis]);
    view_text(view, "WITHOUT_TORCH", wheel_count(view->arena, caveats->without_torch));
    view_text(view, "WITHOUT_CHANNEL", wheel_count(view->arena, caveats->without_channel));
    view_text(view, "WITHHELD", wheel_count(view->arena, caveats->withheld));
}

void wheels_render_coverage(Render *render, const Survey *survey) {
    Arena *arena = render->arena;
    const char *name = survey->package->name;
    const char *base = arena_printf(arena, "wheels/%s/", name);
    const char *title = arena_printf(arena, "%s wheels for each torch build", name);
    const char *description = arena_printf(
        arena, "For which torch, CUDA, Python and platform %s has a wheel, and which are missing.",
        name);
    Sheets sheets = sheets_of(survey, arena);
    Strings labels = {0};
    for (size_t i = 0; i < sheets.len; i++)
        VEC_PUSH(arena, &labels, sheet_label(arena, &sheets.items[i]));

    Caveats caveats = caveats_of(survey, arena);
    Arena page_arena = {0};
    for (size_t i = 0; i < MAX(sheets.len, (size_t)1); i++) {
        View *view = view_new(&page_arena);
        wheels_view_summary(view, survey);
        set_caveats(view, &caveats);
        view_flag(view, "HAS_BUILDS", survey->matrix->builds.len > 0);
        view_flag(view, "HAS_UNKNOWN", survey->counts[COMPANION_UNKNOWN] > 0);
        view_pager(view, base, i, labels.len, labels.items);
        if (sheets.len)
            wheels_view_grid(view, survey, &sheets.items[i]);
        render_page(render,
                    &(Page){paged_address(arena, base, i), "wheels/package.html",
                            paged_title(arena, title, i), description},
                    view);
        arena_reset(&page_arena);
    }
    arena_free(&page_arena);
}
