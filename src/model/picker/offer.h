/* The builds that the picker may recommend, each with its facts, in order of preference. */
#pragma once

#include "model/matrix/matrix.h"
#include "model/picker/fit.h"

typedef enum {
    CUDA_STABLE,
    CUDA_EXPERIMENTAL,
    CUDA_UNLISTED,
} CudaStatus;

typedef struct {
    const Build *build;
    Needs needs;
    const char *glibc;      /* the floor; NULL if unknown, or if the build needs no glibc */
    const Fact *glibc_fact; /* NULL if the floor is from the wheel's name */
    bool needs_glibc;
    CudaStatus status;
    const Fact *status_fact;
    unsigned python_rank; /* released before unreleased, and both before free-threaded */
    /* Offers of one torch, kind of channel and status share a tier. Only within a tier does the
     * driver's fit change the order. */
    size_t tier;
} Offer;

typedef VEC(Offer) Offers;

Subject build_subject(const Build *build);
/* Whether they are of one torch and channel. */
bool builds_share_release(const Build *a, const Build *b);

/* Best first, before any machine is considered. The site must have a matrix. */
Offers offers_list(Arena *arena, const Site *site);

typedef struct {
    const char *text;
    const Reference *source; /* or NULL */
} Note;

typedef VEC(Note) Notes;

/* What is worth knowing of a build on any machine, in sentences. */
Notes offer_notes(Arena *arena, const Site *site, const Offer *offer);
