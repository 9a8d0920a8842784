#include "render/kinds.h"

#include "render/matrix/json.h"
#include "render/matrix/pages.h"

/* The whole matrix and the development builds come first, since they take longest. */
enum {
    TASK_WHOLE,
    TASK_DEVELOPMENT,
    TASK_FIRST_VALUE,
};

static size_t plan_tables(const Site *site, Arena *arena, void **plan) {
    if (!site->matrix)
        return 0;
    *plan = (void *)catalogue_new(arena, site, site->matrix);
    size_t count = TASK_FIRST_VALUE;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        count += site->matrix->axes[axis].len;
    return count;
}

static void render_tables(Render *render, const void *plan, size_t index) {
    const Catalogue *catalogue = plan;
    const Matrix *matrix = catalogue->matrix;
    if (index == TASK_WHOLE) {
        render_whole_matrix(render, catalogue);
    } else if (index == TASK_DEVELOPMENT) {
        if (matrix->development && matrix->development->builds.len > 0)
            render_whole_matrix(render,
                                catalogue_new(render->arena, render->site, matrix->development));
    } else {
        /* Platforms are the fewest, so their pages are the largest. */
        Axis axis = AXIS_PLATFORM;
        for (index -= TASK_FIRST_VALUE; index >= matrix->axes[axis].len; axis--)
            index -= matrix->axes[axis].len;
        render_value_pages(render, catalogue, axis, (uint32_t)index);
    }
}

static size_t plan_data(const Site *site, Arena *arena, void **plan) {
    (void)arena, (void)plan;
    return site->matrix ? 1 : 0;
}

static void render_data(Render *render, const void *plan, size_t index) {
    (void)plan, (void)index;
    matrix_write_json(render->site->matrix, render->buf);
    render_file(render, "api/v1/matrix.json");
    matrix_write_csv(render->site->matrix, render->buf);
    render_file(render, "api/v1/matrix.csv");
}

static const PageKind table_kind = {"the matrix pages", plan_tables, render_tables};
static const PageKind data_kind = {"the matrix as JSON and CSV", plan_data, render_data};

const PageKind *const matrix_kinds[] = {&front_page_kind, &table_kind, &data_kind,
                                        &matrix_list_kind, NULL};
