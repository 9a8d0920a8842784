#include "model/changes/stock.h"

#include "model/crates/registry.h"

Entry build_entry(Arena *arena, const Build *build) {
    const Combo *combo = &build->combo;
    const char *channel = combo->channel ? combo->channel : NO_CHANNEL;
    return (Entry){.name = "torch",
                   .version = combo->torch,
                   .item = arena_printf(arena, "%s %s %s", channel, combo->python, combo->platform),
                   .yanked = build->yanked,
                   .origin = build};
}

static void stock_builds(Arena *arena, const Builds *builds, Inventory *inventory) {
    for (size_t i = 0; i < builds->len; i++)
        VEC_PUSH(arena, inventory, build_entry(arena, &builds->items[i]));
}

void stock_matrix(Arena *arena, const Matrix *matrix, Inventory *inventory) {
    for (; matrix; matrix = matrix->development) {
        stock_builds(arena, &matrix->builds, inventory);
        stock_builds(arena, &matrix->yanked, inventory);
        stock_builds(arena, &matrix->channelless, inventory);
    }
}

void stock_wheels(Arena *arena, const WheelList *list, Inventory *inventory) {
    for (size_t i = 0; i < list->wheels.len; i++) {
        const Wheel *wheel = &list->wheels.items[i];
        /* Different channels hold different wheels of one name; the host may change freely. */
        const char *channel = wheel->target.channel;
        const char *item =
            channel ? arena_printf(arena, "%s/%s", channel, wheel->file) : wheel->file;
        VEC_PUSH(arena, inventory,
                 (Entry){.name = wheel->name.package,
                         .version = wheel->name.version.public_text,
                         .item = item,
                         .yanked = wheel->yanked,
                         .origin = wheel});
    }
}

void stock_crate(Arena *arena, const Crate *crate, Inventory *inventory) {
    for (size_t i = 0; crate && i < crate->release_count; i++) {
        const Release *release = &crate->releases[i];
        VEC_PUSH(arena, inventory,
                 (Entry){.name = crate->slug,
                         .version = release->version,
                         .item = "",
                         .yanked = release->yanked,
                         .published = release->published,
                         .origin = release});
    }
}

static Inventory site_stock(Arena *arena, const Site *site, SourceKind kind) {
    Inventory inventory = {0};
    if (kind == SOURCE_TORCH)
        stock_matrix(arena, site->matrix, &inventory);
    for (size_t i = 0; kind == SOURCE_WHEELS && site->wheels && i < site->wheels->lists.len; i++)
        stock_wheels(arena, site->wheels->lists.items[i], &inventory);
    inventory_settle(&inventory);
    return inventory;
}

/* One crate at a time, since a whole registry has millions of releases. */
static void compare_crates(Arena *arena, Arena *scratch, const Crate *before, const Crate *after,
                           Changes *changes) {
    Inventory old = {0};
    Inventory new = {0};
    arena_reset(scratch);
    stock_crate(scratch, before, &old);
    stock_crate(scratch, after, &new);
    inventory_settle(&old);
    inventory_settle(&new);
    inventory_compare(arena, SOURCE_CRATE, &old, &new, changes);
}

Changes sites_compare(Arena *arena, const Site *before, const Site *after) {
    static const SourceKind kinds[] = {SOURCE_TORCH, SOURCE_WHEELS};
    Changes changes = {0};
    Arena scratch = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Inventory old = site_stock(&scratch, before, kinds[i]);
        Inventory new = site_stock(&scratch, after, kinds[i]);
        inventory_compare(arena, kinds[i], &old, &new, &changes);
    }
    for (size_t i = 0; after->registry && i < after->registry->crate_count; i++) {
        const Crate *crate = &after->registry->crates[i];
        compare_crates(arena, &scratch, registry_find(before->registry, crate->slug), crate,
                       &changes);
    }
    for (size_t i = 0; before->registry && i < before->registry->crate_count; i++) {
        const Crate *crate = &before->registry->crates[i];
        if (!registry_find(after->registry, crate->slug))
            compare_crates(arena, &scratch, crate, NULL, &changes);
    }
    arena_free(&scratch);
    return changes;
}
