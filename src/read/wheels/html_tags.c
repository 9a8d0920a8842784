#include "read/wheels/html_tags.h"

#include "base/text.h"

#define SPACES " \t\n\f\r"

static void advance(HtmlTags *tags, const char *to) {
    for (; tags->at < to; tags->at++)
        tags->line += *tags->at == '\n';
}

static void end_inside(HtmlTags *tags, const char *what) {
    tags->cut = what;
    const char *end = tags->at + strlen(tags->at);
    advance(tags, end > tags->at && end[-1] == '\n' ? end - 1 : end);
    tags->at = end;
}

/* Not strstr: under AddressSanitizer that measures the whole text on every call. */
static const char *find(const char *at, const char *needle) {
    while (*at && (*at != *needle || !text_starts_nocase(at, needle)))
        at++;
    return *at ? at : NULL;
}

static void skip_past(HtmlTags *tags, const char *from, const char *end, const char *what) {
    const char *found = find(from, end);
    if (found)
        advance(tags, found + strlen(end));
    else
        end_inside(tags, what);
}

/* Returns the `>` that ends a tag, or the NUL. A quote counts only at the start of a value. */
static const char *skip_attributes(const char *at, size_t *count) {
    for (;; ++*count) {
        at += strspn(at, SPACES "/");
        if (!*at || *at == '>')
            return at;
        at += 1 + strcspn(at + 1, SPACES "/>=");
        at += strspn(at, SPACES);
        if (*at != '=')
            continue;
        at += 1 + strspn(at + 1, SPACES);
        if (*at == '"' || *at == '\'') {
            at += 1 + strcspn(at + 1, *at == '"' ? "\"" : "'");
            at += *at != '\0';
        } else {
            at += strcspn(at, SPACES ">");
        }
    }
}

bool html_tag_is(const HtmlTag *tag, const char *name) {
    return tag->name_len == strlen(name) && text_starts_nocase(tag->name, name);
}

static void skip_raw_text(HtmlTags *tags, const HtmlTag *tag) {
    static const char *const ends[] = {"</script", "</style", "</title", "</textarea"};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (!tag->closing && html_tag_is(tag, ends[i] + 2))
            skip_past(tags, tags->at, ends[i], "a script, style or title");
}

static bool read_tag(HtmlTags *tags, bool closing, HtmlTag *tag) {
    *tag = (HtmlTag){.name = tags->at + 1 + closing, .closing = closing, .line = tags->line};
    tag->name_len = strcspn(tag->name, SPACES "/>");
    tag->attributes = tag->name + tag->name_len;
    const char *end = skip_attributes(tag->attributes, &tag->attribute_count);
    if (!*end) {
        end_inside(tags, "a tag");
        return false;
    }
    tag->attributes_len = (size_t)(end + 1 - tag->attributes);
    advance(tags, end + 1);
    skip_raw_text(tags, tag);
    return true;
}

bool html_next_tag(HtmlTags *tags, HtmlTag *tag) {
    for (const char *open; (open = find(tags->at, "<"));) {
        advance(tags, open);
        bool closing = open[1] == '/';
        if (is_alpha(open[1 + closing]))
            return read_tag(tags, closing, tag);
        if (text_starts(open, "<!--"))
            skip_past(tags, open + 2, "-->", "a comment");
        else if (strchr("!?/", open[1]))
            skip_past(tags, open, ">", "a tag");
        else
            tags->at++;
    }
    return false;
}
