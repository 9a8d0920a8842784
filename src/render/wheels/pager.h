/* Tables that go on over several pages: `base`, then `base`page/2/ and so on. */
#pragma once

#include "render/render.h"

enum {
    /* What a page's rows may add up to, by estimates that err high. Pages stay under 1 MB. */
    WHEELS_PAGE_BYTES = 700000,
};

/* `index` counts from 0. */
const char *wheels_page_address(Arena *arena, const char *base, size_t index);
/* `title`, and the page's number unless it is the first. */
const char *wheels_page_title(Arena *arena, const char *title, size_t index);

/* Sets the values of partials/wheels-pager.html. `labels` has a text for each page. */
void wheels_view_pager(View *view, const char *base, const Strings *labels, size_t current);
