/* The questions asked of a companion package. companion_build.c prepares the answers. */
#include "model/wheels/companion.h"

#include <stdlib.h>

#include "base/text.h"
#include "model/facts/facts.h"
#include "model/wheels/companion_index.h"

typedef struct {
    const CompanionWheel *entry;
    unsigned doubts;
} Match;

typedef struct {
    const CompanionIndex *index;
    const Build *build;
    Arena *arena;
    VEC(Match) matches; /* all with doubts, or all without */
} Search;

static int compare_name(const void *name, const void *package) {
    return strcmp(name, ((const Companion *)package)->name);
}

const Companion *companions_find(const Companions *companions, const char *name) {
    if (!companions || !name)
        return NULL;
    return bsearch(name, companions->packages.items, companions->packages.len, sizeof(Companion),
                   compare_name);
}

bool companion_wheel_is_offered(const CompanionWheel *entry) {
    return !entry->wheel->yanked && !entry->wheel->name.version.is_dev;
}

unsigned companion_wheel_doubts(const CompanionWheel *entry) {
    const WheelTarget *target = &entry->wheel->target;
    return (entry->tie == TIE_NONE ? DOUBT_TORCH : 0) |
           (target->channel || target->cuda_major ? 0 : DOUBT_CHANNEL);
}

static bool suits_channel(const WheelTarget *target, const char *channel) {
    if (target->channel)
        return text_equal(target->channel, channel);
    return !target->cuda_major || target->cuda_major == channel_cuda(channel) / 10;
}

/* The two C++ ABIs are those of libstdc++, so a Windows wheel that names one means nothing by it.
 */
static bool suits_abi(const Search *search, TargetAbi wanted, unsigned *doubts) {
    const Combo *combo = &search->build->combo;
    if (wanted == TARGET_ABI_UNSTATED || platform_system(combo->platform) != SYSTEM_LINUX)
        return true;
    TorchAbi abi =
        facts_torch_abi(search->index->facts, combo->torch, combo->channel, combo->platform);
    if (abi == TORCH_ABI_UNKNOWN)
        *doubts |= DOUBT_ABI;
    return abi == TORCH_ABI_UNKNOWN || (abi == TORCH_ABI_CXX11) == (wanted == TARGET_ABI_CXX11);
}

static bool is_certain(const Search *search) {
    return search->matches.len && !search->matches.items[0].doubts;
}

static void consider(Search *search, const WheelKind *kind) {
    const CompanionWheel *entry = kind->items[0];
    const Wheel *wheel = entry->wheel;
    const Build *build = search->build;
    if (!suits_channel(&wheel->target, build->combo.channel) ||
        !wheel_supports_platform(&wheel->support, build->combo.platform) ||
        !wheel_supports_python(&wheel->support, build->combo.python) ||
        !pep440_admits_python(&entry->requires_python, build->combo.python))
        return;
    unsigned doubts = companion_wheel_doubts(entry);
    if (!suits_abi(search, wheel->target.abi, &doubts))
        return;
    bool certain = is_certain(search);
    if (certain && doubts)
        return;
    if (!certain && !doubts)
        search->matches.len = 0;
    for (size_t i = 0; i < kind->len; i++)
        VEC_PUSH(search->arena, &search->matches, (Match){kind->items[i], doubts});
}

static void consider_all(Search *search, const Shelf *shelf) {
    for (size_t i = 0; shelf && i < shelf->kinds.len; i++)
        consider(search, shelf->kinds.items[i]);
}

static void gather(Search *search, const TorchKeys *torch, const Pairing *pairing) {
    const CompanionIndex *index = search->index;
    consider_all(search, map_get(&index->by_torch, torch->release));
    consider_all(search, map_get(&index->by_torch, torch->series));
    for (size_t i = 0; i < index->and_higher.kinds.len; i++) {
        const WheelKind *kind = index->and_higher.kinds.items[i];
        if (pep440_compare(&torch->version, &kind->items[0]->torch) >= 0)
            consider(search, kind);
    }
    consider_all(search, pairing ? &pairing->wheels : &index->untied);
}

/* A package's wheels lie in one array, best first. */
static int compare_matches(const void *left, const void *right) {
    const Match *a = left;
    const Match *b = right;
    int order = COMPARE(__builtin_popcount(a->doubts), __builtin_popcount(b->doubts));
    return order ? order : COMPARE(a->entry, b->entry);
}

static bool is_known_gap(const Companion *package, const Combo *combo) {
    Subject subject = {combo->torch, combo->channel, combo->python, combo->platform, package->name};
    return facts_find(package->index->facts, FACT_GAPS, subject) != NULL;
}

static bool is_covered(const CompanionIndex *index, const Combo *combo, const TorchKeys *torch,
                       const Pairing *pairing) {
    for (size_t i = 0; i < index->sources.len; i++)
        if (mentions_cover(index->sources.items[i], combo, torch, pairing ? pairing->key : NULL))
            return true;
    return false;
}

static CompanionFit fit_of_matches(Search *search) {
    VEC_SORT(&search->matches, compare_matches);
    CompanionFit fit = {search->matches.items[0].doubts ? COMPANION_UNVERIFIED : COMPANION_BUILT};
    Map seen = {0};
    for (size_t i = 0; i < search->matches.len; i++) {
        const Match *match = &search->matches.items[i];
        const Wheel *wheel = match->entry->wheel;
        void **slot = map_slot(&seen, search->arena, wheel->file);
        if (!*slot)
            VEC_PUSH(search->arena, &fit.candidates,
                     (Candidate){wheel, match->entry->route, match->doubts});
        *slot = &seen;
    }
    return fit;
}

CompanionFit companion_fit(const Companion *package, const Build *build, Arena *arena) {
    const CompanionIndex *index = package->index;
    const TorchKeys *torch = &index->torches[build->at[AXIS_TORCH]];
    const Pairing *pairing = index->pairings ? index->pairings[build->at[AXIS_TORCH]] : NULL;
    Search search = {.index = index, .build = build, .arena = arena};
    gather(&search, torch, pairing);
    /* A wheel that is there outweighs a fact that says there is none; a doubtful one does not. */
    if (is_certain(&search))
        return fit_of_matches(&search);
    if (is_known_gap(package, &build->combo))
        return (CompanionFit){COMPANION_MISSING};
    if (search.matches.len)
        return fit_of_matches(&search);
    bool covered = is_covered(index, &build->combo, torch, pairing);
    return (CompanionFit){covered ? COMPANION_MISSING : COMPANION_UNKNOWN};
}

const char *companion_verdict_text(CompanionVerdict verdict) {
    static const char *const texts[] = {"built", "unverified", "unknown", "missing"};
    return texts[verdict];
}

const char *companion_doubts_text(unsigned doubts) {
    if ((doubts & DOUBT_TORCH) && (doubts & DOUBT_CHANNEL))
        return "which torch and CUDA it was built for";
    if (doubts & DOUBT_TORCH)
        return "which torch it was built for";
    if (doubts & DOUBT_CHANNEL)
        return "which CUDA it was built for";
    return doubts ? "whether this torch has the C++ ABI that it needs" : NULL;
}
