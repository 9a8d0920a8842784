/* Reads matrix files. read/readers.h declares the Reader that unites those of a data folder. */
#pragma once

#include "model/matrix/matrix.h"
#include "read/input.h"

/* The matrix of one JSON, CSV or TSV file, in `input->arena`. NULL if the file is no matrix or has
 * no build, and after reporting an error. */
const Matrix *matrix_read(Input *input);
