/* Sorts the wheels of every list into packages, ranks them and shelves them by torch. */
#include <inttypes.h>

#include "base/text.h"
#include "model/facts/facts.h"
#include "model/wheels/companion_index.h"
#include "model/wheels/route.h"

typedef struct {
    Companion package;
    CompanionIndex *index;
    Pairings pairings;
} Draft;

typedef struct {
    const Site *site;
    Arena *arena;
    Routes routes;
    Strings paired_packages;
    const AxisValues *torch_axis; /* empty without a matrix */
    const TorchKeys *torches;
    Map drafts; /* by package */
    Strings names;
} Builder;

static const char *release_key(Arena *arena, const Pep440 *version, size_t parts) {
    const char *series = arena_printf(arena, "%" PRIu64 ".%" PRIu64, pep440_part(version, 0),
                                      pep440_part(version, 1));
    return parts < 3 ? series : arena_printf(arena, "%s.%" PRIu64, series, pep440_part(version, 2));
}

static const TorchKeys *torch_keys(Arena *arena, const AxisValues *axis) {
    TorchKeys *keys = ARENA_ARRAY(arena, TorchKeys, axis->len);
    for (size_t i = 0; i < axis->len; i++) {
        keys[i].series = keys[i].release = axis->items[i].id;
        if (!pep440_parse(arena, axis->items[i].id, &keys[i].version))
            continue;
        keys[i].series = release_key(arena, &keys[i].version, 2);
        keys[i].release = release_key(arena, &keys[i].version, 3);
    }
    return keys;
}

static bool has_pairings(const Builder *builder, const char *name) {
    for (size_t i = 0; i < builder->paired_packages.len; i++)
        if (text_equal(builder->paired_packages.items[i], name))
            return true;
    return false;
}

static Draft *draft_for(Builder *builder, const char *name) {
    Draft **slot = (Draft **)map_slot(&builder->drafts, builder->arena, name);
    if (*slot)
        return *slot;
    Draft *draft = *slot = ARENA_NEW(builder->arena, Draft);
    VEC_PUSH(builder->arena, &builder->names, name);
    draft->index = ARENA_NEW(builder->arena, CompanionIndex);
    *draft->index = (CompanionIndex){builder->site->facts, builder->torches};
    draft->package = (Companion){.name = name, .index = draft->index};
    if (has_pairings(builder, name)) {
        draft->pairings =
            pairings_of(builder->arena, builder->site->facts, name, builder->torch_axis);
        draft->index->pairings = draft->pairings.by_torch;
    }
    return draft;
}

/* A wheel that names a torch, however unclearly, was not built for whichever the facts pair. */
static Tie tie_of(const Builder *builder, const Draft *draft, const Wheel *wheel, Pep440 *torch) {
    if (wheel->target.torch && pep440_parse(builder->arena, wheel->target.torch, torch))
        return TIE_NAME;
    bool paired = draft->index->pairings && !wheel->target.torch_unclear &&
                  facts_version_has_pairing(builder->site->facts, wheel->name.package,
                                            wheel->name.version.public_text);
    return paired ? TIE_PAIRING : TIE_NONE;
}

static void add_wheel(Builder *builder, const WheelList *list, const Wheel *wheel,
                      Mentions *mentions) {
    Arena *arena = builder->arena;
    Draft *draft = draft_for(builder, wheel->name.package);
    CompanionWheel entry = {wheel, list, route_of(&builder->routes, wheel)};
    entry.tie = tie_of(builder, draft, wheel, &entry.torch);
    entry.requires_python = wheel_requires_python(wheel, arena);
    VEC_PUSH(arena, &draft->package.wheels, entry);

    CompanionIndex *index = draft->index;
    if (!index->sources.len || index->sources.items[index->sources.len - 1] != mentions)
        VEC_PUSH(arena, &index->sources, mentions);
    /* A channel's page links a few wheels from outside it, and is no full list of their kind. */
    if (companion_wheel_doubts(&entry) & DOUBT_CHANNEL)
        return;
    mentions_add(mentions, arena, &entry);
    for (size_t i = 0; i < draft->pairings.distinct.len; i++)
        if (entry.tie == TIE_PAIRING && pairing_admits(draft->pairings.distinct.items[i], &entry))
            mentions_add_pairing(mentions, arena, draft->pairings.distinct.items[i]->key);
}

/* Lower is closer: one release, a series, "and higher"; one CUDA, a whole major version. */
static int looseness(const CompanionWheel *entry) {
    const WheelTarget *target = &entry->wheel->target;
    int torch = target->and_higher ? 2 : target->torch && entry->torch.release_len < 3;
    return 2 * torch + !target->channel;
}

