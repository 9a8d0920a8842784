#include "base/escape.h"
#include "base/text.h"
#include "model/article.h"
#include "render/shared.h"

Navigation navigation_of(const Site *site, Arena *arena) {
    static const char *const matrix_sides[] = {"cuda/", "python/", "platform/", NULL};
    Navigation navigation = {0};
    if (site->matrix) {
        VEC_PUSH(arena, &navigation, (NavItem){"find/", "Find a build"});
        VEC_PUSH(arena, &navigation, (NavItem){"torch/", "Matrix", matrix_sides});
        VEC_PUSH(arena, &navigation, (NavItem){"gpu/", "GPUs"});
    }
    if (site->companions)
        VEC_PUSH(arena, &navigation, (NavItem){"wheels/", "Packages"});
    if (site->registry)
        VEC_PUSH(arena, &navigation, (NavItem){"crates/", "Crates"});
    VEC_PUSH(arena, &navigation, (NavItem){"changes/", "Changes"});
    for (size_t i = 0; site->articles && i < site->articles->len; i++) {
        const Article *article = &site->articles->items[i];
        if (article->nav_label)
            VEC_PUSH(arena, &navigation,
                     (NavItem){url_encode_path(arena, article->address), article->nav_label,
                               .article = true});
    }
    return navigation;
}

/* The value of aria-current. */
static const char *current(const NavItem *item, const char *address) {
    if (text_equal(address, item->address))
        return "page";
    bool inside = !item->article && text_starts(address, item->address);
    for (const char *const *section = item->sections; section && *section; section++)
        inside = inside || text_starts(address, *section);
    return inside ? "true" : NULL;
}

void navigation_view(const Navigation *navigation, const char *address, View *view) {
    for (size_t i = 0; i < navigation->len; i++) {
        View *row = view_row(view, "NAV");
        view_text(row, "NAV_ADDRESS", navigation->items[i].address);
        view_text(row, "NAV_LABEL", navigation->items[i].label);
        view_text(row, "NAV_CURRENT", current(&navigation->items[i], address));
    }
}
