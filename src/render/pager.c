#include "render/pager.h"

#include "base/text.h"

enum {
    NEAR_PAGES = 6 /* linked on each side, beside the first and the last */
};

const char *paged_address(Arena *arena, const char *first, size_t page) {
    return page ? arena_printf(arena, "%spage/%zu/", first, page + 1) : first;
}

const char *paged_title(Arena *arena, const char *title, size_t page) {
    return page ? arena_printf(arena, "%s, page %zu", title, page + 1) : title;
}

void view_pager(View *view, const char *first, size_t page, size_t count,
                const char *const *labels) {
    if (count < 2)
        return;
    view_flag(view, "PAGED", true);
    size_t near_start = page - MIN(page, NEAR_PAGES);
    for (size_t target = 0, previous = 0; target < count;) {
        View *link = view_row(view, "PAGES");
        view_text(link, "PAGE_HREF", paged_address(view->arena, first, target));
        view_text(link, "PAGE_LABEL",
                  labels ? labels[target] : text_grouped(view->arena, target + 1));
        view_flag(link, "PAGE_IS_CURRENT", target == page);
        view_flag(link, "PAGE_AFTER_GAP", target > previous + 1);
        previous = target++;
        target = MAX(target, target > page + NEAR_PAGES ? count - 1 : near_start);
    }
}
