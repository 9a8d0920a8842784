#include "model/picker/changes.h"

#include "base/map.h"
#include "base/text.h"
#include "model/facts/dotted.h"

enum {
    MAX_CHANGES = 4,
    DOUBT_COST = 8,      /* more than any two axes but the platform */
    OTHER_KIND = 100000, /* farther than any two values of one kind */
};

/* How unwelcome a change of each part is. */
static const unsigned COSTS[] = {
    [AXIS_CHANNEL] = 2, [AXIS_TORCH] = 3,  [AXIS_PYTHON] = 4,     [PART_ADDON] = 20,
    [PART_DRIVER] = 21, [PART_GLIBC] = 22, [AXIS_PLATFORM] = 200,
};

typedef struct {
    Verdict verdict;
    size_t distance;
    unsigned cost;
} Way;

typedef VEC(Way *) Ways;

const char *change_value(const Verdict *verdict, unsigned part) {
    const Offer *offer = verdict->offer;
    if (part < AXIS_COUNT)
        return offer->build->combo.on[part];
    if (part == PART_GLIBC)
        return offer->glibc;
    if (part != PART_DRIVER)
        return NULL;
    const Needs *needs = &offer->needs;
    const Fact *driver =
        verdict->gpu == GPU_PTX && needs->driver ? needs->driver : needs->driver_floor;
    return driver ? driver->value : NULL;
}

/* cu126 and cu128 are of one kind, and so are 3.12 and 3.13; rocm6.4 and 3.13t are not. */
static bool same_kind(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "0123456789.");
        b += strspn(b, "0123456789.");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* Whether `python` is 3.13 and `asked` is 3.13t. */
static bool is_ordinary_twin(const char *python, const char *asked) {
    return text_starts(asked, python) && text_equal(asked + strlen(python), "t");
}

/* For each value of an axis, how far it is from what was asked for. A step up is a little
 * shorter than a step down. */
static size_t *axis_distances(const Trial *trial, Axis axis) {
    const AxisValues *values = &trial->site->matrix->axes[axis];
    const char *asked = trial->question->parts[axis];
    size_t *distances = ARENA_ARRAY(trial->arena, size_t, values->len);
    if (!asked)
        return distances;
    /* The wanted values span [from, to). With none, that is the empty place where they would be. */
    size_t from = 0;
    size_t to = values->len;
    while (from < to && !trial->wanted[axis][from])
        from++;
    while (from < to && !trial->wanted[axis][to - 1])
        to--;
    if (from == to) {
        const char *number = asked + strspn(asked, "<>=!~");
        for (from = 0;
             from < values->len && text_compare_natural(values->items[from].id, number) < 0;)
            from++;
        to = from;
    }
    for (size_t i = 0; i < values->len; i++) {
        distances[i] = i < from ? 2 * (from - i) + 1 : i >= to ? 2 * (i - to + 1) : 0;
        if (axis == AXIS_PYTHON && is_ordinary_twin(values->items[i].id, asked))
            distances[i] = 0;
        if (axis != AXIS_TORCH && !same_kind(asked, values->items[i].id))
            distances[i] += OTHER_KIND;
    }
    return distances;
}

static bool is_reachable(const Verdict *verdict, PartSet clash, bool sure) {
    if (!verdict->failed || verdict->gpu >= GPU_DOUBTFUL)
        return false;
    if (!clash && (verdict->failed & PART_BIT(AXIS_PLATFORM)))
        return false;
    if (sure && (verdict->doubted || (verdict->failed & ADDON_PARTS)))
        return false;
    for (unsigned part = PART_DRIVER; part <= PART_GLIBC; part++)
        if ((verdict->failed & PART_BIT(part)) && !change_value(verdict, part))
            return false;
    return true;
}

