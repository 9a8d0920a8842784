#include "render/matrix/table.h"

#include "base/text.h"
#include "render/matrix/parts.h"
#include "render/matrix/wording.h"

enum {
    DENSE_FROM_COLUMNS = 25,
    MAX_RANGE_LABEL = 24,
};

typedef struct {
    const Catalogue *catalogue;
    Shape shape;
    Frame frame;
    Shown *shown;
} Table;

static void view_heading(View *view, const Table *table, Axis axis, uint32_t index) {
    view_value(view, table->catalogue, axis, index);
    shown_add(table->shown, view->arena, table->catalogue, axis, index);
}

static void view_head(View *view, const Table *table) {
    const Frame *frame = &table->frame;
    for (size_t i = 0; i < frame->groups.len; i++) {
        View *group = view_row(view, "GROUPS");
        if (!table->shape.one_group)
            view_heading(group, table, table->shape.group, frame->groups.items[i]);
        view_text(
            group, "GROUP_ID",
            table->catalogue->matrix->axes[table->shape.group].items[frame->groups.items[i]].id);
        for (size_t j = 0; j < frame->columns.len; j++) {
            View *column = view_row(group, "COLUMNS");
            view_heading(column, table, table->shape.column, frame->columns.items[j]);
            view_flag(column, "STARTS_GROUP", j == 0);
        }
    }
    size_t width = frame->groups.len * frame->columns.len;
    view_int(view, "GROUP_WIDTH", (int64_t)frame->columns.len);
    view_int(view, "WIDTH", (int64_t)width);
    view_flag(view, "DENSE", width >= DENSE_FROM_COLUMNS);
}

static bool share_a_command(const Catalogue *catalogue, BuildRun builds) {
    for (size_t i = 1; i < builds.len; i++)
        if (!text_equal(catalogue_command(catalogue, builds.items[i]),
                        catalogue_command(catalogue, builds.items[0])))
            return false;
    return true;
}

/* A command for each run of columns that have the same one. */
static void view_row_commands(View *row, const Table *table, BuildRun builds) {
    const Catalogue *catalogue = table->catalogue;
    for (size_t start = 0, end = 0; start < builds.len; start = end) {
        const char *command = catalogue_command(catalogue, builds.items[start]);
        Strings columns = {0};
        for (; end < builds.len &&
               text_equal(catalogue_command(catalogue, builds.items[end]), command);
             end++)
            VEC_PUSH(row->arena, &columns, builds.items[end]->combo.on[table->shape.column]);
        View *entry = view_row(row, "ROW_COMMANDS");
        view_text(entry, "COMMAND", command);
        if (columns.len < builds.len)
            view_text(entry, "COMMAND_FOR",
                      wording_values(row->arena, table->shape.column, columns));
    }
}

static View *view_marks(View *band, const Table *table, uint32_t at[AXIS_COUNT]) {
    const Frame *frame = &table->frame;
    View *row = view_row(band, "ROWS");
    view_heading(row, table, table->shape.row, at[table->shape.row]);
    for (size_t i = 0; i < frame->groups.len; i++) {
        at[table->shape.group] = frame->groups.items[i];
        for (size_t j = 0; j < frame->columns.len; j++) {
            at[table->shape.column] = frame->columns.items[j];
            View *mark = view_row(row, "MARKS");
            view_mark(mark, table->catalogue, at, table->shown);
            view_flag(mark, "STARTS_GROUP", j == 0);
            view_flag(mark, "FOREIGN",
                      !catalogue_has_pair(table->catalogue, at[AXIS_CHANNEL], at[AXIS_PLATFORM]));
        }
    }
    return row;
}

/* Adds the rows below `before` that the band has no build for, but that its channel has had.
 * `*next` is the first filler row that is still to be considered. */
