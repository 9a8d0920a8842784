/* Reads the features of one index line, as cargo sees them. */
#pragma once

#include "read/crates/fields.h"

/* Sets the features of a release whose dependencies are read: those of `features` and
 * `features2`, either of which may be NULL, and the implicit ones. Returns the flaw that cargo
 * would find in them, or NULL. */
const char *features_read(IndexReader *reader, const cJSON *features, const cJSON *features2,
                          Release *release);
