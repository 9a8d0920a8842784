/* Packages other than torch, and which of their wheels go with which torch build. All of it lives
 * in the site's arena and never changes. */
#pragma once

#include "model/matrix/matrix.h"
#include "model/wheels/wheel.h"

enum {
    /* How many wheels with the same tags and tie may be candidates. A pure Python package may
     * have thousands of versions, each of which might fit every build. */
    COMPANION_ALIKE_WHEELS = 32,
};

typedef enum {
    ROUTE_INDEX,   /* by name and version, from the same index as the torch of its channel */
    ROUTE_ADDRESS, /* by `wheel->url` */
    ROUTE_UNKNOWN, /* its list gives no absolute address */
} Route;

/* How a wheel's torch is known. */
typedef enum {
    TIE_NAME,    /* from its local version or its folder */
    TIE_PAIRING, /* from a pairing fact about its version */
    TIE_NONE,
} Tie;

typedef struct {
    const Wheel *wheel; /* version in `name`, glibc floor in `support`, `url`, `hash` */
    const WheelList *list;
    Route route;
    Tie tie;
    Pep440 torch;                     /* `wheel->target.torch`, if that is set */
    Pep440Specifiers requires_python; /* `wheel->requires_python` */
} CompanionWheel;

typedef struct CompanionIndex CompanionIndex;

typedef struct {
    const char *name; /* normalised: "flash-attn" */
    /* Best first: releases before pre-releases, then the highest version, then the closest tie.
     * Yanked wheels and development builds are here too, but are never candidates. */
    VEC(CompanionWheel) wheels;
    size_t variety;              /* the most kinds of wheel that are tried for one torch */
    const CompanionIndex *index; /* see model/wheels/companion_index.h */
} Companion;

/* site->companions, which is NULL if no list names a package other than torch. */
struct Companions {
    VEC(Companion) packages; /* by name */
};

/* Best first. */
typedef enum {
    COMPANION_BUILT,      /* a wheel is known to go with the build */
    COMPANION_UNVERIFIED, /* a wheel might, but see its doubts */
    COMPANION_UNKNOWN,    /* no wheel, and no list covers the build */
    COMPANION_MISSING,    /* no wheel, although a list covers the build or a fact names the gap */
    COMPANION_VERDICTS,
} CompanionVerdict;

/* What is not known of a candidate. */
enum {
    DOUBT_TORCH = 1,   /* which torch it was built against */
    DOUBT_CHANNEL = 2, /* which CUDA */
    DOUBT_ABI = 4,     /* whether the torch build has the C++ ABI that the wheel names */
};

typedef struct {
    const Wheel *wheel;
    Route route;
    unsigned doubts; /* 0 for a wheel that is known to go with the build */
} Candidate;

typedef struct {
    CompanionVerdict verdict;
    /* Best first, each file name once. If the verdict is "built", none has a doubt; if it is
     * "unverified", all have; otherwise there are none. */
    VEC(Candidate) candidates;
} CompanionFit;

/* `companions` may be NULL. NULL if no list names the package. `name` is normalised. */
const Companion *companions_find(const Companions *companions, const char *name);

/* `build` is one of site->matrix->builds. The candidates are in `arena`. This is quick enough to
 * ask of every build. */
CompanionFit companion_fit(const Companion *package, const Build *build, Arena *arena);

/* Whether the wheel may be a candidate: it is neither yanked nor a development build. */
bool companion_wheel_is_offered(const CompanionWheel *entry);
/* The doubts that the wheel has whatever the build: DOUBT_TORCH and DOUBT_CHANNEL. */
unsigned companion_wheel_doubts(const CompanionWheel *entry);

/* "built", "unverified", "unknown" or "missing". */
const char *companion_verdict_text(CompanionVerdict verdict);
/* For "<wheel> does not say ...": "which torch and CUDA it was built for". NULL for no doubt. */
const char *companion_doubts_text(unsigned doubts);

/* Ties the wheels of site->wheels to site->matrix, which may be NULL, with site->facts. */
const Companions *companions_build(const Site *site, Arena *arena);
