#include "model/picker/trial.h"

#include "base/text.h"
#include "model/facts/dotted.h"
#include "model/facts/range.h"

static bool *wanted_values(Arena *arena, const Matrix *matrix, const Question *question,
                           Axis axis) {
    const AxisValues *values = &matrix->axes[axis];
    bool *wanted = ARENA_ARRAY(arena, bool, values->len);
    for (size_t i = 0; question->parts[axis] && i < values->len; i++)
        wanted[i] = axis == AXIS_TORCH ? range_has(question->torch, arena, values->items[i].id)
                                       : text_equal(question->parts[axis], values->items[i].id);
    return wanted;
}

Trial trial_open(Arena *arena, const Site *site, const Question *question) {
    Trial trial = {site, question, arena, offers_list(arena, site)};
    trial.embedded = capability_is_embedded(site->facts, question->capability);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        trial.wanted[axis] = wanted_values(arena, site->matrix, question, axis);
    for (size_t addon = 0; addon < question->addon_count; addon++) {
        trial.ways[addon] = ARENA_ARRAY(arena, AddonWays, trial.offers.len);
        for (size_t i = 0; i < trial.offers.len; i++)
            trial.ways[addon][i] = addon_ways(arena, site, question->parts[PART_ADDON + addon],
                                              trial.offers.items[i].build);
    }
    return trial;
}

static void mark(Verdict *verdict, unsigned part, bool failed, bool doubted) {
    if (failed)
        verdict->failed |= PART_BIT(part);
    else if (doubted)
        verdict->doubted |= PART_BIT(part);
}

static void judge_glibc(const Trial *trial, const char *floor, Verdict *verdict) {
    const char *have = trial->question->parts[PART_GLIBC];
    mark(verdict, PART_GLIBC, floor && !dotted_reaches(have, floor), !floor);
}

/* Its sets hold PART_GPU, PART_GLIBC, and PART_ADDON for the wheel itself. */
static Verdict judge_way(const Trial *trial, const Offer *offer, const AddonWay *way,
                         PartSet asked) {
    Verdict verdict = {offer};
    mark(&verdict, PART_ADDON, false, way->doubt != NULL);
    if (asked & PART_BIT(PART_GPU)) {
        GpuFit fit = fit_package_gpu(way->gpu_floor, trial->question->capability);
        mark(&verdict, PART_GPU, fit == GPU_NO, fit == GPU_UNKNOWN);
    }
    if ((asked & PART_BIT(PART_GLIBC)) && offer->needs_glibc)
        judge_glibc(trial, way->glibc, &verdict);
    return verdict;
}

/* The first way without a doubt, or else the first with one. */
static const AddonWay *choose_way(const Trial *trial, const Offer *offer, size_t addon,
                                  PartSet asked, PartSet *doubted) {
    const AddonWays *ways = &trial->ways[addon][offer - trial->offers.items];
    const AddonWay *chosen = NULL;
    *doubted = 0;
    for (size_t i = 0; i < ways->len; i++) {
        Verdict verdict = judge_way(trial, offer, &ways->items[i], asked);
        if (!verdict.failed && (!chosen || (*doubted && !verdict.doubted))) {
            chosen = &ways->items[i];
            *doubted = verdict.doubted;
        }
    }
    return chosen;
}

/* A driver implies CUDA and a glibc implies Linux, unless the channel or platform is given. */
static void judge_machine(const Trial *trial, PartSet asked, Verdict *verdict) {
    const Question *question = trial->question;
    const Offer *offer = verdict->offer;
    PartSet met = asked & ~verdict->failed;
    if (asked & PART_BIT(PART_GPU)) {
        verdict->gpu = fit_gpu(&offer->needs, question->capability, trial->embedded);
        mark(verdict, PART_GPU, verdict->gpu == GPU_NO, verdict->gpu >= GPU_UNKNOWN);
    }
    if ((asked & PART_BIT(PART_DRIVER)) &&
        (offer->needs.uses_cuda || !(met & PART_BIT(AXIS_CHANNEL)))) {
        verdict->driver =
            fit_driver(&offer->needs, question->parts[PART_DRIVER], verdict->gpu == GPU_PTX);
        mark(verdict, PART_DRIVER, verdict->driver == DRIVER_NO, verdict->driver == DRIVER_UNKNOWN);
    }
    if ((asked & PART_BIT(PART_GLIBC)) && offer->needs_glibc)
        judge_glibc(trial, offer->glibc, verdict);
    else if (asked & PART_BIT(PART_GLIBC))
        mark(verdict, PART_GLIBC, !(met & PART_BIT(AXIS_PLATFORM)), false);
}

