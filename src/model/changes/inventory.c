#include "model/changes/inventory.h"

#include "base/text.h"

static int compare_identity(const Entry *a, const Entry *b) {
    int order = strcmp(a->name, b->name);
    order = order ? order : text_compare_natural(a->version, b->version);
    return order ? order : text_compare_natural(a->item, b->item);
}

static int compare_yanked_first(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    int order = compare_identity(a, b);
    return order ? order : COMPARE(b->yanked, a->yanked);
}

void inventory_settle(Inventory *inventory) {
    VEC_SORT(inventory, compare_yanked_first);
    size_t kept = 0;
    for (size_t i = 0; i < inventory->len; i++)
        if (kept == 0 || compare_identity(&inventory->items[kept - 1], &inventory->items[i]) != 0)
            inventory->items[kept++] = inventory->items[i];
    inventory->len = kept;
}

static const Entry *entry_at(const Inventory *inventory, size_t index) {
    return index < inventory->len ? &inventory->items[index] : NULL;
}

bool pairing_next(Pairing *pair) {
    const Entry *old = entry_at(pair->before, pair->before_at);
    const Entry *new = entry_at(pair->after, pair->after_at);
    int order = old && new ? compare_identity(old, new) : 0;
    pair->old = order <= 0 ? old : NULL;
    pair->new = order >= 0 ? new : NULL;
    pair->before_at += pair->old != NULL;
    pair->after_at += pair->new != NULL;
    return old || new;
}

typedef struct {
    Arena *arena;
    SourceKind kind;
    Changes *changes;
    size_t latest[EVENT_KINDS]; /* one past the index of each event's last Change, or 0 */
} Recorder;

static void record(Recorder *recorder, Event event, const Entry *entry) {
    Arena *arena = recorder->arena;
    Changes *changes = recorder->changes;
    size_t *latest = &recorder->latest[event];
    if (!*latest || !text_equal(changes->items[*latest - 1].name, entry->name) ||
        !text_equal(changes->items[*latest - 1].version, entry->version)) {
        VEC_PUSH(arena, changes,
                 (Change){.kind = recorder->kind,
                          .event = event,
                          .name = arena_strdup(arena, entry->name),
                          .version = arena_strdup(arena, entry->version),
                          .published = event == EVENT_ADDED ? entry->published : TIME_UNKNOWN});
        *latest = changes->len;
    }
    if (*entry->item)
        VEC_PUSH(arena, &changes->items[*latest - 1].items, arena_strdup(arena, entry->item));
}

void inventory_compare(Arena *arena, SourceKind kind, const Inventory *before,
                       const Inventory *after, Changes *changes) {
    Recorder recorder = {.arena = arena, .kind = kind, .changes = changes};
    for (Pairing pair = {before, after}; pairing_next(&pair);) {
        if (!pair.new) {
            record(&recorder, EVENT_REMOVED, pair.old);
            continue;
        }
        if (!pair.old)
            record(&recorder, EVENT_ADDED, pair.new);
        if (pair.new->yanked != (pair.old && pair.old->yanked))
            record(&recorder, pair.new->yanked ? EVENT_YANKED : EVENT_UNYANKED, pair.new);
    }
}
