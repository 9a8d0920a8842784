/* Puts dependencies, features and their changes into words. static/js/crate-changes.js uses the
 * same words for any two releases, and a browser test holds the two together. */
#pragma once

#include "render/crates/listing.h"

/* "^1.0; optional; features derive, std" */
const char *describe_dependency(Render *render, const Dependency *dependency);
/* "enables serde/std, alloc" */
const char *describe_feature(Render *render, const Feature *feature);
/* Adds an item for each change; dependencies that made the same move share one. */
void describe_changes(const CrateContext *context, const Changes *changes, Listing *listing);
