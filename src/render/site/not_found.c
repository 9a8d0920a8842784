/* 404.html is shown at whatever address was missed, so it cannot link by depth like other pages. */
#include "base/builtin.h"
#include "render/shared.h"
#include "render/site/files.h"

static void task(Render *render, const void *shared, size_t index) {
    (void)shared, (void)index;
    const char *base_path = render->site->config.base_path;
    View *view = view_new(render->arena);
    view_text(view, "ROOT", base_path ? base_path : "/");
    view_text(view, "SCRIPT_HTML", builtin_find("static/inline/not-found.js")->text);
    navigation_view(&render->shared->navigation, "404.html", view);
    render_template(render, "404.html", "site/404.html", view);
}

const PageKind not_found_kind = {"the 404 page", plan_once, task};
