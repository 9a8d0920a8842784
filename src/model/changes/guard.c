#include "model/changes/guard.h"

#include "base/map.h"

enum {
    LOSS_DIVISOR = 10
};

static const char *entry_key(Arena *arena, const Entry *entry) {
    return *entry->item ? arena_printf(arena, "%s %s", entry->version, entry->item)
                        : entry->version;
}

/* Notes each loss that no earlier day has seen, and holds its entry. */
static void hold_losses(Arena *arena, const GuardCase *asked, GuardVerdict *verdict) {
    Map earlier = {0};
    for (size_t i = 0; i < asked->pending.len; i++)
        *map_slot(&earlier, arena, asked->pending.items[i].entry) = &asked->pending.items[i];
    for (Pairing pair = {asked->stored, asked->reply}; pairing_next(&pair);) {
        if (pair.new)
            continue;
        const char *key = entry_key(arena, pair.old);
        const Loss *known = map_get(&earlier, key);
        Time missed = known ? MIN(known->missed, asked->now) : asked->now;
        if (time_days_between(missed, asked->now) > 0)
            continue;
        VEC_PUSH(arena, &verdict->pending, (Loss){key, missed});
        VEC_PUSH(arena, &verdict->held, *pair.old);
    }
}

GuardVerdict guard_judge(Arena *arena, const GuardCase *asked) {
    GuardVerdict verdict = {0};
    if (!asked->accept_removals)
        hold_losses(arena, asked, &verdict);
    verdict.missing = verdict.pending.len;
    verdict.example = verdict.missing ? verdict.pending.items[verdict.missing - 1].entry : NULL;
    if (verdict.missing * LOSS_DIVISOR > asked->stored->len)
        return (GuardVerdict){
            .refused = true, .missing = verdict.missing, .example = verdict.example};

    for (Pairing pair = {asked->stored, asked->reply}; pairing_next(&pair);) {
        if (!pair.new)
            continue;
        if (verdict.missing && pair.old && pair.old->yanked && !pair.new->yanked)
            VEC_PUSH(arena, &verdict.held, *pair.old);
        else
            VEC_PUSH(arena, &verdict.entries, *pair.new);
    }
    for (size_t i = 0; i < verdict.held.len; i++)
        VEC_PUSH(arena, &verdict.entries, verdict.held.items[i]);
    inventory_settle(&verdict.entries);
    inventory_settle(&verdict.held);
    return verdict;
}
