/* The parts of a crate's page that describe where it stands now. Each adds one row of listing
 * values to the page's view, or none if it has nothing to say. */
#pragma once

#include "render/crates/context.h"

/* DEPENDENCIES and FEATURES of the latest release. */
void latest_show(const CrateContext *context, View *view);
/* RUST_CHOICES and RUST_HISTORY. */
void rust_show(const CrateContext *context, View *view);
/* DEPENDENTS: a row for the crates that need this one, and one for those that only test with it. */
void dependents_show(const CrateContext *context, View *view);
