/* Reads site.json. */
#pragma once

#include "read/input.h"

/* Reads `<folder>/site.json` alone, into `arena`; without that file, gives the defaults. Returns
 * false after reporting an error. */
MUST_USE bool config_load(Config *config, const char *folder, Arena *arena, Diag *diag);
