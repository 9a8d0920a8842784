/* api/: a page that says which data files this site has. */
#include "render/site/files.h"

static void task(Render *render, const void *plan, size_t index) {
    (void)plan, (void)index;
    View *view = view_new(render->arena);
    view_flag(view, "HAS_MATRIX", render->site->matrix != NULL);
    view_flag(view, "HAS_COMPANIONS", render->site->companions != NULL);
    view_flag(view, "HAS_CRATES", render->site->registry != NULL);
    render_page(render,
                &(Page){"api/", "site/api.html", "JSON API",
                        "Everything on this site as JSON and CSV files, for scripts and CI."},
                view);
}

const PageKind api_kind = {"the API page", plan_once, task};
