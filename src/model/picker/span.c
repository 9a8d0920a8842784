#include "model/picker/span.h"

#include "base/text.h"

OfferList span_builds(Arena *arena, Offers offers, const char *platform, const char *channel) {
    OfferList builds = {0};
    for (const Offer *offer = offers.items; offer && offer < offers.items + offers.len; offer++) {
        const Combo *combo = &offer->build->combo;
        if (offer->needs.uses_cuda && text_equal(combo->platform, platform) &&
            (!channel || text_equal(combo->channel, channel)) &&
            !(builds.len &&
              builds_share_release(builds.items[builds.len - 1]->build, offer->build)))
            VEC_PUSH(arena, &builds, offer);
    }
    return builds;
}

static GpuFit plain_fit(const Offer *offer, Capability capability, bool embedded) {
    GpuFit fit = fit_gpu(&offer->needs, capability, embedded);
    return fit == GPU_DOUBTFUL ? GPU_UNKNOWN : fit;
}

Span span_of(OfferList builds, Capability capability, bool embedded) {
    Span span = {GPU_NO};
    size_t newest = 0;
    for (size_t i = 0; i < builds.len; i++) {
        GpuFit fit = plain_fit(builds.items[i], capability, embedded);
        if (fit < span.fit) {
            span.fit = fit;
            newest = i;
        }
    }
    if (span.fit >= GPU_UNKNOWN)
        return span;
    span.newest = builds.items[newest];
    for (size_t i = 0; i < builds.len; i++) {
        const Offer *offer = builds.items[i];
        GpuFit fit = plain_fit(offer, capability, embedded);
        if (i >= newest && fit != span.fit)
            break;
        span.oldest = offer;
        span.later_unknown |=
            fit == GPU_UNKNOWN && offer->build->at[AXIS_TORCH] > span.newest->build->at[AXIS_TORCH];
    }
    return span;
}
