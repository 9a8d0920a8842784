#include "model/wheels/pairing.h"

#include "base/text.h"
#include "model/facts/facts.h"

static Pairing *pairing_for(Pairings *pairings, Arena *arena, const char *package,
                            const char *specifiers) {
    const char *key = arena_printf(arena, "%s%s", package, specifiers);
    for (size_t i = pairings->distinct.len; i-- > 0;)
        if (text_equal(pairings->distinct.items[i]->key, key))
            return pairings->distinct.items[i];
    Pairing *pairing = ARENA_NEW(arena, Pairing);
    pairing->key = key;
    if (!pep440_parse_specifiers(arena, specifiers, &pairing->versions) || !pairing->versions.len)
        return NULL;
    if (pairing->versions.items[0].op == PEP440_EQUAL)
        pairing->paired = &pairing->versions.items[0].version;
    VEC_PUSH(arena, &pairings->distinct, pairing);
    return pairing;
}

static const char *range_between(Arena *arena, const Pairing *below, const Pairing *above) {
    const char *from = below ? arena_printf(arena, ">=%s", below->paired->public_text) : "";
    if (!above || above->versions.items[0].wildcard)
        return from;
    return arena_printf(arena, "%s,<=%s", from, above->paired->public_text);
}

Pairings pairings_of(Arena *arena, const Facts *facts, const char *package,
                     const AxisValues *torches) {
    const Pairing **by_torch = ARENA_ARRAY(arena, const Pairing *, torches->len + 1);
    Pairings pairings = {by_torch};
    for (size_t i = 0; i < torches->len; i++) {
        const char *version = facts_paired_version(facts, package, torches->items[i].id);
        if (version)
            by_torch[i] =
                pairing_for(&pairings, arena, package, arena_printf(arena, "==%s", version));
    }
    for (size_t start = 0, end = 0; start < torches->len; start = ++end) {
        while (end < torches->len && !by_torch[end])
            end++;
        if (end == start)
            continue;
        const char *range = range_between(arena, start ? by_torch[start - 1] : NULL, by_torch[end]);
        const Pairing *between = pairing_for(&pairings, arena, package, range);
        for (size_t i = start; i < end; i++)
            by_torch[i] = between;
    }
    return pairings;
}

bool pairing_admits(const Pairing *pairing, const CompanionWheel *entry) {
    const Pep440 *version = &entry->wheel->name.version;
    if (entry->tie == TIE_NAME || (entry->tie == TIE_PAIRING && !pairing->paired))
        return false;
    /* 0.0.32.post1 often repairs 0.0.32, and as often rebuilds it for the next torch. */
    return pep440_satisfies(version, &pairing->versions) ||
           (entry->tie == TIE_NONE && pairing->paired &&
            pep440_compare_release(version, pairing->paired) == 0);
}
