/* Ties the wheels of other packages to the torch builds, and names those that it cannot. */
#include "base/text.h"
#include "model/wheels/companion.h"
#include "read/readers.h"

enum {
    LIMIT_PACKAGES = 1000,
    LIMIT_WHEELS_PER_PACKAGE = 100000,
    LIMIT_VARIETY = 5000,
    /* A package with more untold wheels than this gets a note for each version instead. */
    NOTES_BY_WHEEL = 100,
};

/* The first list that takes the folder past a limit gets the blame. */
static bool within_limits(const WheelLists *wheels, Arena *arena, Diag *diag) {
    Map counts = {0};
    for (size_t i = 0; i < wheels->lists.len; i++) {
        const WheelList *list = wheels->lists.items[i];
        for (size_t j = 0; j < list->wheels.len; j++) {
            const Wheel *wheel = &list->wheels.items[j];
            size_t **count = (size_t **)map_slot(&counts, arena, wheel->name.package);
            if (!*count)
                *count = ARENA_NEW(arena, size_t);
            bool too_many = ++**count > LIMIT_WHEELS_PER_PACKAGE && !wheel_is_torch(wheel);
            if (counts.len > LIMIT_PACKAGES || too_many) {
                diag_add(diag, DIAG_ERROR, (Place){list->path, wheel->line},
                         "the wheel lists may name at most %s packages, with %s wheels each",
                         text_grouped(arena, LIMIT_PACKAGES),
                         text_grouped(arena, LIMIT_WHEELS_PER_PACKAGE));
                return false;
            }
        }
    }
    return true;
}

static void check_variety(const Companion *package, Arena *arena, Diag *diag) {
    if (package->variety > LIMIT_VARIETY)
        diag_add(diag, DIAG_ERROR, (Place){package->wheels.items[0].list->path, 1},
                 "%s has more than %s combinations of tags, channel and Requires-Python for one "
                 "torch",
                 package->name, text_grouped(arena, LIMIT_VARIETY));
}

static unsigned doubts_of(const CompanionWheel *entry) {
    return companion_wheel_is_offered(entry) ? companion_wheel_doubts(entry) : 0;
}

static void note_untold(const Companion *package, Arena *arena, Diag *diag) {
    size_t untold = 0;
    for (size_t i = 0; i < package->wheels.len; i++)
        untold += doubts_of(&package->wheels.items[i]) != 0;
    Map noted = {0};
    for (size_t i = 0; i < package->wheels.len; i++) {
        const CompanionWheel *entry = &package->wheels.items[i];
        const char *doubts = companion_doubts_text(doubts_of(entry));
        if (!doubts)
            continue;
        const char *text =
            untold <= NOTES_BY_WHEEL
                ? arena_printf(arena, "%s does not say %s", entry->wheel->file, doubts)
                : arena_printf(arena, "a wheel of %s %s does not say %s", package->name,
                               entry->wheel->name.version.text, doubts);
        void **slot = map_slot(&noted, arena, text);
        if (!*slot || untold <= NOTES_BY_WHEEL)
            diag_add(diag, DIAG_NOTE, (Place){entry->list->path, entry->wheel->line},
                     "%s, so it stays unverified", text);
        *slot = &noted;
    }
}

static void merge(Site *site, Parts parts, Diag *diag) {
    (void)parts;
    Arena scratch = {0};
    if (site->wheels && within_limits(site->wheels, &scratch, diag))
        site->companions = companions_build(site, &site->arena);
    for (size_t i = 0; site->companions && i < site->companions->packages.len; i++) {
        check_variety(&site->companions->packages.items[i], &scratch, diag);
        note_untold(&site->companions->packages.items[i], &scratch, diag);
    }
    arena_free(&scratch);
}

const Reader companions_reader = {.merge = merge};
