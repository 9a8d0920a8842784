/* A Markdown page. cmark writes the HTML, after the tree has been mended where its own output
 * would not do: links, heading anchors, wide tables and raw HTML. */
#include <stdlib.h>

#include "base/map.h"
#include "base/text.h"
#include "read/markdown.h"
#include "render/site/article_links.h"
#include "render/site/files.h"
#include "render/site/heading_anchor.h"

typedef struct {
    Render *render;
    const Article *article;
    cmark_node *root;
    View *view;
    Map anchors; /* the ids taken, each with the next number to try for a repeat */
} Document;

static const char *html_of(const Document *document, cmark_node *node) {
    char *html = cmark_render_html(node, CMARK_OPT_TABLE_PREFER_STYLE_ATTRIBUTES, NULL);
    const char *copy = arena_strdup(document->render->arena, html);
    free(html);
    return copy;
}

static void replace(cmark_node *node, cmark_node *with) {
    cmark_node_replace(node, with);
    cmark_node_free(node);
}

static void replace_with_fragment(Document *document, cmark_node *node, const char *template,
                                  View *view) {
    cmark_node *block = cmark_node_new(CMARK_NODE_CUSTOM_BLOCK);
    cmark_node_set_on_enter(block, render_fragment(document->render, template, view));
    replace(node, block);
}

/* Raw HTML is shown as it was typed, where cmark would drop it. Comments are dropped. */
static void show_as_text(cmark_node *node, cmark_node_type type) {
    const char *literal = cmark_node_get_literal(node);
    const char *end = text_starts(literal, "<!--") ? strstr(literal, "-->") : NULL;
    if (end && !end[3 + strspn(end + 3, " \n")]) {
        cmark_node_free(node);
        return;
    }
    cmark_node *text = cmark_node_new(type);
    cmark_node_set_literal(text, literal);
    replace(node, text);
}

static void mend_link(Document *document, cmark_node *node) {
    const char *url = article_link(document->render, document->article, cmark_node_get_url(node),
                                   (size_t)cmark_node_get_start_line(node));
    bool image = cmark_node_get_type(node) == CMARK_NODE_IMAGE;
    if (url && !(image && link_is_external(url))) {
        cmark_node_set_url(node, arena_strdup(document->render->arena, url));
        return;
    }
    /* The site loads nothing from another host, so such a picture becomes a link to it. */
    cmark_node *link = NULL;
    if (url && cmark_node_get_type(cmark_node_parent(node)) != CMARK_NODE_LINK) {
        link = cmark_node_new(CMARK_NODE_LINK);
        cmark_node_set_url(link, url);
        cmark_node_insert_before(node, link);
    }
    for (cmark_node *child; (child = cmark_node_first_child(node));)
        if (!(link ? cmark_node_append_child(link, child) : cmark_node_insert_before(node, child)))
            cmark_node_free(child);
    cmark_node_free(node);
}

/* Repeats are numbered, as on GitHub. */
static const char *take_anchor(Document *document, const char *heading) {
    Arena *arena = document->render->arena;
    const char *stem = heading_anchor(arena, heading);
    const char *base = *stem ? stem : "section";
    const char *anchor = base;
    for (size_t *repeats = map_get(&document->anchors, base); map_get(&document->anchors, anchor);)
        anchor = arena_printf(arena, "%s-%zu", base, ++*repeats);
    *map_slot(&document->anchors, arena, anchor) = ARENA_NEW(arena, size_t);
    return anchor;
}

static void mend_heading(Document *document, cmark_node *node) {
    static const char *const levels[] = {"H2", "H2", "H3", "H4", "H5", "H6"};
    Arena *arena = document->render->arena;
    const char *text = markdown_plain_text(arena, node);
    const char *anchor = take_anchor(document, text);
    int level = cmark_node_get_heading_level(node);
    Buf content = {0};
    for (cmark_node *child = cmark_node_first_child(node); child; child = cmark_node_next(child))
        buf_puts(&content, html_of(document, child));
    View *view = view_new(arena);
    view_flag(view, levels[level - 1], true);
    view_text(view, "ANCHOR", anchor);
    view_text(view, "TEXT", text);
    view_text(view, "CONTENT_HTML", buf_finish(&content, arena));
    replace_with_fragment(document, node, "site/article-heading.html", view);
    if (level <= 2) {
        view_flag(document->view, "HAS_SECTIONS", true);
        View *entry = view_row(document->view, "SECTIONS");
        view_text(entry, "ANCHOR", anchor);
        view_text(entry, "TEXT", text);
    }
}

static void mend(Document *document, cmark_node *node) {
    cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HTML_BLOCK) {
        show_as_text(node, CMARK_NODE_CODE_BLOCK);
    } else if (type == CMARK_NODE_HTML_INLINE) {
        show_as_text(node, CMARK_NODE_TEXT);
    } else if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) {
        mend_link(document, node);
    } else if (type == CMARK_NODE_HEADING) {
        mend_heading(document, node);
    } else if (text_equal(cmark_node_get_type_string(node), "table")) {
        View *view = view_new(document->render->arena);
        view_text(view, "TABLE_HTML", html_of(document, node));
        replace_with_fragment(document, node, "site/article-table.html", view);
    }
}

/* Children before their parent, so that a node is whole when it is replaced. */
static void mend_all(Document *document) {
    VEC(cmark_node *) nodes = {0};
    cmark_iter *walk = cmark_iter_new(document->root);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(walk);
        cmark_node_type type = cmark_node_get_type(node);
        if (event == CMARK_EVENT_EXIT || type == CMARK_NODE_HTML_BLOCK ||
            type == CMARK_NODE_HTML_INLINE)
            VEC_PUSH(document->render->arena, &nodes, node);
    }
    cmark_iter_free(walk);
    for (size_t i = 0; i < nodes.len; i++)
        mend(document, nodes.items[i]);
}

static size_t plan(const Site *site, Arena *arena, void **shared) {
    (void)arena, (void)shared;
    return site->articles ? site->articles->len : 0;
}

static void task(Render *render, const void *shared, size_t index) {
    static const char *const layout_ids[] = {"main", "site-search", "site-search-results"};
    (void)shared;
    const Article *article = &render->site->articles->items[index];
    Document document = {render, article, markdown_parse(article->markdown),
                         view_new(render->arena)};
    for (size_t i = 0; i < COUNT_OF(layout_ids); i++)
        take_anchor(&document, layout_ids[i]);
    view_text(document.view, "TITLE_ANCHOR", take_anchor(&document, article->title));
    cmark_node *title = markdown_title(document.root);
    if (title && text_equal(markdown_plain_text(render->arena, title), article->title))
        cmark_node_free(title);
    mend_all(&document);
    view_text(document.view, "BODY_HTML", html_of(&document, document.root));
    cmark_node_free(document.root);
    render->origin = article->path;
    render_page(render,
                &(Page){article->address, "site/article.html", article->title,
                        article->description ? article->description : article->title},
                document.view);
}

const PageKind article_kind = {"the Markdown pages", plan, task};
