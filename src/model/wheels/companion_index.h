/* How companion_fit finds a package's few wheels for one torch without trying them all. */
#pragma once

#include "model/wheels/mentions.h"
#include "model/wheels/pairing.h"

/* The names that a wheel may have for one value of the matrix's torch axis. */
struct TorchKeys {
    Pep440 version;
    const char *series;  /* "2.9" */
    const char *release; /* "2.9.1" */
};

struct CompanionIndex {
    const Facts *facts;
    const TorchKeys *torches; /* by index on the torch axis */
    Map by_torch;             /* series or release -> Shelf */
    Shelf and_higher;
    const Pairing *const *pairings; /* by index on the torch axis, or NULL; an entry may be NULL */
    Shelf untied;
    VEC(const Mentions *) sources; /* of the lists that name the package */
};
