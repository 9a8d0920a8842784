#include "sample.h"

#include "base/text.h"
#include "model/matrix/coverage.h"
#include "unit.h"

Combo sample_combo(const char *text) {
    char *rest = text_trim(arena_strdup(&test_arena, text));
    Combo combo = {0};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        combo.on[axis] = strsep(&rest, " ");
    if (text_equal(combo.channel, "?"))
        combo.channel = NULL;
    return combo;
}

MatrixSource sample_source(const char *combos) {
    MatrixSource source = {0};
    char *rest = arena_strdup(&test_arena, combos);
    for (const char *combo; (combo = strsep(&rest, ","));)
        VEC_PUSH(&test_arena, &source.builds, (Build){sample_combo(combo)});
    VEC_PUSH(&test_arena, &source.coverage, coverage_mentioned(&test_arena, &source.builds));
    return source;
}

const Matrix *sample_matrix(const char *combos) {
    MatrixSource source = sample_source(combos);
    return matrix_unite(&test_arena, &source, 1);
}
