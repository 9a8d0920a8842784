/* The values that a template is filled with: a tree of named texts, flags and lists.
 *
 * A section of a template sees its own row's values and those of every enclosing row, so a row
 * must set each name that an outer row also uses. Names and texts are not copied: both must live
 * until the page is rendered. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"

typedef struct View View;

View *view_new(Arena *arena);

/* {{NAME}} shows the text, escaped for its place. {{#NAME}} shows its section if the text is not
 * empty, and {{^NAME}} if it is. NULL is empty. */
void view_text(View *view, const char *name, const char *text);
void view_printf(View *view, const char *name, const char *format, ...) PRINTF_LIKE(3, 4);
void view_int(View *view, const char *name, int64_t number);
/* For {{#NAME}} and {{^NAME}}. A name that was never set is false. */
void view_flag(View *view, const char *name, bool on);
/* Adds a row to the list `name`, and returns it. {{#NAME}} repeats for each row. */
View *view_row(View *view, const char *name);

/* The rest is for the template engine. */

typedef struct ViewValue ViewValue;

struct ViewValue {
    ViewValue *older;
    const char *name;
    uint32_t name_len;
    uint32_t text_len;
    const char *text; /* NULL for a list */
    View *first_row;
    View *last_row;
};

struct View {
    Arena *arena;
    const View *parent;
    View *next_row;
    ViewValue *newest;
};

/* The value of that name in this view or the nearest enclosing one, or NULL. */
const ViewValue *view_find(const View *view, const char *name, size_t len);
