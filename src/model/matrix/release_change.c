#include "model/matrix/release_change.h"

#include <string.h>

/* Some axes' values, as one release has them. */
typedef struct {
    uint32_t key[AXIS_COUNT];
    Combo combo;
    bool in_other; /* the other release has a build with these values */
    bool doubtful; /* or might have one */
} Trait;

typedef struct {
    Map by_key;
    VEC(Trait *) all;
} Traits;

typedef struct {
    Arena *arena;
    const Matrix *matrix;
    const AxisValue *own;
    uint32_t other;
} Comparison;

/* `axes` has a bit for each axis that the trait is about. */
static Trait trait_of(const Build *build, unsigned axes) {
    Trait trait = {0};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        if (axes >> axis & 1) {
            trait.key[axis] = build->at[axis];
            trait.combo.on[axis] = build->combo.on[axis];
        }
    }
    return trait;
}

static Trait *find_trait(const Traits *traits, const Build *build, unsigned axes) {
    Trait wanted = trait_of(build, axes);
    return map_get_bytes(&traits->by_key, wanted.key, sizeof wanted.key);
}

static bool is_denied_in_other(const Comparison *comparison, const Build *build) {
    uint32_t at[AXIS_COUNT];
    memcpy(at, build->at, sizeof at);
    at[AXIS_TORCH] = comparison->other;
    return matrix_state_at(comparison->matrix, at) == STATE_NO;
}

static int compare_traits(const void *a, const void *b) {
    return combo_compare(&(*(Trait *const *)a)->combo, &(*(Trait *const *)b)->combo);
}

static Traits compare_on(const Comparison *comparison, unsigned axes) {
    Arena *arena = comparison->arena;
    Traits traits = {0};
    for (size_t i = 0; i < comparison->own->builds.len; i++) {
        const Build *build = comparison->own->builds.items[i];
        if (find_trait(&traits, build, axes))
            continue;
        Trait *trait = ARENA_NEW(arena, Trait);
        *trait = trait_of(build, axes);
        *map_slot_bytes(&traits.by_key, arena, trait->key, sizeof trait->key) = trait;
        VEC_PUSH(arena, &traits.all, trait);
    }
    const AxisValue *other = &comparison->matrix->axes[AXIS_TORCH].items[comparison->other];
    for (size_t i = 0; i < other->builds.len; i++) {
        Trait *trait = find_trait(&traits, other->builds.items[i], axes);
        if (trait)
            trait->in_other = true;
    }
    for (size_t i = 0; i < comparison->own->builds.len; i++) {
        const Build *build = comparison->own->builds.items[i];
        Trait *trait = find_trait(&traits, build, axes);
        trait->doubtful |= !trait->in_other && !is_denied_in_other(comparison, build);
    }
    VEC_SORT(&traits.all, compare_traits);
    return traits;
}

static bool is_novel(const Trait *trait) {
    return !trait->in_other && !trait->doubtful;
}

static bool both_have(const Traits *singles, const Trait *pair, Axis axis) {
    uint32_t key[AXIS_COUNT] = {0};
    key[axis] = pair->key[axis];
    return ((const Trait *)map_get_bytes(&singles[axis].by_key, key, sizeof key))->in_other;
}

static Novelties novelties(Arena *arena, const Matrix *matrix, size_t own, size_t other) {
    Comparison comparison = {arena, matrix, &matrix->axes[AXIS_TORCH].items[own], (uint32_t)other};
    Novelties found = {0};
    Traits singles[AXIS_COUNT] = {0};
    for (Axis axis = AXIS_CHANNEL; axis < AXIS_COUNT; axis++) {
        singles[axis] = compare_on(&comparison, 1U << axis);
        for (size_t i = 0; i < singles[axis].all.len; i++)
            if (is_novel(singles[axis].all.items[i]))
                VEC_PUSH(arena, &found, singles[axis].all.items[i]->combo);
    }
    Traits pairs = compare_on(&comparison, 1U << AXIS_CHANNEL | 1U << AXIS_PLATFORM);
    for (size_t i = 0; i < pairs.all.len; i++) {
        const Trait *pair = pairs.all.items[i];
        if (is_novel(pair) && both_have(singles, pair, AXIS_CHANNEL) &&
            both_have(singles, pair, AXIS_PLATFORM))
            VEC_PUSH(arena, &found, pair->combo);
    }
    return found;
}

ReleaseChange release_change(Arena *arena, const Matrix *matrix, size_t torch) {
    if (torch == 0)
        return (ReleaseChange){0};
    return (ReleaseChange){novelties(arena, matrix, torch, torch - 1),
                           novelties(arena, matrix, torch - 1, torch)};
}
