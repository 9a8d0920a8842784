/* The whole matrix, and the development builds in the same form. */
#include "base/text.h"
#include "render/matrix/pages.h"
#include "render/matrix/parts.h"
#include "render/matrix/table.h"
#include "render/pager.h"

static const Shape WHOLE = {AXIS_TORCH, AXIS_CHANNEL, AXIS_PLATFORM, AXIS_PYTHON, false};

static void render_sheet(Render *render, const Catalogue *catalogue, Sheets sheets,
                         const char *const *labels, size_t number) {
    const Matrix *matrix = catalogue->matrix;
    bool development = catalogue->development;
    const char *address = development ? DEVELOPMENT_ADDRESS : "torch/";
    Arena arena = {0};
    View *view = view_new(&arena);
    const char *builds = text_count(&arena, matrix->builds.len, "build");
    view_text(view, "BUILDS", matrix->builds.len ? builds : NULL);
    view_text(
        view, "RELEASES",
        text_count(&arena, matrix->axes[AXIS_TORCH].len, development ? "version" : "release"));
    view_sheet(view, catalogue, WHOLE, sheets.items[number], NULL);
    view_pager(view, address, number, sheets.len, labels);
    view_coverage(view, matrix);
    if (!development)
        view_set_apart(view, matrix);

    Page page = {
        paged_address(&arena, address, number),
        "matrix/whole.html",
        paged_title(&arena, development ? "Development builds of torch" : "Every torch build",
                    number),
        arena_printf(&arena, "%s of PyTorch%s by version, CUDA, Python and platform.", builds,
                     development ? " nightlies and pre-releases" : ""),
    };
    render_page(render, &page, view);
    arena_free(&arena);
}

void render_whole_matrix(Render *render, const Catalogue *catalogue) {
    const Builds *all = &catalogue->matrix->builds;
    const Build **builds = ARENA_ARRAY(render->arena, const Build *, all->len);
    for (size_t i = 0; i < all->len; i++)
        builds[i] = &all->items[i];
    Sheets sheets = layout_sheets(render->arena, catalogue, WHOLE, builds, all->len);
    const char *const *labels = sheet_labels(render->arena, WHOLE, sheets);
    for (size_t i = 0; i < sheets.len; i++)
        render_sheet(render, catalogue, sheets, labels, i);
}
