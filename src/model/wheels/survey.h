/* One package laid over every torch build. */
#pragma once

#include "model/wheels/companion.h"

typedef struct {
    CompanionVerdict verdict;
    Candidate best; /* zero unless the verdict is "built" or "unverified" */
} SurveyEntry;

typedef struct {
    const Companion *package;
    const Matrix *matrix;       /* never NULL; empty for a site without one */
    const SurveyEntry *entries; /* one for each of `matrix->builds` */
    size_t counts[COMPANION_VERDICTS];
    size_t covered; /* the builds whose verdict is not "unknown" */
} Survey;

/* `matrix` may be NULL. The entries are in `arena`. */
Survey survey_take(const Companion *package, const Matrix *matrix, Arena *arena);

/* `build` is one of `matrix->builds`. */
const SurveyEntry *survey_entry(const Survey *survey, const Build *build);
/* Built out of covered, rounded down so that 100 means all. Needs `covered` above zero. */
unsigned survey_percent(const Survey *survey);
/* The values of an axis for which every build is "unknown", in the axis's order. */
Strings survey_silent_values(const Survey *survey, Axis axis, Arena *arena);

/* The best version that may be offered, without its local part; or NULL. */
const char *companion_latest(const Companion *package);
