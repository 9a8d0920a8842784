/* What `fetch` remembers of each source from one run to the next. */
#pragma once

#include "base/date.h"
#include "base/vec.h"
#include "model/site.h"

typedef enum {
    SOURCE_TORCH,
    SOURCE_WHEELS,
    SOURCE_CRATE,
    SOURCE_KINDS,
} SourceKind;

/* An entry that is still stored although the source's last reply lacked it. */
typedef struct {
    const char *entry;
    Time missed; /* when it was first found missing */
} Loss;

typedef VEC(Loss) Losses;

/* What lets a server answer "not modified". Either may be NULL. */
typedef struct {
    const char *etag;
    const char *modified;
} Validators;

typedef struct {
    SourceKind kind;
    const char *name;    /* "torch", a package or a lower-cased crate */
    Time since;          /* the first attempt */
    Time confirmed;      /* the last success, or TIME_UNKNOWN */
    const char *problem; /* why the last attempt failed, or NULL */
    Time refused;        /* since when every attempt has met a large loss, or TIME_UNKNOWN */
    bool is_dependency;  /* a crate that site.json does not name itself */
    Validators validators;
    /* Of the address and the stored file that the validators belong to; or NULL. */
    const char *digest;
    Losses losses;
} SourceState;

struct Freshness {
    Time fetched;             /* the last run */
    VEC(SourceState) sources; /* in the order of source_state_compare */
};

/* "torch", "wheels" or "crate". */
const char *source_kind_word(SourceKind kind);
/* "torch builds", "torchvision wheels", or a crate's name. */
const char *source_label(Arena *arena, SourceKind kind, const char *name);
/* For sorting SourceStates: by kind, then name. */
int source_state_compare(const void *left, const void *right);
/* NULL if the source was never tried, or `freshness` is NULL. */
const SourceState *freshness_find(const Freshness *freshness, SourceKind kind, const char *name);
/* Whether any source has ever been fetched with success. `freshness` may be NULL. */
bool freshness_has_confirmed(const Freshness *freshness);

/* Sources of one kind that were last confirmed on the same day and have fared alike since. */
typedef struct {
    const char *label; /* "torch builds", "torchaudio and torchvision wheels", "12 crates" */
    Time confirmed;    /* the earliest among them, or TIME_UNKNOWN */
    Time counted_from; /* what their age counts from: `confirmed`, or else the first attempt */
    bool failing;
} SourceGroup;

typedef VEC(SourceGroup) SourceGroups;

SourceGroups freshness_groups(const Freshness *freshness, Arena *arena);
