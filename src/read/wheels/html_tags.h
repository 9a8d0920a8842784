/* Finds the tags of an HTML text in one pass, without building a tree. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *at; /* start with the text here and `line` at 1 */
    size_t line;
    const char *cut; /* "a tag", "a comment" and so on, if the text ended inside one */
} HtmlTags;

typedef struct {
    const char *name;
    size_t name_len;
    const char *attributes; /* from after the name up to and with the `>` */
    size_t attributes_len;
    size_t attribute_count;
    bool closing;
    size_t line;
} HtmlTag;

/* The next tag outside comments, scripts and styles; false at the end of the text. */
bool html_next_tag(HtmlTags *tags, HtmlTag *tag);
/* `name` is in lower case. */
bool html_tag_is(const HtmlTag *tag, const char *name);
