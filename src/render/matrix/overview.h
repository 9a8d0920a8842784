/* The view of the front page's matrix, for the partial matrix-overview. */
#pragma once

#include "model/site.h"
#include "render/view.h"

/* The site's matrix must have builds. */
void view_overview(View *view, const Site *site);
