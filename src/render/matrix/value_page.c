/* The matrix from the side of one torch release, channel, Python or platform. */
#include "base/text.h"
#include "model/facts/facts.h"
#include "model/matrix/coverage.h"
#include "render/matrix/pages.h"
#include "render/matrix/parts.h"
#include "render/matrix/table.h"
#include "render/matrix/wording.h"
#include "render/pager.h"

enum {
    NEIGHBOURS_SHOWN = 15,
    MAX_EXPECTED_CHANNELS = 20,
    RELEASES_JUST_BEFORE = 3,
};

static const Shape SHAPES[AXIS_COUNT] = {
    {AXIS_CHANNEL, AXIS_PLATFORM, AXIS_TORCH, AXIS_PYTHON, true},
    {AXIS_TORCH, AXIS_PLATFORM, AXIS_CHANNEL, AXIS_PYTHON, true},
    {AXIS_TORCH, AXIS_CHANNEL, AXIS_PYTHON, AXIS_PLATFORM, true},
    {AXIS_TORCH, AXIS_CHANNEL, AXIS_PLATFORM, AXIS_PYTHON, true},
};

typedef struct {
    const Catalogue *catalogue;
    Axis axis;
    uint32_t index;
    const AxisValue *value;
} Side;

static void view_neighbours(View *view, Side side) {
    const Matrix *matrix = side.catalogue->matrix;
    size_t total = matrix->axes[side.axis].len;
    size_t count = MIN(total, NEIGHBOURS_SHOWN);
    size_t first = MIN(side.index - MIN(side.index, count / 2), total - count);
    uint32_t indexes[NEIGHBOURS_SHOWN];
    for (size_t i = 0; i < count; i++)
        indexes[i] = (uint32_t)(first + i);
    display_sort(matrix, side.axis, indexes, count);
    for (size_t i = 0; i < count; i++) {
        View *neighbour = view_row(view, "NEIGHBOURS");
        view_value(neighbour, side.catalogue, side.axis, indexes[i]);
        view_flag(neighbour, "IS_CURRENT", indexes[i] == side.index);
    }
    view_flag(view, "MORE_NEIGHBOURS", count < total);
}

/* Whether the page's value has a build with `index` on another axis: no only if each of its builds
 * is a plain "no" there. */
static State state_beside(Side side, Axis axis, uint32_t index) {
    const AxisValue *value = side.value;
    for (size_t i = 0; i < value->builds.len; i++)
        if (value->builds.items[i]->at[axis] == index)
            return STATE_YES;
    for (size_t i = 0; i < value->builds.len; i++) {
        uint32_t at[AXIS_COUNT];
        memcpy(at, value->builds.items[i]->at, sizeof at);
        at[axis] = index;
        if (matrix_state_at(side.catalogue->matrix, at) != STATE_NO)
            return STATE_UNKNOWN;
    }
    return STATE_NO;
}

/* A value without a build has no rows, so those that a reader may look for are named instead. */
static void view_absent(View *view, Side side, Axis axis, const ValueSet *expected) {
    Strings lists[STATE_YES + 1] = {0};
    for (size_t i = 0; i < expected->len; i++) {
        Strings *list = &lists[state_beside(side, axis, expected->items[i])];
        VEC_PUSH(view->arena, list,
                 side.catalogue->matrix->axes[axis].items[expected->items[i]].id);
    }
    axis_sort_unique(axis, &lists[STATE_NO]);
    axis_sort_unique(axis, &lists[STATE_UNKNOWN]);
    view_text(view, "NOT_BUILT_FOR",
              wording_some_values(view->arena, side.catalogue->matrix, axis, lists[STATE_NO]));
    view_text(view, "UNKNOWN_FOR",
              wording_some_values(view->arena, side.catalogue->matrix, axis, lists[STATE_UNKNOWN]));
}

