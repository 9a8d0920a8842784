#include "render/crates/context.h"

#include <limits.h>

#include "base/text.h"

size_t html_weight(const char *text) {
    static const unsigned char extra[UCHAR_MAX + 1] = {
        ['&'] = 4, ['<'] = 3, ['>'] = 3, ['"'] = 5, ['\''] = 4};
    size_t weight = 0;
    for (; text && *text; text++)
        weight += 1U + extra[(unsigned char)*text];
    return weight;
}

const char *number_text(Arena *arena, size_t number) {
    char *digits = arena_raw(arena, TEXT_INT_SIZE);
    text_format_int(digits, (int64_t)number);
    return digits;
}

const char *take_text(Render *render) {
    const char *text = arena_strndup(render->arena, render->buf->data, render->buf->len);
    render->buf->len = 0;
    return text;
}

void view_release(View *view, Arena *arena, CrateRelease link) {
    const Release *release = link.release;
    view_text(view, "RELEASE", release ? release->version : NULL);
    if (!release)
        return;
    view_text(view, "RELEASE_HREF", release_href(arena, link.crate, release));
    view_text(view, "ANCHOR", release_anchor(arena, release));
}

void view_page_links(View *view, size_t number, size_t count, const char *previous,
                     const char *next) {
    if (count < 2)
        return;
    view_int(view, "PAGE_NUMBER", (int64_t)number);
    view_int(view, "PAGE_COUNT", (int64_t)count);
    view_text(view, "PREVIOUS_PAGE", previous);
    view_text(view, "NEXT_PAGE", next);
}

static const char *numbered(Arena *arena, const char *folder, size_t number) {
    if (number == 1)
        return concat(arena, folder, "/", NULL);
    return concat(arena, folder, "-", number_text(arena, number), "/", NULL);
}

const char *sub_page_href(const CrateContext *context, const char *folder, size_t number) {
    Arena *arena = context->arena;
    /* The first page of releases is the crate's own. */
    if (number == 1 && text_equal(folder, "releases"))
        return crate_href(arena, context->crate);
    return concat(arena, crate_href(arena, context->crate), numbered(arena, folder, number), NULL);
}

void sub_page_render(const CrateContext *context, SubPage page, View *view) {
    Arena *arena = context->arena;
    const Crate *crate = context->crate;
    const char *title = concat(arena, crate->name, ": ", page.heading, NULL);
    view_text(view, "CRATE", crate->name);
    view_text(view, "CRATE_HREF", crate_href(arena, crate));
    view_text(view, "HEADING", page.heading);
    if (page.number > 1)
        title = arena_printf(arena, "%s, page %zu", title, page.number);
    view_page_links(view, page.number, page.count,
                    page.number > 1 ? sub_page_href(context, page.folder, page.number - 1) : NULL,
                    page.number < page.count ? sub_page_href(context, page.folder, page.number + 1)
                                             : NULL);
    const char *address =
        concat(arena, "crates/", crate->slug, "/", numbered(arena, page.folder, page.number), NULL);
    render_page(context->render,
                &(Page){.address = address,
                        .template = page.template,
                        .title = title,
                        .description = concat(arena, title, ", from the registry index.", NULL)},
                view);
}
