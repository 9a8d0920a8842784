/* Writes the starting point for a new dashboard: the built-in folder starter/. */
#pragma once

#include "base/diag.h"

/* A file that is there already is kept, with a warning. Returns how many were written. */
size_t starter_write(const char *folder, Diag *diag);
