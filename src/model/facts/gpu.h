/* GPUs as people name them. static/js/picker-gpu.js reads names by the same rules. */
#pragma once

#include "model/facts/facts.h"

enum {
    CAPABILITY_LIMIT = 1000
};

/* Reads "8.6", "sm_86", "sm86" or "compute_86"; 0 if it is none of them. */
Capability capability_parse(const char *text);
/* "8.6" */
const char *capability_text(Arena *arena, Capability capability);

/* A model's name in lower case, without spacing, remarks in brackets, memory size and words such
 * as NVIDIA, GeForce or Laptop: "rtx5090". */
const char *gpu_key(Arena *arena, const char *name);

typedef struct {
    const char *name; /* "RTX 5090", or "compute capability 12.0" */
    Capability capability;
} Gpu;

/* Finds a model or a capability. A shortened name ("5090") is taken if all the models that it
 * could mean share one capability. */
MUST_USE bool gpu_find(const Facts *facts, Arena *arena, const char *typed, Gpu *gpu);
/* A few model names near to what was typed, nearest first. */
Strings gpu_suggestions(const Facts *facts, Arena *arena, const char *typed);

/* The models of one capability. */
typedef struct {
    Capability capability;
    const Fact *fact;
    Strings models;
} Generation;

typedef VEC(Generation) Generations;

/* Every capability that has a model, highest first. */
Generations gpu_generations(const Facts *facts, Arena *arena);
/* Whether the capability is that of embedded parts, such as Jetsons. */
bool capability_is_embedded(const Facts *facts, Capability capability);

/* Fills `facts->gpus` from the finished table of GPUs. */
void gpu_index(Facts *facts, Arena *arena);
