#include "render/wheels/pager.h"

enum {
    NEARBY_PAGES = 8 /* linked on each side, beside the first and the last */
};

const char *wheels_page_address(Arena *arena, const char *base, size_t index) {
    return index ? arena_printf(arena, "%spage/%zu/", base, index + 1) : base;
}

const char *wheels_page_title(Arena *arena, const char *title, size_t index) {
    return index ? arena_printf(arena, "%s, page %zu", title, index + 1) : title;
}

static void add_link(View *view, const char *base, const Strings *labels, size_t index,
                     bool current) {
    View *row = view_row(view, "PAGES");
    view_text(row, "HREF", wheels_page_address(view->arena, base, index));
    view_text(row, "LABEL", labels->items[index]);
    view_flag(row, "CURRENT", current);
}

void wheels_view_pager(View *view, const char *base, const Strings *labels, size_t current) {
    if (labels->len < 2)
        return;
    view_flag(view, "PAGED", true);
    size_t last = labels->len - 1;
    add_link(view, base, labels, 0, current == 0);
    for (size_t i = current > NEARBY_PAGES ? current - NEARBY_PAGES : 1;
         i < last && i <= current + NEARBY_PAGES; i++)
        add_link(view, base, labels, i, current == i);
    add_link(view, base, labels, last, current == last);
}
