/* A crate's Atom feed and badges. */
#pragma once

#include "render/crates/context.h"

/* Writes the badges and, for a dated crate, the feed, and sets the values that the page needs to
 * offer them. Returns the feed's address from the site's root, or NULL. */
const char *follow_show(const CrateContext *context, View *view);
