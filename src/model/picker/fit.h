/* Whether a torch build runs on a machine. These rules exist only here: the browser is given
 * their verdicts as data. */
#pragma once

#include "model/facts/facts.h"

/* Each list is ordered best first. The browser's data holds these numbers. */
typedef enum {
    GPU_NATIVE,
    GPU_PTX,
    GPU_UNKNOWN,
    GPU_DOUBTFUL, /* unknown, and the most similar build that the facts know does not run */
    GPU_NO,
} GpuFit;

typedef enum {
    DRIVER_SUFFICIENT,
    DRIVER_ABOVE_FLOOR, /* runs; the facts do not say whether only as DRIVER_MINOR does */
    DRIVER_MINOR,       /* runs through minor-version compatibility only */
    DRIVER_UNKNOWN,
    DRIVER_NO,
} DriverFit;

/* The facts about one build. Each is NULL where they are silent. */
typedef struct {
    bool uses_cuda;
    bool on_arm;
    const Fact *architectures;
    const Fact *similar; /* another build's architectures: only ever a reason for doubt, never for a
                            yes or a no */
    const Fact *driver_floor;
    const Fact *driver;
} Needs;

Needs fit_needs(const Facts *facts, Subject build);

/* `embedded` is capability_is_embedded's answer. Such a GPU is part of an ARM board. */
GpuFit fit_gpu(const Needs *needs, Capability capability, bool embedded);
/* PTX is compiled by the driver, which minor-version compatibility does not cover. */
DriverFit fit_driver(const Needs *needs, const char *driver, bool through_ptx);
/* A package's GPU floor against a GPU: native, unknown or no. */
GpuFit fit_package_gpu(const Fact *floor, Capability capability);

/* "7.5 8.0 12.0+PTX" */
const char *fit_architectures_text(Arena *arena, const Fact *fact);

/* A verdict as one word for scripts, such as "ptx", and as words for people. */
typedef struct {
    const char *id;
    const char *text;
} FitName;

FitName gpu_fit_name(GpuFit fit);
FitName driver_fit_name(DriverFit fit);
