/* The fuzz targets. $FUZZ_TARGET picks one, and corpus/<its name>/ holds its first inputs. */
#pragma once

#include <stdlib.h>

#include "base/diag.h"

/* `text` is NUL-terminated, but may hold NULs and invalid UTF-8. */
typedef struct {
    const char *text;
    size_t len;
    Arena *arena;
    Diag *diag;
} Sample;

/* Loads the sample as a data file of this name, and now and then renders the site. */
void fuzz_data_file(const Sample *sample, const char *name);
/* Versions, requirements, wheel names, dates and what people type into `query`. */
void fuzz_values(const Sample *sample, const char *unused);
/* Templates and the output folder's manifest. */
void fuzz_build_files(const Sample *sample, const char *unused);

#define MUST_HOLD(condition) ((condition) ? (void)0 : abort())
