/* The crates' part of api/v1. docs/api-crates.md has the forms. */
#pragma once

#include "render/crates/context.h"

/* api/v1/crates/<name>.json */
void api_write_crate(const CrateContext *context);
/* api/v1/crates.json */
void api_write_index(Render *render);
