#include "model/wheels/survey.h"

Survey survey_take(const Companion *package, const Matrix *matrix, Arena *arena) {
    static const Matrix no_builds;
    Survey survey = {package, matrix ? matrix : &no_builds};
    const Builds *builds = &survey.matrix->builds;
    SurveyEntry *entries = ARENA_ARRAY(arena, SurveyEntry, builds->len);
    Arena scratch = {0};
    for (size_t i = 0; i < builds->len; i++) {
        CompanionFit fit = companion_fit(package, &builds->items[i], &scratch);
        entries[i].verdict = fit.verdict;
        if (fit.candidates.len)
            entries[i].best = fit.candidates.items[0];
        survey.counts[fit.verdict]++;
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    survey.entries = entries;
    survey.covered = builds->len - survey.counts[COMPANION_UNKNOWN];
    return survey;
}

const SurveyEntry *survey_entry(const Survey *survey, const Build *build) {
    return &survey->entries[build - survey->matrix->builds.items];
}

unsigned survey_percent(const Survey *survey) {
    return (unsigned)(100 * survey->counts[COMPANION_BUILT] / survey->covered);
}

static bool is_silent(const Survey *survey, const AxisValue *value) {
    for (size_t i = 0; i < value->builds.len; i++)
        if (survey_entry(survey, value->builds.items[i])->verdict != COMPANION_UNKNOWN)
            return false;
    return true;
}

Strings survey_silent_values(const Survey *survey, Axis axis, Arena *arena) {
    const AxisValues *values = &survey->matrix->axes[axis];
    Strings silent = {0};
    for (size_t i = 0; i < values->len; i++)
        if (is_silent(survey, &values->items[i]))
            VEC_PUSH(arena, &silent, values->items[i].id);
    return silent;
}

const char *companion_latest(const Companion *package) {
    for (size_t i = 0; i < package->wheels.len; i++)
        if (companion_wheel_is_offered(&package->wheels.items[i]))
            return package->wheels.items[i].wheel->name.version.public_text;
    return NULL;
}