static size_t view_fillers(View *band, const Table *table, uint32_t at[AXIS_COUNT], size_t *next,
                           uint32_t before) {
    const ValueSet *fillers = &table->frame.filler_rows;
    size_t added = 0;
    for (; *next < fillers->len && fillers->items[*next] <= before; ++*next) {
        uint32_t platform = fillers->items[*next];
        if (platform == before || !catalogue_has_pair(table->catalogue, at[AXIS_CHANNEL], platform))
            continue;
        at[AXIS_PLATFORM] = platform;
        view_marks(band, table, at);
        added++;
    }
    return added;
}

static void view_band(View *band, const Table *table, BuildRun builds) {
    const Catalogue *catalogue = table->catalogue;
    Shape shape = table->shape;
    uint32_t at[AXIS_COUNT];
    memcpy(at, builds.items[0]->at, sizeof at);
    view_heading(band, table, shape.band, at[shape.band]);
    view_text(band, "NOTE", shape.one_group ? NULL : catalogue->changes[at[AXIS_TORCH]]);
    bool one_command = shape.row == AXIS_PLATFORM && share_a_command(catalogue, builds);
    view_flag(band, "ONE_COMMAND", one_command);
    if (one_command)
        view_text(band, "COMMAND", catalogue_command(catalogue, builds.items[0]));

    size_t rows = 0;
    size_t filler = 0;
    for (; builds.len > 0; rows++) {
        BuildRun own = run_take(&builds, shape.row);
        rows += view_fillers(band, table, at, &filler, own.items[0]->at[shape.row]);
        at[shape.row] = own.items[0]->at[shape.row];
        View *row = view_marks(band, table, at);
        if (shape.one_group && !one_command)
            view_row_commands(row, table, own);
    }
    rows += view_fillers(band, table, at, &filler, UINT32_MAX);
    view_int(band, "HEIGHT", (int64_t)rows + 1);
}

static const char *table_label(Arena *arena, const Table *table, BuildRun builds, size_t number) {
    const AxisValue *bands = table->catalogue->matrix->axes[table->shape.band].items;
    const char *first = bands[builds.items[0]->at[table->shape.band]].name;
    const char *last = bands[builds.items[builds.len - 1]->at[table->shape.band]].name;
    return first == last ? arena_printf(arena, "Table %zu: %s", number, first)
                         : arena_printf(arena, "Table %zu: %s to %s", number, first, last);
}

void view_sheet(View *view, const Catalogue *catalogue, Shape shape, Sheet sheet,
                const AxisValue *context) {
    Shown shown = {0};
    for (size_t i = 0; i < sheet.len; i++) {
        BuildRun builds = sheet.items[i];
        Table table = {catalogue, shape,
                       layout_frame(catalogue, shape, builds, sheet.len == 1 ? context : NULL),
                       &shown};
        View *part = view_row(view, "TABLES");
        view_text(part, "TABLE_LABEL", table_label(view->arena, &table, builds, i + 1));
        view_head(part, &table);
        while (builds.len > 0)
            view_band(view_row(part, "BANDS"), &table, run_take(&builds, shape.band));
    }
    view_text(view, "GROUP_KEY", axis_key(shape.group));
    view_text(view, "COLUMN_AXIS", shape.column == AXIS_PYTHON ? "Python" : NULL);
    view_flag(view, "ONE_GROUP", shape.one_group);
    view_flag(view, "DEVELOPMENT", catalogue->development);
    view_legend_and_filters(view, catalogue, &shown, ~0U);
}

const char *const *sheet_labels(Arena *arena, Shape shape, Sheets sheets) {
    if (shape.band != AXIS_TORCH || sheets.len < 2)
        return NULL;
    const char **labels = ARENA_ARRAY(arena, const char *, sheets.len);
    for (size_t i = 0; i < sheets.len; i++) {
        const Sheet *sheet = &sheets.items[i];
        BuildRun last_table = sheet->items[sheet->len - 1];
        const char *first = sheet->items[0].items[0]->combo.torch;
        const char *last = last_table.items[last_table.len - 1]->combo.torch;
        bool too_long = strlen(first) + strlen(last) > MAX_RANGE_LABEL;
        labels[i] =
            too_long || text_equal(first, last) ? first : arena_printf(arena, "%s–%s", first, last);
    }
    return labels;
}
