/* The formats of an answer that programs read. */
#include "base/escape.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "render/picker/answer_text.h"

static void write_combo(JsonWriter *json, const Build *build) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        jw_string(json, axis_key(axis), build->combo.on[axis]);
}

static const char *gpu_fit(const Trial *trial, const Verdict *verdict) {
    return trial->question->parts[PART_GPU] ? gpu_fit_name(verdict->gpu).id : NULL;
}

static const char *driver_fit(const Trial *trial, const Verdict *verdict) {
    return trial->question->parts[PART_DRIVER] && verdict->offer->needs.uses_cuda
               ? driver_fit_name(verdict->driver).id
               : NULL;
}

static void write_addons(JsonWriter *json, const Trial *trial, const Offer *offer) {
    jw_array(json, "with");
    for (size_t addon = 0; addon < trial->question->addon_count; addon++) {
        const AddonWay *way = trial_way(trial, offer, addon);
        jw_object(json, NULL);
        jw_string(json, "package", way->requirement.package);
        jw_string(json, "version", way->requirement.version);
        jw_string(json, "url", way->requirement.url);
        jw_string(json, "glibc", way->glibc);
        jw_end(json);
    }
    jw_end(json);
}

/* The verdict fails on no part but the axes. */
static void write_verdict(JsonWriter *json, const Trial *trial, const Verdict *verdict) {
    const Offer *offer = verdict->offer;
    jw_object(json, NULL);
    write_combo(json, offer->build);
    if (gpu_fit(trial, verdict))
        jw_string(json, "gpu_fit", gpu_fit(trial, verdict));
    if (driver_fit(trial, verdict))
        jw_string(json, "driver_fit", driver_fit(trial, verdict));
    if (offer->glibc)
        jw_string(json, "glibc", offer->glibc);
    if (trial->question->addon_count)
        write_addons(json, trial, offer);
    jw_string(json, "install", trial_command(trial, offer));
    Strings doubts = trial_doubts(trial, verdict);
    if (doubts.len)
        jw_strings(json, "doubts", doubts.items, doubts.len);
    jw_end(json);
}

static void write_verdicts(JsonWriter *json, const char *key, const Trial *trial, Verdicts list) {
    jw_array(json, key);
    for (size_t i = 0; i < list.len; i++)
        write_verdict(json, trial, &list.items[i]);
    jw_end(json);
}

/* The builds that suit the machine and have the packages as they were given. */
static Verdicts nearest_builds(const Answer *answer) {
    Verdicts nearest = {0};
    for (size_t i = 0; i < answer->changes.len; i++) {
        const Verdict *verdict = &answer->changes.items[i].verdict;
        if (!(verdict->failed & ~AXIS_PARTS))
            VEC_PUSH(answer->trial.arena, &nearest, *verdict);
    }
    return nearest;
}

static void write_change(JsonWriter *json, const Question *question, const Change *change) {
    jw_object(json, NULL);
    jw_string(json, "text", change->text);
    jw_object(json, "set");
    for (unsigned part = 0; part < PART_ADDON; part++)
        if (change->verdict.failed & PART_BIT(part))
            jw_string(json, part_key(part), change_value(&change->verdict, part));
    jw_end(json);
    jw_array(json, "without");
    for (unsigned part = PART_ADDON; part < PART_COUNT; part++)
        if (change->verdict.failed & PART_BIT(part))
            jw_string(json, NULL, question->parts[part]);
    jw_end(json);
    jw_end(json);
}

void answer_write_json(const Answer *answer, Buf *out) {
    const Trial *trial = &answer->trial;
    JsonWriter json = {.out = out, .indent_depth = 2};
    jw_object(&json, NULL);
    jw_string(&json, "state", state_text(answer->state));
    jw_string(&json, "explanation", answer->explanation);
    write_verdicts(&json, "matches", trial, answer->matches);
    write_verdicts(&json, "unverified", trial, answer->unverified);
    write_verdicts(&json, "nearest", trial, nearest_builds(answer));
    jw_array(&json, "changes");
    for (size_t i = 0; i < answer->changes.len; i++)
        write_change(&json, trial->question, &answer->changes.items[i]);
    jw_end(&json);
    jw_end(&json);
}

void answer_write_csv(const Answer *answer, Buf *out) {
    const Trial *trial = &answer->trial;
    buf_puts(out, "torch,cuda,python,platform,gpu_fit,driver_fit,glibc,install\n");
    for (size_t i = 0; i < answer->matches.len; i++) {
        const Verdict *verdict = &answer->matches.items[i];
        const Combo *combo = &verdict->offer->build->combo;
        const char *fields[] = {
            combo->torch,
            combo->channel,
            combo->python,
            combo->platform,
            gpu_fit(trial, verdict),
            driver_fit(trial, verdict),
            verdict->offer->glibc,
            trial_command(trial, verdict->offer),
        };
        for (size_t field = 0; field < COUNT_OF(fields); field++) {
            escape_csv(out, fields[field] ? fields[field] : "");
            buf_putc(out, field + 1 < COUNT_OF(fields) ? ',' : '\n');
        }
    }
}

/* On one line, so that it can go straight into $GITHUB_OUTPUT. */
void answer_write_github_matrix(const Answer *answer, Buf *out) {
    const Trial *trial = &answer->trial;
    JsonWriter json = {.out = out};
    jw_object(&json, NULL);
    jw_array(&json, "include");
    for (size_t i = 0; i < answer->matches.len; i++) {
        const Offer *offer = answer->matches.items[i].offer;
        jw_object(&json, NULL);
        write_combo(&json, offer->build);
        jw_string(&json, "index_url", install_index(trial->arena, trial->site, offer->build));
        jw_string(&json, "install", trial_command(trial, offer));
        jw_end(&json);
    }
    jw_end(&json);
    jw_end(&json);
}
