#include "base/text.h"
#include "render/pager.h"
#include "render/wheels/pages.h"
#include "render/wheels/summary.h"

enum {
    PACKAGES_PER_PAGE = 500
};

void wheels_render_list(Render *render, const Survey *surveys, size_t count) {
    Arena *arena = render->arena;
    Strings labels = {0};
    for (size_t first = 0; first < count; first += PACKAGES_PER_PAGE)
        VEC_PUSH(arena, &labels, arena_printf(arena, "From %s", surveys[first].package->name));
    for (size_t page = 0; page < labels.len; page++) {
        View *view = view_new(arena);
        view_text(view, "PACKAGE_COUNT", text_count(arena, count, "package"));
        view_pager(view, "wheels/", page, labels.len, labels.items);
        for (size_t i = page * PACKAGES_PER_PAGE; i < MIN(count, (page + 1) * PACKAGES_PER_PAGE);
             i++)
            wheels_view_summary(view_row(view, "PACKAGES"), &surveys[i]);
        render_page(render,
                    &(Page){.address = paged_address(arena, "wheels/", page),
                            .template = "wheels/list.html",
                            .title = paged_title(arena, "Packages", page),
                            .description = "Which torch builds each package has a wheel for."},
                    view);
    }
}
