/* A heading's id by GitHub's rule, so that a link written against its preview holds here. */
#pragma once

#include "base/arena.h"

/* Letters in lower case, digits, `-` and `_`, with a hyphen for each space. May be empty. */
const char *heading_anchor(Arena *arena, const char *heading);
