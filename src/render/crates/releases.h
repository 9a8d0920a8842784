/* The list of a crate's releases, each with what it changed. */
#pragma once

#include "render/crates/context.h"

/* Sets the values of templates/partials/crate-releases.html for the highest releases in `view`,
 * and writes the pages for the rest. */
void releases_show(const CrateContext *context, View *view);
