/* Shows when each source was last confirmed. */
#pragma once

#include "render/render.h"

/* Sets the values of templates/partials/freshness.html; none if `fetch` has never run. */
void view_freshness(View *view, const Site *site);
/* Sets PROBLEMS and MORE_PROBLEMS of templates/changes/page.html. */
void view_source_problems(View *view, const Site *site);

/* js/data/freshness.js, which js/stale.js reads on every page, and api/v1/sources.json. */
extern const PageKind freshness_kind;
