/* The torch wheels of a wheel list as builds. */
#pragma once

#include "model/matrix/unite.h"
#include "model/wheels/wheel.h"

/* Has no builds if the list has no torch wheel. It points into the list. */
MatrixSource matrix_source_from_wheels(Arena *arena, const WheelList *list);

/* The matrix of that one source, or NULL if the list has no torch wheel. */
const Matrix *matrix_from_wheels(Arena *arena, const WheelList *list);
