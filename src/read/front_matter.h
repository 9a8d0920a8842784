/* The settings between `---` lines at the top of a Markdown page: YAML's texts, and no nesting. */
#pragma once

#include "read/input.h"

typedef struct {
    const char *key;   /* in lower case */
    const char *value; /* folded onto one line; may be empty */
    size_t line;
} Setting;

typedef struct {
    VEC(Setting) settings; /* in the Input's scratch arena */
    const char *body;      /* in its arena; the front matter is blanked out, so line numbers hold */
} FrontMatter;

FrontMatter front_matter_read(Input *input);
