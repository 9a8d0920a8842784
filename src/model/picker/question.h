/* What someone asks of the picker. Every part is optional. */
#pragma once

#include "model/facts/gpu.h"
#include "model/matrix/axis.h"

enum {
    MAX_ADDONS = 16
};

/* A part of a question that a build can fail. The first are the axes. */
typedef enum {
    PART_GPU = AXIS_COUNT,
    PART_DRIVER,
    PART_GLIBC,
    PART_ADDON, /* the first package; the others follow */
    PART_COUNT = PART_ADDON + MAX_ADDONS,
} Part;

/* A set of parts. */
typedef uint32_t PartSet;

#define PART_BIT(part) ((PartSet)1 << (part))
#define AXIS_PARTS (PART_BIT(AXIS_COUNT) - 1)
#define ADDON_PARTS (~(PART_BIT(PART_ADDON) - 1))
#define MACHINE_PARTS (~AXIS_PARTS & ~ADDON_PARTS)

typedef struct {
    /* Canonical values or NULL: a range's text, a channel, a Python, a platform, a GPU's name, a
     * driver, a glibc, then packages. */
    const char *parts[PART_COUNT];
    const VersionRange *torch;
    Capability capability;
    size_t addon_count;
} Question;

/* "torch", "cuda", "python", "platform", "gpu", "driver", "glibc" or "with". */
const char *part_key(unsigned part);
/* "CUDA 12.8", "RTX 5090", "driver 535", "flash-attn". */
const char *part_name(Arena *arena, unsigned part, const char *value);

/* Sets a part from what was typed; PART_ADDON adds a package. Returns NULL, or what is wrong. */
MUST_USE const char *question_set(Question *question, Arena *arena, const Facts *facts,
                                  unsigned part, const char *typed);

/* The parts that were given. */
PartSet question_parts(const Question *question);
