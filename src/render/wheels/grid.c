#include "render/wheels/grid.h"

#include "base/text.h"

static const char *name_on(const Survey *survey, const Build *build, Axis axis) {
    return survey->matrix->axes[axis].items[build->at[axis]].name;
}

static bool starts_platform(const Sheet *sheet, size_t column) {
    const Build *const *columns = sheet->columns.items;
    return column == 0 ||
           columns[column - 1]->at[AXIS_PLATFORM] != columns[column]->at[AXIS_PLATFORM];
}

static void add_columns(View *view, const Survey *survey, const Sheet *sheet) {
    for (size_t i = 0; i < sheet->columns.len; i++) {
        const Build *column = sheet->columns.items[i];
        View *python = view_row(view, "PYTHONS");
        view_text(python, "PYTHON", column->combo.python);
        view_flag(python, "EDGE", starts_platform(sheet, i));
        if (!starts_platform(sheet, i))
            continue;
        size_t span = 1;
        while (i + span < sheet->columns.len && !starts_platform(sheet, i + span))
            span++;
        View *platform = view_row(view, "PLATFORMS");
        view_text(platform, "NAME", name_on(survey, column, AXIS_PLATFORM));
        view_int(platform, "SPAN", (int64_t)span);
    }
}

static void set_verdict(View *mark, const SurveyEntry *entry) {
    view_text(mark, "COVERAGE", companion_verdict_text(entry->verdict));
    if (!entry->best.wheel)
        return;
    view_text(mark, "VERSION", entry->best.wheel->name.version.public_text);
    view_text(mark, "GLIBC", entry->best.wheel->support.glibc);
}

/* Returns the entry of the build where the row meets the column, or NULL if there is none. */
static const SurveyEntry *add_mark(View *mark, const Survey *survey, const Build *row,
                                   const Build *column) {
    const uint32_t at[AXIS_COUNT] = {row->at[AXIS_TORCH], row->at[AXIS_CHANNEL],
                                     column->at[AXIS_PYTHON], column->at[AXIS_PLATFORM]};
    const Build *build = matrix_find_at(survey->matrix, at);
    State state = build ? STATE_YES : matrix_state_at(survey->matrix, at);
    view_text(mark, "PYTHON", column->combo.python);
    view_text(mark, "PLATFORM", column->combo.platform);
    view_text(mark, "STATE", state_text(state));
    if (build) {
        set_verdict(mark, survey_entry(survey, build));
        return survey_entry(survey, build);
    }
    view_text(mark, "COVERAGE", state == STATE_NO ? "impossible" : "unknown");
    return NULL;
}

static bool is_better(const SurveyEntry *a, const SurveyEntry *b) {
    if (a->verdict != b->verdict)
        return a->verdict < b->verdict;
    return pep440_compare_public(&a->best.wheel->name.version, &b->best.wheel->name.version) > 0;
}

static void add_row(View *release, const Survey *survey, const Sheet *sheet, const Build *build,
                    bool first) {
    View *row = view_row(release, "ROWS");
    view_flag(row, "FIRST", first);
    view_text(row, "CHANNEL", build->combo.channel);
    view_text(row, "CHANNEL_NAME", name_on(survey, build, AXIS_CHANNEL));
    const SurveyEntry *best = NULL;
    for (size_t i = 0; i < sheet->columns.len; i++) {
        View *mark = view_row(row, "MARKS");
        view_flag(mark, "EDGE", starts_platform(sheet, i));
        const SurveyEntry *entry = add_mark(mark, survey, build, sheet->columns.items[i]);
        if (entry && entry->best.wheel && (!best || is_better(entry, best)))
            best = entry;
    }
    view_text(row, "NEWEST", best ? best->best.wheel->name.version.public_text : NULL);
    view_flag(row, "UNSURE", best && best->verdict != COMPANION_BUILT);
}

void wheels_view_grid(View *view, const Survey *survey, const Sheet *sheet) {
    add_columns(view, survey, sheet);
    const Build *const *rows = sheet->rows.items;
    for (size_t start = 0, end = 0; start < sheet->rows.len; start = end) {
        while (end < sheet->rows.len && rows[end]->at[AXIS_TORCH] == rows[start]->at[AXIS_TORCH])
            end++;
        View *release = view_row(view, "RELEASES");
        view_text(release, "TORCH", rows[start]->combo.torch);
        view_int(release, "SPAN", (int64_t)(end - start));
        for (size_t i = start; i < end; i++)
            add_row(release, survey, sheet, rows[i], i == start);
    }
}
