/* Tries every build against a question. static/js/picker-solve.js does the same with the verdicts
 * that are written for it, and the tests hold the two to equal answers. */
#pragma once

#include "model/picker/addon.h"
#include "model/picker/question.h"

typedef struct {
    const Site *site;
    const Question *question;
    Arena *arena;
    Offers offers;
    bool *wanted[AXIS_COUNT];    /* for each value of an axis, whether the question takes it */
    AddonWays *ways[MAX_ADDONS]; /* for each package, a list for each offer */
    bool embedded;
} Trial;

/* One build against one question. */
typedef struct {
    const Offer *offer;
    PartSet failed;
    PartSet doubted;
    GpuFit gpu;       /* native if no GPU was given */
    DriverFit driver; /* sufficient if no driver was given */
} Verdict;

typedef VEC(Verdict) Verdicts;

/* The site must have a matrix. */
Trial trial_open(Arena *arena, const Site *site, const Question *question);

/* Judges by the parts in `asked` only. */
Verdict trial_judge(const Trial *trial, const Offer *offer, PartSet asked);
/* A verdict for every offer, best first. */
Verdicts trial_rank(const Trial *trial);

/* The way chosen to get the question's package number `addon`; NULL if none fits. */
const AddonWay *trial_way(const Trial *trial, const Offer *offer, size_t addon);
/* Why a verdict is in doubt, in sentences. */
Strings trial_doubts(const Trial *trial, const Verdict *verdict);
/* The one line that installs the build and every package. */
const char *trial_command(const Trial *trial, const Offer *offer);
