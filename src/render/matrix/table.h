/* The view of a page's tables, for the partial matrix-tables. */
#pragma once

#include "render/matrix/layout.h"
#include "render/view.h"

/* `context` is as for layout_frame, and is used only if the sheet has one table. */
void view_sheet(View *view, const Catalogue *catalogue, Shape shape, Sheet sheet,
                const AxisValue *context);

/* A label for each page, such as "2.13.0–2.10.0"; NULL unless the bands are releases. */
const char *const *sheet_labels(Arena *arena, Shape shape, Sheets sheets);
