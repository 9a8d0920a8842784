/* The sentences of an answer without a match. static/js/picker-explain.js writes the same ones. */
#pragma once

#include "model/picker/changes.h"

/* "torch 2.8.0 with CUDA 12.8 has no Linux ARM64 wheel." */
const char *explain_clash(const Trial *trial, PartSet clash);
/* For a question with `parts` that no source covers together. */
const char *explain_silence(const Trial *trial, PartSet parts);
/* For a question whose best build is in doubt. */
const char *explain_unverified(const Trial *trial, const Verdict *best);
/* " CUDA 12.9 has one, and so has torch 2.9.0.", to follow one of the above; or "". */
const char *explain_changes(Arena *arena, PartSet clash, Changes changes);
