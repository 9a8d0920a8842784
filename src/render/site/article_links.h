/* Where a link in a Markdown page leads on the site. */
#pragma once

#include "model/article.h"
#include "render/render.h"

/* The address to write for `url`, which stands at `line` of the article. Addresses from the
 * site's root and those of other Markdown files become relative, so they hold under any sub-path.
 * NULL, with a message, if the link cannot or must not be followed. */
const char *article_link(Render *render, const Article *article, const char *url, size_t line);

/* Whether the address names a scheme or another host. */
bool link_is_external(const char *url);
