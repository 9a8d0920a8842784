/* The compatibility tables of a crate and of a family. */
#pragma once

#include "render/crates/grid.h"

/* Releases against the requirement on each dependency. */
Grid dependency_grid(const CrateContext *context);
/* Releases against whether each feature exists. */
Grid feature_grid(const CrateContext *context);
/* The releases of a family's lead against the release of each other member. */
Grid family_grid(const CrateContext *context);
