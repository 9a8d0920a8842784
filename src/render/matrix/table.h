/* The view of a page's tables, for the partial matrix-tables. */
#pragma once

#include "render/matrix/layout.h"
#include "render/view.h"

/* `context` is as for layout_frame, and is used only if the sheet has one table. */
void view_sheet(View *view, const Catalogue *catalogue, Shape shape, Sheet sheet,
                const AxisValue *context);
