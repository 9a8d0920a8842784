#include "base/text.h"
#include "render/wheels/grid.h"
#include "render/wheels/pager.h"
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

static void set_caveats(View *view, const Survey *survey) {
    static const char *const names[] = {"SILENT_TORCH", "SILENT_CHANNELS", "SILENT_PYTHONS",
                                        "SILENT_PLATFORMS"};
    Arena *arena = view->arena;
    view_flag(view, "HAS_UNKNOWN", survey->counts[COMPANION_UNKNOWN] > 0);
    for (Axis axis = 0; axis < AXIS_COUNT && survey->covered; axis++)
        view_text(view, names[axis], silence_on(survey, axis, arena));

    size_t without_torch = 0;
    size_t without_channel = 0;
    size_t withheld = 0;
    for (size_t i = 0; i < survey->package->wheels.len; i++) {
        const CompanionWheel *entry = &survey->package->wheels.items[i];
        unsigned doubts = companion_wheel_is_offered(entry) ? companion_wheel_doubts(entry) : 0;
        withheld += !companion_wheel_is_offered(entry);
        without_torch += (doubts & DOUBT_TORCH) != 0;
        without_channel += (doubts & DOUBT_CHANNEL) != 0;
    }
    view_text(view, "WITHOUT_TORCH", wheel_count(arena, without_torch));
    view_text(view, "WITHOUT_CHANNEL", wheel_count(arena, without_channel));
    view_text(view, "WITHHELD", wheel_count(arena, withheld));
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

    View *common = view_new(arena);
    wheels_view_summary(common, survey);
    set_caveats(common, survey);
    view_flag(common, "HAS_BUILDS", survey->matrix->builds.len > 0);
    Arena page_arena = {0};
    for (size_t i = 0; i < MAX(sheets.len, (size_t)1); i++) {
        View *view = view_new(&page_arena);
        view->parent = common;
        wheels_view_pager(view, base, &labels, i);
        if (sheets.len)
            wheels_view_grid(view, survey, &sheets.items[i]);
        render_page(render,
                    &(Page){wheels_page_address(arena, base, i), "wheels/package.html",
                            wheels_page_title(arena, title, i), description},
                    view);
        arena_reset(&page_arena);
    }
    arena_free(&page_arena);
}
