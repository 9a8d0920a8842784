/* Small matrices for tests, in test_arena. */
#pragma once

#include "model/matrix/unite.h"

/* "2.9.1 cu128 3.12 windows"; a channel of "?" is unknown. */
Combo sample_combo(const char *text);
/* Combos separated by commas. It covers what it mentions. */
MatrixSource sample_source(const char *combos);
const Matrix *sample_matrix(const char *combos);