/* Every channel if there are few, and otherwise those of the releases just before. */
static ValueSet expected_channels(Side side) {
    size_t count = side.catalogue->matrix->axes[AXIS_CHANNEL].len;
    ValueSet channels = {0};
    for (uint32_t i = 0; count <= MAX_EXPECTED_CHANNELS && i < count; i++)
        value_set_add(&channels, i);
    for (const AxisValue *release = side.value - MIN(side.index, RELEASES_JUST_BEFORE);
         release < side.value; release++)
        for (size_t i = 0; i < release->builds.len && channels.len < MAX_EXPECTED_CHANNELS; i++)
            value_set_add(&channels, release->builds.items[i]->at[AXIS_CHANNEL]);
    return channels;
}

/* The releases since the value's first, unless it is so old that their list would say nothing. */
static ValueSet expected_releases(Side side) {
    size_t count = side.catalogue->matrix->axes[AXIS_TORCH].len;
    uint32_t first = side.value->builds.items[0]->at[AXIS_TORCH];
    ValueSet releases = {0};
    for (uint32_t i = first; count - first <= VALUE_SET_SIZE && i < count; i++)
        value_set_add(&releases, i);
    return releases;
}

static void view_release(View *view, Side side) {
    if (side.index > 0)
        view_text(view, "PREVIOUS", side.value[-1].id);
    view_text(view, "CHANGE", side.catalogue->changes[side.index]);
    ValueSet channels = expected_channels(side);
    view_absent(view, side, AXIS_CHANNEL, &channels);
}

static void view_span(View *view, Side side) {
    const AxisValue *value = side.value;
    view_text(view, "FIRST_TORCH", value->builds.items[0]->combo.torch);
    view_text(view, "LAST_TORCH", value->builds.items[value->builds.len - 1]->combo.torch);
    ValueSet releases = expected_releases(side);
    view_absent(view, side, AXIS_TORCH, &releases);
    if (side.axis != AXIS_PYTHON)
        return;
    const Site *site = side.catalogue->site;
    view_text(view, "END_OF_LIFE",
              time_day_text(view->arena, facts_python_end_of_life(site->facts, value->id)));
}

static void render_sheet(Render *render, Side side, Sheets sheets, const char *const *labels,
                         size_t number) {
    static const char *const parents[AXIS_COUNT] = {"Every torch build", "CUDA versions",
                                                    "Python versions", "Platforms"};
    Arena arena = {0};
    View *view = view_new(&arena);
    const char *name = side.value->name;
    const char *address = value_address(&arena, side.axis, side.value->id);
    const char *builds = text_count(&arena, side.value->builds.len, "build");
    bool is_release = side.axis == AXIS_TORCH;
    view_value(view, side.catalogue, side.axis, side.index);
    view_text(view, "PARENT", parents[side.axis]);
    view_text(view, "BUILD_COUNT", text_grouped(&arena, side.value->builds.len));
    view_neighbours(view, side);
    if (number == 0)
        (is_release ? view_release : view_span)(view, side);
    view_sheet(view, side.catalogue, SHAPES[side.axis], sheets.items[number],
               is_release && side.index > 0 ? side.value - 1 : NULL);
    view_pager(view, address, number, sheets.len, labels);

    Page page = {
        paged_address(&arena, address, number),
        "matrix/value.html",
        paged_title(&arena, is_release ? name : arena_printf(&arena, "torch for %s", name), number),
        arena_printf(&arena, "%s: %s of PyTorch, what is missing, and the pip command for each.",
                     name, builds),
    };
    render_page(render, &page, view);
    arena_free(&arena);
}

void render_value_pages(Render *render, const Catalogue *catalogue, Axis axis, uint32_t index) {
    Side side = {catalogue, axis, index, &catalogue->matrix->axes[axis].items[index]};
    size_t count = side.value->builds.len;
    const Build **builds = (const Build **)arena_copy(
        render->arena, (const void *)side.value->builds.items, count * sizeof(const Build *));
    Sheets sheets = layout_sheets(render->arena, catalogue, SHAPES[axis], builds, count);
    const char *const *labels = sheet_labels(render->arena, SHAPES[axis], sheets);
    for (size_t i = 0; i < sheets.len; i++)
        render_sheet(render, side, sheets, labels, i);
}
