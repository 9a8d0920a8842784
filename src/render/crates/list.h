/* The list of all crates, as pages and in the API. */
#pragma once

#include "render/render.h"

extern const PageKind crate_list_kind;
