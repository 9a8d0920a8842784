#include "render/site/files.h"

/* The sitemap protocol's limit. Past it, sitemap.xml lists other sitemaps. */
enum {
    ADDRESSES_PER_SITEMAP = 50000
};

static void write_part(Render *render, const char *path, Strings addresses, size_t first) {
    View *view = view_new(render->arena);
    for (size_t i = first; i < MIN(addresses.len, first + ADDRESSES_PER_SITEMAP); i++)
        view_text(view_row(view, "PAGES"), "ADDRESS", addresses.items[i]);
    render_template(render, path, "site/sitemap.xml", view);
}

void render_sitemap(Render *render, Strings addresses) {
    if (!render->site->config.base_url)
        return;
    if (addresses.len <= ADDRESSES_PER_SITEMAP) {
        write_part(render, "sitemap.xml", addresses, 0);
        return;
    }
    View *index = view_new(render->arena);
    for (size_t first = 0; first < addresses.len; first += ADDRESSES_PER_SITEMAP) {
        const char *path =
            arena_printf(render->arena, "sitemap-%zu.xml", first / ADDRESSES_PER_SITEMAP + 1);
        write_part(render, path, addresses, first);
        view_text(view_row(index, "SITEMAPS"), "ADDRESS", path);
    }
    render_template(render, "sitemap.xml", "site/sitemap-index.xml", index);
}
