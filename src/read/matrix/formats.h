/* The two formats of a matrix file. Each reader returns NULL if the file gave nothing. */
#pragma once

#include "model/matrix/unite.h"
#include "read/input.h"

bool matrix_json_recognise(const Input *input);
MatrixSource *matrix_json_read(Input *input);

/* CSV or TSV. */
bool matrix_table_recognise(const Input *input);
MatrixSource *matrix_table_read(Input *input);
