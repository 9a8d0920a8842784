/* The matrix as data, in forms that read back as input. */
#pragma once

#include "base/buf.h"
#include "model/matrix/matrix.h"

/* Appends the whole matrix with its coverage. Each combo has a line of its own, in a fixed order,
 * so that a change to the matrix is a small change to the text. */
void matrix_write_json(const Matrix *matrix, Buf *out);

/* Appends the builds that may be offered, one a row. */
void matrix_write_csv(const Matrix *matrix, Buf *out);
