/* Which torch releases serve a generation of GPUs. */
#pragma once

#include "model/picker/offer.h"

/* One build for each torch and CUDA of a platform, best first. Python makes no difference here. */
typedef VEC(const Offer *) OfferList;

/* The platform's CUDA builds; of one channel only, unless `channel` is NULL. */
OfferList span_builds(Arena *arena, Offers offers, const char *platform, const char *channel);

typedef struct {
    GpuFit fit;          /* the best of any build: native, PTX, unknown or no */
    const Offer *newest; /* with that fit, if it is native or PTX; otherwise NULL */
    const Offer *oldest; /* where the unbroken run that ends at `newest` starts */
    bool later_unknown;  /* some newer torch may run too */
} Span;

Span span_of(OfferList builds, Capability capability, bool embedded);