Verdict trial_judge(const Trial *trial, const Offer *offer, PartSet asked) {
    Verdict verdict = {offer};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (asked & PART_BIT(axis))
            mark(&verdict, axis, !trial->wanted[axis][offer->build->at[axis]], false);
    judge_machine(trial, asked, &verdict);
    for (unsigned addon = 0; addon < trial->question->addon_count; addon++) {
        if (!(asked & PART_BIT(PART_ADDON + addon)))
            continue;
        PartSet doubted;
        const AddonWay *way = choose_way(trial, offer, addon, asked, &doubted);
        mark(&verdict, PART_ADDON + addon, !way, doubted != 0);
    }
    return verdict;
}

const AddonWay *trial_way(const Trial *trial, const Offer *offer, size_t addon) {
    PartSet doubted;
    return choose_way(trial, offer, addon, question_parts(trial->question), &doubted);
}

typedef struct {
    Verdict verdict;
    size_t guesses; /* 1 for each package whose wheel is in doubt, 2 if even its version is */
} Ranked;

static int compare_ranked(const void *left, const void *right) {
    const Ranked *first = left;
    const Ranked *second = right;
    const Verdict *a = &first->verdict;
    const Verdict *b = &second->verdict;
    const int orders[] = {
        COMPARE(a->gpu, b->gpu),
        COMPARE(first->guesses, second->guesses),
        COMPARE(a->offer->tier, b->offer->tier),
        COMPARE(a->driver, b->driver),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return COMPARE(a->offer, b->offer);
}

Verdicts trial_rank(const Trial *trial) {
    size_t count = trial->offers.len;
    Ranked *ranked = ARENA_ARRAY(trial->arena, Ranked, count);
    PartSet asked = question_parts(trial->question);
    for (size_t i = 0; i < count; i++) {
        ranked[i].verdict = trial_judge(trial, &trial->offers.items[i], asked);
        for (size_t addon = 0; addon < trial->question->addon_count; addon++) {
            const AddonWay *way = trial_way(trial, &trial->offers.items[i], addon);
            if (way && way->doubt)
                ranked[i].guesses += way->requirement.version ? 1 : 2;
        }
    }
    sort_items(ranked, count, sizeof *ranked, compare_ranked);
    Verdicts verdicts = {ARENA_ARRAY(trial->arena, Verdict, count), count, count};
    for (size_t i = 0; i < count; i++)
        verdicts.items[i] = ranked[i].verdict;
    return verdicts;
}

static void add_unknown_fits(const Trial *trial, const char *name, PartSet doubted,
                             Strings *doubts) {
    Arena *arena = trial->arena;
    Strings machine = {0};
    for (unsigned part = PART_GPU; part < PART_ADDON; part++)
        if (doubted & PART_BIT(part))
            VEC_PUSH(arena, &machine, part_name(arena, part, trial->question->parts[part]));
    if (machine.len)
        VEC_PUSH(arena, doubts,
                 arena_printf(arena, "Whether %s runs on %s is unknown.", name,
                              text_list(arena, machine.items, machine.len, "and")));
}

Strings trial_doubts(const Trial *trial, const Verdict *verdict) {
    Strings doubts = {0};
    add_unknown_fits(trial, "this build", verdict->doubted, &doubts);
    if (verdict->gpu == GPU_DOUBTFUL)
        VEC_PUSH(trial->arena, &doubts, "The most similar known build does not run on it.");
    for (size_t addon = 0; addon < trial->question->addon_count; addon++) {
        PartSet doubted;
        const AddonWay *way =
            choose_way(trial, verdict->offer, addon, question_parts(trial->question), &doubted);
        if (way && way->doubt)
            VEC_PUSH(trial->arena, &doubts, way->doubt);
        else if (way)
            add_unknown_fits(trial, way->requirement.package, doubted, &doubts);
    }
    return doubts;
}

const char *trial_command(const Trial *trial, const Offer *offer) {
    Requirement requirements[1 + MAX_ADDONS] = {
        install_torch(trial->arena, trial->site, offer->build)};
    size_t count = 1;
    for (size_t addon = 0; addon < trial->question->addon_count; addon++) {
        const AddonWay *way = trial_way(trial, offer, addon);
        if (way)
            requirements[count++] = way->requirement;
    }
    return install_pip_line(trial->arena, install_index(trial->arena, trial->site, offer->build),
                            requirements, count);
}
