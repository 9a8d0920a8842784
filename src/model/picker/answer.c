#include "model/picker/answer.h"

#include "base/text.h"
#include "model/facts/range.h"
#include "model/picker/explain.h"

/* A wheel without a channel may be the very build that is asked for. */
static bool channelless_may_fit(const Trial *trial) {
    const char *const *parts = trial->question->parts;
    const Builds *builds = &trial->site->matrix->channelless;
    if (parts[AXIS_CHANNEL] && !parts[AXIS_TORCH])
        return false;
    for (size_t i = 0; i < builds->len; i++) {
        const Combo *combo = &builds->items[i].combo;
        if ((!parts[AXIS_PYTHON] || text_equal(parts[AXIS_PYTHON], combo->python)) &&
            (!parts[AXIS_PLATFORM] || text_equal(parts[AXIS_PLATFORM], combo->platform)) &&
            (!parts[AXIS_TORCH] || range_has(trial->question->torch, trial->arena, combo->torch)))
            return true;
    }
    return false;
}

/* A range is covered if it takes some torch that a source speaks of, and each such is covered. */
static bool is_covered(const Trial *trial, PartSet asked) {
    const Matrix *matrix = trial->site->matrix;
    Combo combo;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        combo.on[axis] = asked & PART_BIT(axis) ? trial->question->parts[axis] : NULL;
    if (!combo.torch)
        return matrix_covers(matrix, combo);
    bool any = false;
    for (size_t source = 0; source < matrix->coverage.len; source++) {
        const Strings *versions = &matrix->coverage.items[source].on[AXIS_TORCH];
        for (size_t i = 0; i < versions->len; i++) {
            combo.torch = versions->items[i];
            if (!range_has(trial->question->torch, trial->arena, combo.torch))
                continue;
            if (!matrix_covers(matrix, combo))
                return false;
            any = true;
        }
    }
    return any;
}

static bool any_fits(const Trial *trial, PartSet asked) {
    for (size_t i = 0; i < trial->offers.len; i++)
        if (!trial_judge(trial, &trial->offers.items[i], asked).failed)
            return true;
    return false;
}

/* Of parts that fail a test together, some that still do and of which none can be spared. */
static PartSet narrow(const Trial *trial, PartSet parts, bool (*passes)(const Trial *, PartSet)) {
    for (unsigned part = PART_COUNT; part--;)
        if ((parts & PART_BIT(part)) && !passes(trial, parts & ~PART_BIT(part)))
            parts &= ~PART_BIT(part);
    return parts;
}

/* Says what is wrong when no build matches, and settles the state. */
static const char *diagnose(Answer *answer) {
    const Trial *trial = &answer->trial;
    PartSet asked = question_parts(trial->question);
    answer->state = STATE_UNKNOWN;
    if (answer->unverified.len)
        return explain_unverified(trial, &answer->unverified.items[0]);
    const VersionRange *torch = trial->question->torch;
    if (!trial->offers.len ||
        (torch && torch->pin && !strchr(torch->pin, '*') && torch_is_development(torch->pin)))
        return "Development builds are never recommended, and this data has no release that fits.";
    if (!is_covered(trial, asked))
        return explain_silence(trial, narrow(trial, asked & AXIS_PARTS, is_covered));
    if (!any_fits(trial, asked & AXIS_PARTS) && channelless_may_fit(trial))
        return "A wheel that names no channel may be this build, so it may still exist.";
    answer->state = STATE_NO;
    answer->clash = narrow(trial, asked, any_fits);
    return explain_clash(trial, answer->clash);
}

Answer answer_question(Arena *arena, const Site *site, const Question *question) {
    Answer answer = {.trial = trial_open(arena, site, question), .state = STATE_YES};
    Verdicts ranked = trial_rank(&answer.trial);
    for (size_t i = 0; i < ranked.len; i++) {
        Verdicts *list = ranked.items[i].doubted ? &answer.unverified : &answer.matches;
        if (!ranked.items[i].failed)
            VEC_PUSH(arena, list, ranked.items[i]);
    }
    if (answer.matches.len)
        return answer;
    const char *problem = diagnose(&answer);
    answer.changes = changes_find(&answer.trial, ranked, answer.clash, answer.unverified.len > 0);
    answer.explanation =
        arena_printf(arena, "%s%s", problem, explain_changes(arena, answer.clash, answer.changes));
    return answer;
}
