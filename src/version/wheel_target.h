/* What a wheel was built against, as its local version or its folder says:
 * "cu124torch2.5", "cu12torch2.6cxx11abiFALSE", "torch2100cu128", "rocm6.4". */
#pragma once

#include "version/pep440.h"

typedef enum {
    TARGET_ABI_UNSTATED,
    TARGET_ABI_OLD,
    TARGET_ABI_CXX11,
} TargetAbi;

/* What cannot be told is left zero. */
typedef struct {
    const char *channel; /* "cu128", "cpu", "rocm6.4", "xpu" */
    unsigned cuda_major; /* 12 for "cu12", which names no channel; otherwise 0 */
    const char *torch;   /* "2.5" for any 2.5.x, or "2.7.1" */
    bool and_higher;     /* that torch and every later one */
    bool torch_unclear;  /* a torch is named, but not so that it can be told: "torch210" */
    TargetAbi abi;
} WheelTarget;

/* `label` is a local version, or NULL. The texts are in `arena`. */
WheelTarget wheel_target_parse(Arena *arena, const char *label);
/* The same for a folder's name. It says nothing unless all of it is understood, since a folder
 * may be called anything. */
WheelTarget wheel_target_of_folder(Arena *arena, const char *folder);

/* Fills in what `target` does not say from `more`. */
void wheel_target_complete(WheelTarget *target, const WheelTarget *more);
