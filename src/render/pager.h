/* Tables that go on over several pages. `page` counts from 0, and texts are in the arena given. */
#pragma once

#include "render/view.h"

/* "torch/" for page 0, and "torch/page/2/" for page 1. */
const char *paged_address(Arena *arena, const char *first, size_t page);
/* The title, with the page's number after it from the second page on. */
const char *paged_title(Arena *arena, const char *title, size_t page);

/* Fills partials/pager.html. `labels` has one for each page, or is NULL for page numbers. */
void view_pager(View *view, const char *first, size_t page, size_t count,
                const char *const *labels);
