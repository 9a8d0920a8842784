#include "base/json_writer.h"
#include "model/picker/install.h"
#include "render/wheels/pages.h"

static void write_summary(JsonWriter *json, const Survey *survey) {
    jw_string(json, "name", survey->package->name);
    jw_string(json, "latest", companion_latest(survey->package));
    jw_int(json, "wheels", (int64_t)survey->package->wheels.len);
    if (survey->covered)
        jw_int(json, "percent", survey_percent(survey));
    else
        jw_string(json, "percent", NULL);
    jw_object(json, "counts");
    for (CompanionVerdict verdict = 0; verdict < COMPANION_VERDICTS; verdict++)
        jw_int(json, companion_verdict_text(verdict), (int64_t)survey->counts[verdict]);
    jw_end(json);
}

void wheels_render_list_json(Render *render, const Survey *surveys, size_t count) {
    JsonWriter json = {.out = render->buf, .indent_depth = 2};
    jw_object(&json, NULL);
    jw_array(&json, "packages");
    for (size_t i = 0; i < count; i++) {
        jw_object(&json, NULL);
        write_summary(&json, &surveys[i]);
        jw_end(&json);
    }
    jw_end(&json);
    jw_end(&json);
    render_file(render, "api/v1/wheels.json");
}

static void write_wheel(JsonWriter *json, const Wheel *wheel) {
    jw_string(json, "version", wheel->name.version.text);
    jw_string(json, "file", wheel->file);
    jw_string(json, "url", wheel->url);
    if (wheel->hash)
        jw_string(json, wheel->hash_name, wheel->hash);
    jw_string(json, "glibc", wheel->support.glibc);
}

static void write_doubts(JsonWriter *json, unsigned doubts) {
    static const char *const names[] = {"torch", "cuda", "abi"};
    static const unsigned bits[] = {DOUBT_TORCH, DOUBT_CHANNEL, DOUBT_ABI};
    jw_array(json, "doubts");
    for (size_t i = 0; i < COUNT_OF(bits); i++)
        if (doubts & bits[i])
            jw_string(json, NULL, names[i]);
    jw_end(json);
}

static void write_combo(JsonWriter *json, const Build *build) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        jw_string(json, axis_key(axis), build->combo.on[axis]);
}

static void write_builds(JsonWriter *json, const Survey *survey, CompanionVerdict verdict) {
    jw_array(json, companion_verdict_text(verdict));
    for (size_t i = 0; i < survey->matrix->builds.len; i++) {
        const SurveyEntry *entry = &survey->entries[i];
        if (entry->verdict != verdict)
            continue;
        jw_object(json, NULL);
        write_combo(json, &survey->matrix->builds.items[i]);
        if (entry->best.wheel)
            write_wheel(json, entry->best.wheel);
        if (entry->best.doubts)
            write_doubts(json, entry->best.doubts);
        jw_end(json);
    }
    jw_end(json);
}

static void write_coverage(Buf *out, const Survey *survey) {
    JsonWriter json = {.out = out, .indent_depth = 2};
    jw_object(&json, NULL);
    write_summary(&json, survey);
    for (CompanionVerdict verdict = 0; verdict < COMPANION_VERDICTS; verdict++)
        write_builds(&json, survey, verdict);
    jw_end(&json);
}

/* Nothing but "include", so that the whole file is a GitHub Actions matrix. */
static void write_missing(Render *render, const Survey *survey) {
    JsonWriter json = {.out = render->buf, .indent_depth = 2};
    jw_object(&json, NULL);
    jw_array(&json, "include");
    for (size_t i = 0; i < survey->matrix->builds.len; i++) {
        const Build *build = &survey->matrix->builds.items[i];
        if (survey->entries[i].verdict != COMPANION_MISSING)
            continue;
        jw_object(&json, NULL);
        write_combo(&json, build);
        jw_string(&json, "index_url", install_index(render->arena, render->site, build));
        jw_end(&json);
    }
    jw_end(&json);
    jw_end(&json);
}

static void write_file(JsonWriter *json, const CompanionWheel *entry) {
    static const char *const ties[] = {"name", "pairing", NULL};
    static const char *const abis[] = {NULL, "old", "cxx11"};
    const Wheel *wheel = entry->wheel;
    jw_object(json, NULL);
    write_wheel(json, wheel);
    jw_string(json, "tie", ties[entry->tie]);
    jw_string(json, "torch", wheel->target.torch);
    if (wheel->target.and_higher)
        jw_bool(json, "and_higher", true);
    jw_string(json, "cuda", wheel->target.channel);
    if (wheel->target.cuda_major)
        jw_int(json, "cuda_major", wheel->target.cuda_major);
    jw_string(json, "abi", abis[wheel->target.abi]);
    jw_bool(json, "yanked", wheel->yanked);
    jw_end(json);
}

static void write_files(Buf *out, const Companion *package) {
    JsonWriter json = {.out = out, .indent_depth = 2};
    jw_object(&json, NULL);
    jw_string(&json, "name", package->name);
    jw_array(&json, "wheels");
    for (size_t i = 0; i < package->wheels.len; i++)
        write_file(&json, &package->wheels.items[i]);
    jw_end(&json);
    jw_end(&json);
}

void wheels_render_json(Render *render, const Survey *survey) {
    const char *stem = arena_printf(render->arena, "api/v1/wheels/%s", survey->package->name);
    write_coverage(render->buf, survey);
    render_file(render, arena_printf(render->arena, "%s.json", stem));
    write_missing(render, survey);
    render_file(render, arena_printf(render->arena, "%s/missing.json", stem));
    write_files(render->buf, survey->package);
    render_file(render, arena_printf(render->arena, "%s/files.json", stem));
}
