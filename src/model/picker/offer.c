#include "model/picker/offer.h"

#include "base/text.h"

Subject build_subject(const Build *build) {
    const Combo *combo = &build->combo;
    return (Subject){combo->torch, combo->channel, combo->python, combo->platform};
}

bool builds_share_release(const Build *a, const Build *b) {
    return a->at[AXIS_TORCH] == b->at[AXIS_TORCH] && a->at[AXIS_CHANNEL] == b->at[AXIS_CHANNEL];
}

/* The facts that do not depend on the build's Python or its wheel. */
static Offer shared_facts(const Facts *facts, const Build *build) {
    Subject subject = build_subject(build);
    Offer offer = {
        .build = build,
        .needs = fit_needs(facts, subject),
        .needs_glibc = platform_system(subject.platform) == SYSTEM_LINUX,
        .status_fact = facts_find(facts, FACT_CUDA_STATUS, subject),
        .status = CUDA_UNLISTED,
    };
    if (offer.status_fact)
        offer.status =
            text_equal(offer.status_fact->value, "stable") ? CUDA_STABLE : CUDA_EXPERIMENTAL;
    if (offer.needs_glibc)
        offer.glibc_fact = facts_find(facts, FACT_GLIBC, subject);
    return offer;
}

/* `shared` is what was last looked up for the build's platform. */
static Offer offer_of(const Facts *facts, const Build *build, Offer *shared) {
    if (!shared->build || !builds_share_release(shared->build, build))
        *shared = shared_facts(facts, build);
    Offer offer = *shared;
    offer.build = build;
    offer.python_rank = (python_is_free_threaded(build->combo.python) ? 2U : 0U) +
                        (facts_python_end_of_life(facts, build->combo.python) == TIME_UNKNOWN);
    if (build->glibc)
        offer.glibc_fact = NULL;
    offer.glibc = offer.glibc_fact ? offer.glibc_fact->value : build->glibc;
    return offer;
}

static int compare_tiers(const Offer *a, const Offer *b) {
    int order = COMPARE(b->build->at[AXIS_TORCH], a->build->at[AXIS_TORCH]);
    if (!order)
        order =
            COMPARE(channel_kind(a->build->combo.channel), channel_kind(b->build->combo.channel));
    return order ? order : COMPARE(a->status, b->status);
}

static int compare_offers(const void *left, const void *right) {
    const Offer *a = left;
    const Offer *b = right;
    const int orders[] = {
        compare_tiers(a, b),
        COMPARE(a->build->at[AXIS_PLATFORM], b->build->at[AXIS_PLATFORM]),
        COMPARE(b->build->at[AXIS_CHANNEL], a->build->at[AXIS_CHANNEL]),
        COMPARE(a->python_rank, b->python_rank),
        COMPARE(b->build->at[AXIS_PYTHON], a->build->at[AXIS_PYTHON]),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

Offers offers_list(Arena *arena, const Site *site) {
    const Build *builds = site->matrix->builds.items;
    size_t count = site->matrix->builds.len;
    Offer *shared = ARENA_ARRAY(arena, Offer, site->matrix->axes[AXIS_PLATFORM].len);
    Offers offers = {ARENA_ARRAY(arena, Offer, count), count, count};
    for (size_t i = 0; i < count; i++)
        offers.items[i] = offer_of(site->facts, &builds[i], &shared[builds[i].at[AXIS_PLATFORM]]);
    VEC_SORT(&offers, compare_offers);
    for (size_t i = 1; i < count; i++)
        offers.items[i].tier =
            offers.items[i - 1].tier + (compare_tiers(&offers.items[i - 1], &offers.items[i]) != 0);
    return offers;
}

static void add_note(Arena *arena, Notes *notes, const Fact *fact, const char *text) {
    VEC_PUSH(arena, notes, (Note){text, fact ? fact->source : NULL});
}

static void add_cuda_notes(Arena *arena, Notes *notes, const Offer *offer) {
    const Needs *needs = &offer->needs;
    const char *cuda = axis_name(arena, AXIS_CHANNEL, offer->build->combo.channel);
    add_note(arena, notes, needs->architectures,
             needs->architectures
                 ? arena_printf(arena, "Compiled for compute capability %s.",
                                fit_architectures_text(arena, needs->architectures))
                 : "Which GPUs this build is compiled for is unknown.");
    if (needs->driver_floor)
        add_note(arena, notes, needs->driver_floor,
                 arena_printf(arena, "Needs driver %s or later.", needs->driver_floor->value));
    if (needs->driver)
        add_note(arena, notes, needs->driver,
                 arena_printf(arena, "All of %s's features need driver %s or later.", cuda,
                              needs->driver->value));
    if (offer->status_fact)
        add_note(arena, notes, offer->status_fact,
                 arena_printf(arena, "PyTorch calls %s %s for this release.", cuda,
                              offer->status_fact->value));
    add_note(arena, notes, NULL,
             "It brings its own CUDA libraries: an installed toolkit need not match, unless you "
             "compile extensions.");
}

static void add_pypi_note(Arena *arena, Notes *notes, const Fact *pypi, const Build *build) {
    const char *gives = "this same build";
    if (!text_equal(pypi->value, build->combo.channel))
        gives = channel_kind(pypi->value) == CHANNEL_CPU
                    ? "a CPU-only build, which reports “Torch not compiled with CUDA enabled”"
                    : arena_printf(arena, "the %s build instead",
                                   axis_name(arena, AXIS_CHANNEL, pypi->value));
    add_note(arena, notes, pypi,
             arena_printf(arena, "Without the index address, pip installs %s.", gives));
}

Notes offer_notes(Arena *arena, const Site *site, const Offer *offer) {
    Notes notes = {0};
    Subject subject = build_subject(offer->build);
    if (offer->needs.uses_cuda)
        add_cuda_notes(arena, &notes, offer);
    if (offer->glibc)
        add_note(arena, &notes, offer->glibc_fact,
                 arena_printf(arena, "Needs glibc %s or later.", offer->glibc));
    const Fact *abi = facts_find(site->facts, FACT_CXX11_ABI, subject);
    if (abi)
        add_note(arena, &notes, abi,
                 abi->flag ? "Extensions must use the C++11 ABI (cxx11abiTRUE)."
                           : "Extensions must use the old C++ ABI (cxx11abiFALSE).");
    const Fact *pypi = facts_find(site->facts, FACT_PYPI, subject);
    if (pypi)
        add_pypi_note(arena, &notes, pypi, offer->build);
    return notes;
}
