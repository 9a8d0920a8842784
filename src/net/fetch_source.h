/* One source during a fetch: its requests, and what becomes of the replies. */
#pragma once

#include "net/fetch.h"
#include "net/fetch_format.h"
#include "net/store.h"

/* What the sources of one run share. */
typedef struct {
    Arena arena;
    const FetchOptions *options;
    Diag *diag;
    Store store;
    Http *http;
    const Freshness *remembered; /* or NULL */
    size_t started;
    size_t finished;
} FetchRun;

typedef enum {
    OUTCOME_UNCHANGED,
    OUTCOME_CHANGED,
    OUTCOME_FAILED,
    OUTCOME_ABSENT, /* a crate that neither the index nor the folder holds any more */
    OUTCOME_KINDS,
} Outcome;

typedef struct {
    /* Set by the caller. */
    SourceKind kind;
    const char *name;
    Strings addresses;
    bool is_dependency; /* a crate that site.json does not name itself */
    bool list_dependencies;

    /* The results, in the run's arena. */
    Outcome outcome;
    SourceState state;
    Changes changes;
    Strings dependencies; /* of a crate's latest release, if they were asked for */

    /* The work in hand; see fetch_source.c. */
    FetchRun *run;
    Arena arena;
    const char *file; /* in the data folder */
    bool has_file;
    Time refused; /* as the last run left it in the state */
    size_t address_at;
    size_t pages;
    size_t bytes;
    size_t entries_before; /* how many the earlier addresses gave */
    Snapshot reply;
} Source;

/* Queues the first request. The source is finished when http_run returns, and must not move. */
void source_start(FetchRun *run, Source *source);

/* The file in which a source is stored, relative to the data folder. */
const char *source_file(Arena *arena, SourceKind kind, const char *name);
