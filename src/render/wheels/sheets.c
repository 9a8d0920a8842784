#include "render/wheels/sheets.h"

#include "render/wheels/pages.h"

enum {
    MOST_COLUMNS = 44, /* about what a wide screen shows */
    MARK_BYTES = 300,  /* of a mark's markup, without the names in it */
    ROW_BYTES = 900,
};

static int compare_on(const void *left, const void *right, Axis first, Axis second) {
    const Build *a = *(const Build *const *)left;
    const Build *b = *(const Build *const *)right;
    int order = COMPARE(a->at[first], b->at[first]);
    return order ? order : COMPARE(a->at[second], b->at[second]);
}

static int compare_columns(const void *a, const void *b) {
    return compare_on(a, b, AXIS_PLATFORM, AXIS_PYTHON);
}

static SheetBuilds covered_builds(const Survey *survey, Arena *arena) {
    SheetBuilds covered = {0};
    const AxisValues *torches = &survey->matrix->axes[AXIS_TORCH];
    for (size_t i = torches->len; i-- > 0;) {
        for (size_t j = 0; j < torches->items[i].builds.len; j++) {
            const Build *build = torches->items[i].builds.items[j];
            if (survey_entry(survey, build)->verdict != COMPANION_UNKNOWN)
                VEC_PUSH(arena, &covered, build);
        }
    }
    return covered;
}

/* An upper bound. A mark names its build and package in its data, its link and its tip. */
static size_t mark_bytes(const Survey *survey) {
    size_t names = strlen(survey->package->name);
    for (size_t axis = 0; axis < AXIS_COUNT; axis++) {
        size_t longest = 0;
        for (size_t i = 0; i < survey->matrix->axes[axis].len; i++)
            longest = MAX(longest, strlen(survey->matrix->axes[axis].items[i].id));
        names += 3 * longest;
    }
    size_t longest = 0;
    for (size_t i = 0; i < survey->package->wheels.len; i++)
        longest =
            MAX(longest, strlen(survey->package->wheels.items[i].wheel->name.version.public_text));
    return MARK_BYTES + names + longest;
}

static bool has_column(const Sheet *sheet, const Build *build) {
    for (size_t i = 0; i < sheet->columns.len; i++)
        if (compare_columns(&sheet->columns.items[i], &build) == 0)
            return true;
    return false;
}

/* Takes as many of the builds as fit, and at least one. Returns how many. */
static size_t fill(Sheet *sheet, Arena *arena, const Build *const *builds, size_t count,
                   size_t mark) {
    *sheet = (Sheet){0};
    for (size_t i = 0; i < count; i++) {
        bool new_row = i == 0 || compare_on(&builds[i - 1], &builds[i], AXIS_TORCH, AXIS_CHANNEL);
        bool new_column = !has_column(sheet, builds[i]);
        size_t columns = sheet->columns.len + new_column;
        size_t bytes = (sheet->rows.len + new_row) * (ROW_BYTES + columns * mark);
        if (i > 0 && (columns > MOST_COLUMNS || bytes > WHEELS_PAGE_BYTES))
            return i;
        if (new_row)
            VEC_PUSH(arena, &sheet->rows, builds[i]);
        if (new_column)
            VEC_PUSH(arena, &sheet->columns, builds[i]);
    }
    return count;
}

Sheets sheets_of(const Survey *survey, Arena *arena) {
    SheetBuilds covered = covered_builds(survey, arena);
    size_t mark = mark_bytes(survey);
    Sheets sheets = {0};
    for (size_t done = 0; done < covered.len;) {
        const Build *const *rest = covered.items + done;
        Sheet sheet;
        size_t taken = fill(&sheet, arena, rest, covered.len - done, mark);
        size_t whole = taken;
        while (done + taken < covered.len && whole > 0 &&
               rest[whole - 1]->at[AXIS_TORCH] == rest[taken]->at[AXIS_TORCH])
            whole--;
        if (whole > 0 && whole < taken)
            taken = fill(&sheet, arena, rest, whole, mark);
        VEC_SORT(&sheet.columns, compare_columns);
        VEC_PUSH(arena, &sheets, sheet);
        done += taken;
    }
    return sheets;
}
