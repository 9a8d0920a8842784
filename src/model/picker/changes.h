/* The smallest changes to a question that give it an answer. static/js/picker-explain.js finds the
 * same ones. */
#pragma once

#include "model/picker/trial.h"

typedef struct {
    Verdict verdict;  /* of the build that the change leads to; `failed` is what changes */
    const char *text; /* "torch 2.9.0 and CUDA 12.8" */
} Change;

typedef VEC(Change) Changes;

/* Cheapest first. The GPU is never changed, and the platform only to escape a known `clash`. `sure`
 * is for a question that has unverified builds: it is worth a change only to be rid of all doubt,
 * with the same packages. */
Changes changes_find(const Trial *trial, Verdicts ranked, PartSet clash, bool sure);

/* What a failed part must become for the verdict's build; NULL for a package, which is left out. */
const char *change_value(const Verdict *verdict, unsigned part);
