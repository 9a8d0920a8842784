/* The pages and files that belong to no one area. */
#pragma once

#include "render/render.h"

extern const PageKind api_kind;
extern const PageKind article_kind;
extern const PageKind not_found_kind;
extern const PageKind search_kind;

/* `addresses` are percent-encoded and sorted. Writes nothing without a base URL. */
void render_sitemap(Render *render, Strings addresses);
/* The built-in static files and those of `folder`, which may be NULL. */
void render_static_files(Render *render, const char *folder);