/* A floor that is stated is better than none, which may hide a high one. */
static int compare_floors(const char *a, const char *b) {
    return a && b ? text_compare_natural(a, b) : COMPARE(!a, !b);
}

static int compare_merit(const void *left, const void *right) {
    const CompanionWheel *a = left;
    const CompanionWheel *b = right;
    const Pep440 *a_version = &a->wheel->name.version;
    const Pep440 *b_version = &b->wheel->name.version;
    int order = COMPARE(pep440_is_prerelease(a_version), pep440_is_prerelease(b_version));
    if (!order)
        order = pep440_compare_public(b_version, a_version);
    if (!order)
        order = COMPARE(a->route, b->route);
    /* Asked for a version by name, pip takes its highest local version. */
    if (!order && a->route == ROUTE_INDEX)
        order = pep440_compare(b_version, a_version);
    if (!order)
        order = COMPARE(looseness(a), looseness(b));
    if (!order)
        order = compare_floors(a->wheel->support.glibc, b->wheel->support.glibc);
    if (!order)
        order = pep440_compare(b_version, a_version);
    if (!order)
        order = wheel_build_compare(b->wheel->name.build, a->wheel->name.build);
    if (!order)
        order = strcmp(a->wheel->file, b->wheel->file);
    /* Of one file in several GitHub releases, the later release's. */
    if (!order)
        order = text_compare_natural(b->wheel->link ? b->wheel->link : "",
                                     a->wheel->link ? a->wheel->link : "");
    if (!order)
        order = COMPARE(!a->wheel->hash, !b->wheel->hash);
    return order ? order : strcmp(a->list->name, b->list->name);
}

static Shelf *shelf_for(Arena *arena, CompanionIndex *index, const CompanionWheel *entry) {
    if (entry->tie == TIE_NONE)
        return &index->untied;
    if (entry->wheel->target.and_higher)
        return &index->and_higher;
    Shelf **slot = (Shelf **)map_slot(&index->by_torch, arena, entry->wheel->target.torch);
    if (!*slot)
        *slot = ARENA_NEW(arena, Shelf);
    return *slot;
}

static void put_on(Shelf *shelf, Arena *arena, Draft *draft, const CompanionWheel *entry) {
    shelf_add(shelf, arena, entry);
    draft->package.variety = MAX(draft->package.variety, shelf->kinds.len);
}

static void shelve(Arena *arena, Draft *draft) {
    VEC_SORT(&draft->package.wheels, compare_merit);
    for (size_t i = 0; i < draft->package.wheels.len; i++) {
        const CompanionWheel *entry = &draft->package.wheels.items[i];
        if (!companion_wheel_is_offered(entry))
            continue;
        if (entry->tie != TIE_PAIRING)
            put_on(shelf_for(arena, draft->index, entry), arena, draft, entry);
        for (size_t j = 0; j < draft->pairings.distinct.len; j++)
            if (pairing_admits(draft->pairings.distinct.items[j], entry))
                put_on(&draft->pairings.distinct.items[j]->wheels, arena, draft, entry);
    }
}

static void add_list(Builder *builder, const WheelList *list) {
    Mentions *mentions = ARENA_NEW(builder->arena, Mentions);
    mentions->support.open_from = -1;
    for (size_t i = 0; i < list->wheels.len; i++)
        if (!wheel_is_torch(&list->wheels.items[i]))
            add_wheel(builder, list, &list->wheels.items[i], mentions);
}

const Companions *companions_build(const Site *site, Arena *arena) {
    static const Matrix no_builds;
    if (!site->wheels)
        return NULL;
    const Matrix *matrix = site->matrix ? site->matrix : &no_builds;
    Builder builder = {.site = site,
                       .arena = arena,
                       .routes = routes_of(site, arena),
                       .paired_packages = facts_paired_packages(site->facts, arena),
                       .torch_axis = &matrix->axes[AXIS_TORCH],
                       .torches = torch_keys(arena, &matrix->axes[AXIS_TORCH])};
    for (size_t i = 0; i < site->wheels->lists.len; i++)
        add_list(&builder, site->wheels->lists.items[i]);
    if (!builder.names.len)
        return NULL;

    Companions *companions = ARENA_NEW(arena, Companions);
    strings_sort_unique(&builder.names);
    for (size_t i = 0; i < builder.names.len; i++) {
        Draft *draft = map_get(&builder.drafts, builder.names.items[i]);
        shelve(arena, draft);
        VEC_PUSH(arena, &companions->packages, draft->package);
    }
    return companions;
}
