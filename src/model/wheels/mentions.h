/* What one list of wheels speaks of. Only there does the lack of a wheel mean "missing". */
#pragma once

#include "base/map.h"
#include "model/wheels/companion.h"

/* Start with `{.support.open_from = -1}`. */
typedef struct {
    Map values;               /* torch versions, pairing keys, channels and platforms */
    Map pythons;              /* apart, since "2.7" is also a torch */
    uint64_t cuda_majors;     /* bit 12 for "cu12" */
    const Pep440 *torch_from; /* the lowest "and higher"; or NULL */
    WheelSupport support;     /* only its open ranges */
} Mentions;

void mentions_add(Mentions *mentions, Arena *arena, const CompanionWheel *entry);
/* Notes that the list has a wheel of the version that a pairing names. */
void mentions_add_pairing(Mentions *mentions, Arena *arena, const char *pairing_key);

typedef struct TorchKeys TorchKeys;

/* `pairing_key` is that of the package asked about for this torch, or NULL. */
bool mentions_cover(const Mentions *mentions, const Combo *combo, const TorchKeys *torch,
                    const char *pairing_key);
