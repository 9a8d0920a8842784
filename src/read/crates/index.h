/* Reads a file of the registry index: a JSON object for each release. */
#pragma once

#include "model/crates/crate.h"
#include "read/input.h"

typedef struct {
    Crate *crates; /* sorted by slug; without dependents or families */
    size_t count;
} IndexFile;

/* Whether the text starts like an index file. */
bool index_recognise(const Input *input);
/* The crates of one file, in `input->arena`. Problems are reported through `input`, and counted
 * in `input->counts`. It rewrites `input->text`, so copy that first if it is still needed. */
IndexFile index_read(Input *input);
