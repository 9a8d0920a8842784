/* The matrix from the side of one torch release, channel, Python or platform. */
#include "base/text.h"
#include "model/facts/facts.h"
#include "render/matrix/pages.h"
#include "render/matrix/parts.h"
#include "render/matrix/table.h"
#include "render/matrix/wording.h"

enum {
    NEIGHBOURS_SHOWN = 15,
    /* Past this many channels, most belong to another decade, and naming them helps nobody. */
    MAX_CHANNELS_CHECKED = 12,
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

static bool has_channel(const AxisValue *release, uint32_t channel) {
    for (size_t i = 0; i < release->builds.len; i++)
        if (release->builds.items[i]->at[AXIS_CHANNEL] == channel)
            return true;
    return false;
}

/* Whether each build of the release is a plain "no" on this channel. */
static bool channel_is_denied(const Matrix *matrix, const AxisValue *release, uint32_t channel) {
    for (size_t i = 0; i < release->builds.len; i++) {
        uint32_t at[AXIS_COUNT];
        memcpy(at, release->builds.items[i]->at, sizeof at);
        at[AXIS_CHANNEL] = channel;
        if (matrix_state_at(matrix, at) != STATE_NO)
            return false;
    }
    return true;
}

/* A channel without a build has no rows, so it is named instead. */
static void view_absent_channels(View *view, Side side) {
    const Matrix *matrix = side.catalogue->matrix;
    const AxisValues *channels = &matrix->axes[AXIS_CHANNEL];
    if (channels->len > MAX_CHANNELS_CHECKED)
        return;
    Strings denied = {0};
    Strings unknown = {0};
    for (uint32_t i = 0; i < channels->len; i++) {
        if (has_channel(side.value, i))
            continue;
        Strings *list = channel_is_denied(matrix, side.value, i) ? &denied : &unknown;
        VEC_PUSH(view->arena, list, channels->items[i].id);
    }
    view_text(view, "DENIED_CHANNELS", wording_values(view->arena, AXIS_CHANNEL, denied));
    view_text(view, "UNKNOWN_CHANNELS", wording_values(view->arena, AXIS_CHANNEL, unknown));
}

static void view_release(View *view, Side side) {
    if (side.index > 0)
        view_text(view, "PREVIOUS", side.value[-1].id);
    view_text(view, "CHANGE", side.catalogue->changes[side.index]);
    view_absent_channels(view, side);
}

static void view_span(View *view, Side side) {
    const AxisValue *value = side.value;
    view_text(view, "FIRST_TORCH", value->builds.items[0]->combo.torch);
    view_text(view, "LAST_TORCH", value->builds.items[value->builds.len - 1]->combo.torch);
    if (side.axis != AXIS_PYTHON)
        return;
    const Site *site = side.catalogue->site;
    view_text(view, "END_OF_LIFE",
              time_day_text(view->arena, facts_python_end_of_life(site->facts, value->id)));
}

static void render_sheet(Render *render, Side side, Sheets sheets, size_t number) {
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
    view_pager(view, address, number, sheets.len);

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
    for (size_t i = 0; i < sheets.len; i++)
        render_sheet(render, side, sheets, i);
}
