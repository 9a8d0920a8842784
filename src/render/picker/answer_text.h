/* An answer in each of the formats that `query` prints. */
#pragma once

#include "base/buf.h"
#include "model/picker/answer.h"

enum {
    GITHUB_MATRIX_JOBS = 256 /* the most that one workflow run may start */
};

/* For people. Unless `all`, long lists end with a count of the rest. */
void answer_write_table(const Answer *answer, bool all, Buf *out);
void answer_write_json(const Answer *answer, Buf *out);
/* These two hold the matches only. */
void answer_write_csv(const Answer *answer, Buf *out);
void answer_write_github_matrix(const Answer *answer, Buf *out);
