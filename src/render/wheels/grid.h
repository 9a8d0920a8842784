/* The table of one package's coverage. */
#pragma once

#include "render/view.h"
#include "render/wheels/sheets.h"

/* Sets the values of partials/wheels-grid.html. */
void wheels_view_grid(View *view, const Survey *survey, const Sheet *sheet);
