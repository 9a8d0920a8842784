/* gumbo's tree builder takes quadratic time on deep nesting, and frees its tree by recursion. So
 * it is given one link at a time, which also keeps memory flat however long the page is. Like
 * pip, this pays no heed to what a link is nested in. */
#include <gumbo.h>

#include "base/escape.h"
#include "base/text.h"
#include "read/wheels/forms.h"
#include "read/wheels/html_tags.h"
#include "read/wheels/link.h"

enum {
    LIMIT_LINKS = 500000, /* to wheels or to anything else */
    LIMIT_TAG_BYTES = 64 << 10,
    LIMIT_TAG_ATTRIBUTES = 64, /* gumbo compares each with all before it */
};

/* What tells a whole page from one that is cut short. */
typedef struct {
    bool document_open;
    bool link_open;
    size_t links;
    size_t closed_links;
    bool has_base;
} PageState;

bool html_list_recognise(const Input *input) {
    const char *start = input->text + strspn(input->text, " \t\n");
    if (text_starts_nocase(start, "<!doctype html") || text_starts_nocase(start, "<html"))
        return true;
    if (*start == '<' &&
        (text_ends_nocase(input->name, ".html") || text_ends_nocase(input->name, ".htm")))
        return true;
    if (!strstr(start, ".whl"))
        return false;
    HtmlTags tags = {.at = start};
    for (HtmlTag tag; html_next_tag(&tags, &tag);)
        if (html_tag_is(&tag, "a"))
            return true;
    return *start == '<' && tags.cut;
}

static void *allocate(void *arena, size_t size) {
    return arena_raw(arena, size);
}

static void keep(void *arena, void *memory) {
    (void)arena;
    (void)memory;
}

static const GumboElement *last_child(const GumboElement *parent) {
    const GumboVector *children = &parent->children;
    const GumboNode *child = children->length ? children->data[children->length - 1] : NULL;
    return child && child->type == GUMBO_NODE_ELEMENT ? &child->v.element : NULL;
}

/* The tag's attributes with their character references decoded, in `arena`; or NULL. */
static const GumboVector *parse_attributes(Arena *arena, const HtmlTag *tag) {
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = keep;
    options.userdata = arena;
    options.max_errors = 0;
    const char *html = arena_printf(arena, "<a%.*s", (int)tag->attributes_len, tag->attributes);
    const GumboOutput *output = gumbo_parse_with_options(&options, html, strlen(html));
    const GumboElement *body = last_child(&output->root->v.element);
    const GumboElement *link = body ? last_child(body) : NULL;
    return link ? &link->attributes : NULL;
}

static const char *attribute(const GumboVector *attributes, const char *name) {
    const GumboAttribute *found = attributes ? gumbo_get_attribute(attributes, name) : NULL;
    return found ? found->value : NULL;
}

static void set_base(WheelCollector *collector, PageState *page, const char *href) {
    const char *base = NULL;
    if (!page->has_base && !link_resolve(collector->input->arena, href, collector->base, &base) &&
        base && url_is_web(base))
        collector->base = base;
    page->has_base = true;
}

static void read_link(WheelCollector *collector, PageState *page, const HtmlTag *tag) {
    Input *input = collector->input;
    if (!tag->attribute_count)
        return;
    if (tag->attributes_len > LIMIT_TAG_BYTES || tag->attribute_count > LIMIT_TAG_ATTRIBUTES) {
        input_report(input, DIAG_ERROR, tag->line, 0,
                     "a link's tag may have at most %d attributes and %d KiB", LIMIT_TAG_ATTRIBUTES,
                     LIMIT_TAG_BYTES >> 10);
        return;
    }
    const GumboVector *attributes = parse_attributes(input->scratch, tag);
    ListEntry entry = {.link = attribute(attributes, "href"),
                       .requires_python = attribute(attributes, "data-requires-python"),
                       .yanked_reason = attribute(attributes, "data-yanked"),
                       .line = tag->line};
    entry.yanked = entry.yanked_reason != NULL;
    if (entry.link && html_tag_is(tag, "base"))
        set_base(collector, page, entry.link);
    else if (entry.link)
        wheel_collector_add(collector, &entry);
}

static void note_tag(PageState *page, const HtmlTag *tag) {
    if (html_tag_is(tag, "html") || html_tag_is(tag, "body")) {
        page->document_open = !tag->closing;
        page->link_open = false;
    } else if (html_tag_is(tag, "a")) {
        page->link_open = !tag->closing;
        page->links += !tag->closing;
        page->closed_links += tag->closing;
    }
}

static void check_end(WheelCollector *collector, const PageState *page, const HtmlTags *tags) {
    Input *input = collector->input;
    /* A page that never closes its links is careless, not cut. */
    bool in_link = page->link_open && (page->closed_links > 0 || page->links == 1);
    if (tags->cut || in_link)
        input_report(input, DIAG_ERROR, tags->line, 0, "the HTML is cut short: it ends inside %s",
                     tags->cut ? tags->cut : "a link");
    else if (page->document_open)
        input_report(input, DIAG_ERROR, tags->line, 0,
                     "the HTML is cut short: it ends without </body> or </html>");
    else if (!collector->list->wheels.len && !input->counts[DIAG_ERROR])
        input_report(input, DIAG_ERROR, 1, 0, "the HTML links no wheel%s",
                     page->links ? "; if it lists packages, save one package's page instead" : "");
}

void html_list_read(WheelCollector *collector) {
    HtmlTags tags = {.at = collector->input->text, .line = 1};
    PageState page = {0};
    size_t parsed = 0;
    for (HtmlTag tag; html_next_tag(&tags, &tag);) {
        note_tag(&page, &tag);
        if (tag.closing || (!html_tag_is(&tag, "a") && !html_tag_is(&tag, "base")))
            continue;
        if (++parsed > LIMIT_LINKS) {
            input_report(collector->input, DIAG_ERROR, tag.line, 0,
                         "a page may have at most %s links",
                         text_grouped(collector->input->scratch, LIMIT_LINKS));
            return;
        }
        read_link(collector, &page, &tag);
        arena_reset(collector->input->scratch);
        if (wheel_collector_done(collector))
            return;
    }
    check_end(collector, &page, &tags);
}
