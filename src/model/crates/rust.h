/* Which release of a crate to use with a given Rust. */
#pragma once

#include "model/crates/crate.h"

/* Highest first, each release that is the newest one for some Rust: from its own minimum up to
 * the minimum of the one before it in the list. Only releases that declare a minimum, and are
 * neither yanked nor flawed, count; pre-releases count only if the latest is one. */
ReleaseList newest_for_each_rust(Arena *arena, const Crate *crate);
