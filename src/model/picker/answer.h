/* Which torch to install, or why none fits. docs/picker.md states the rules. */
#pragma once

#include "model/picker/changes.h"

typedef struct {
    Trial trial;
    State state;
    Verdicts matches;    /* known to fit, best first */
    Verdicts unverified; /* not known to fail, best first */
    /* The rest is for an answer without matches. */
    PartSet clash; /* parts that no build meets together; 0 unless the state is "no" */
    Changes changes;
    const char *explanation; /* NULL if there are matches */
} Answer;

/* The site must have a matrix. The answer is in `arena`, and points to the question. */
Answer answer_question(Arena *arena, const Site *site, const Question *question);