/* Both change the same parts. Ways come in order of rank, so a tie goes to the earlier. */
static bool is_better(const Way *way, const Way *earlier) {
    if (!way->verdict.doubted != !earlier->verdict.doubted)
        return !way->verdict.doubted;
    int order = COMPARE(way->distance, earlier->distance);
    for (unsigned part = PART_DRIVER; !order && part <= PART_GLIBC; part++)
        if (way->verdict.failed & PART_BIT(part))
            order = dotted_compare(change_value(&way->verdict, part),
                                   change_value(&earlier->verdict, part));
    return way->verdict.gpu == earlier->verdict.gpu && order < 0;
}

static Way way_of(const Verdict *verdict, size_t *const distances[AXIS_COUNT]) {
    Way way = {*verdict, .cost = verdict->doubted ? DOUBT_COST : 0};
    for (unsigned part = 0; part < PART_COUNT; part++) {
        if (!(verdict->failed & PART_BIT(part)))
            continue;
        way.cost += COSTS[MIN(part, PART_ADDON)];
        if (part < AXIS_COUNT)
            way.distance += distances[part][verdict->offer->build->at[part]];
    }
    return way;
}

/* The best way for each set of parts that would have to change. */
static Ways best_ways(const Trial *trial, Verdicts ranked, PartSet clash, bool sure) {
    size_t *distances[AXIS_COUNT];
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        distances[axis] = axis_distances(trial, axis);
    Map by_parts = {0};
    Ways ways = {0};
    for (size_t i = 0; i < ranked.len; i++) {
        const Verdict *verdict = &ranked.items[i];
        if (!is_reachable(verdict, clash, sure))
            continue;
        Way way = way_of(verdict, distances);
        void **slot = map_slot_bytes(&by_parts, trial->arena, &verdict->failed, sizeof(PartSet));
        if (!*slot) {
            *slot = arena_copy(trial->arena, &way, sizeof way);
            VEC_PUSH(trial->arena, &ways, *slot);
        } else if (is_better(&way, *slot)) {
            *(Way *)*slot = way;
        }
    }
    return ways;
}

static int compare_ways(const void *left, const void *right) {
    const Way *a = *(Way *const *)left;
    const Way *b = *(Way *const *)right;
    return a->cost != b->cost ? COMPARE(a->cost, b->cost)
                              : COMPARE(a->verdict.failed, b->verdict.failed);
}

/* Whether a change already found makes this one needless: by being a part of it, by keeping the
 * platform, or by being certain of the whole stack. */
static bool is_needless(const Changes *changes, const Verdict *verdict) {
    for (size_t i = 0; i < changes->len; i++) {
        const Verdict *found = &changes->items[i].verdict;
        if (!(found->failed & ~verdict->failed) && (!found->doubted || verdict->doubted))
            return true;
        if (verdict->doubted && !found->doubted && !(found->failed & ~AXIS_PARTS))
            return true;
        if (verdict->failed & ~found->failed & PART_BIT(AXIS_PLATFORM))
            return true;
    }
    return false;
}

static const char *change_text(const Trial *trial, const Verdict *verdict) {
    Arena *arena = trial->arena;
    Strings names = {0};
    for (unsigned part = 0; part < PART_COUNT; part++) {
        if (!(verdict->failed & PART_BIT(part)))
            continue;
        VEC_PUSH(arena, &names,
                 part >= PART_ADDON
                     ? arena_printf(arena, "leaving out %s", trial->question->parts[part])
                     : part_name(arena, part, change_value(verdict, part)));
    }
    return arena_printf(arena, "%s%s", text_list(arena, names.items, names.len, "and"),
                        verdict->doubted ? " (unverified)" : "");
}

Changes changes_find(const Trial *trial, Verdicts ranked, PartSet clash, bool sure) {
    Ways ways = best_ways(trial, ranked, clash, sure);
    VEC_SORT(&ways, compare_ways);
    Changes changes = {0};
    for (size_t i = 0; i < ways.len && changes.len < MAX_CHANGES; i++) {
        const Verdict *verdict = &ways.items[i]->verdict;
        if (!is_needless(&changes, verdict))
            VEC_PUSH(trial->arena, &changes, (Change){*verdict, change_text(trial, verdict)});
    }
    return changes;
}
