#include "render/crates/history.h"

#include "base/json_writer.h"
#include "base/text.h"
#include "version/requirement.h"

/* An edit script turns the older list into the newer: a positive number keeps that many items,
 * -1 drops one, a list inserts an item, and the items after the last step are kept. */

static void keep_up_to(JsonWriter *json, uint32_t *done, uint32_t at, bool consumes) {
    if (at > *done)
        jw_int(json, NULL, at - *done);
    *done = at + consumes;
}

static const char *series_bound(Arena *arena, Triple series) {
    return series.major == UINT64_MAX ? "*" : series_text(arena, series);
}

/* Whether this is a caret and a version whose first non-zero number ends the series. */
static bool spells_its_series(const char *req) {
    if (*req++ != '^')
        return false;
    while (req[0] == '0' && req[1] == '.')
        req += 2;
    return *req >= '1' && *req <= '9' && !strchr(req, ',');
}

/* The requirement, then after a bar the series that it spans unless that is plain to see, so that
 * the browser need not parse requirements. */
static const char *requirement_text(Arena *arena, const Dependency *dependency) {
    if (!dependency->flawed && spells_its_series(dependency->req))
        return dependency->req;
    TripleRange span = requirement_series(dependency->req);
    const char *high = triple_compare(span.low, span.high) ? series_bound(arena, span.high) : NULL;
    return text_concat(arena, dependency->req, "|", series_bound(arena, span.low),
                       high ? " " : NULL, high, NULL);
}

static void write_dependency(JsonWriter *json, Arena *arena, const Dependency *dependency) {
    const char *texts[] = {dependency->target, dependency->package, dependency->registry};
    size_t text_count = COUNT_OF(texts);
    while (text_count > 0 && !texts[text_count - 1])
        text_count--;
    int flags =
        (int)dependency->kind | dependency->optional << 2 | !dependency->default_features << 3;
    bool with_features = text_count > 0 || dependency->features.len > 0;
    jw_array(json, NULL);
    jw_string(json, NULL, dependency->name);
    jw_string(json, NULL, requirement_text(arena, dependency));
    if (flags || with_features)
        jw_int(json, NULL, flags);
    if (with_features)
        jw_strings(json, NULL, dependency->features.items, dependency->features.len);
    for (size_t i = 0; i < text_count; i++)
        jw_string(json, NULL, texts[i]);
    jw_end(json);
}

/* A string keeps one dependency and gives it that requirement. */
static void write_dependency_edits(JsonWriter *json, Arena *arena, const Changes *step) {
    uint32_t done = 0;
    jw_array(json, "d");
    for (size_t i = 0; i < step->deps.len; i++) {
        const DependencyChange *change = &step->deps.items[i];
        keep_up_to(json, &done, change->at, change->from);
        if (change->from && change->to && dependency_same_but_req(change->from, change->to)) {
            jw_string(json, NULL, requirement_text(arena, change->to));
            continue;
        }
        if (change->from)
            jw_int(json, NULL, -1);
        if (change->to)
            write_dependency(json, arena, change->to);
    }
    jw_end(json);
}

/* An object keeps one feature and changes what it enables. A name alone is an implicit feature. */
static void write_feature_edit(JsonWriter *json, Arena *arena, const FeatureChange *change) {
    const Feature *to = change->to;
    if (!to) {
        jw_int(json, NULL, -1);
    } else if (change->from) {
        Names added = names_minus(arena, to->enables, change->from->enables);
        Names removed = names_minus(arena, change->from->enables, to->enables);
        jw_object(json, NULL);
        jw_strings(json, "+", added.items, added.len);
        jw_strings(json, "-", removed.items, removed.len);
        jw_end(json);
    } else if (to->implicit) {
        jw_string(json, NULL, to->name);
    } else {
        jw_array(json, NULL);
        jw_string(json, NULL, to->name);
        for (size_t i = 0; i < to->enables.len; i++)
            jw_string(json, NULL, to->enables.items[i]);
        jw_end(json);
    }
}

static void write_step(JsonWriter *json, Arena *arena, const Changes *step) {
    const Release *release = step->to;
    jw_object(json, NULL);
    jw_string(json, "v", release->version);
    if (release->yanked)
        jw_int(json, "y", 1);
    if (!text_equal(step->from ? step->from->rust_version : NULL, release->rust_version))
        jw_string(json, "r", release->rust_version);
    if (!text_equal(step->from ? step->from->links : NULL, release->links))
        jw_string(json, "l", release->links);
    if (step->deps.len)
        write_dependency_edits(json, arena, step);
    if (step->features.len) {
        uint32_t done = 0;
        jw_array(json, "f");
        for (size_t i = 0; i < step->features.len; i++) {
            const FeatureChange *change = &step->features.items[i];
            keep_up_to(json, &done, change->at, change->from);
            write_feature_edit(json, arena, change);
        }
        jw_end(json);
    }
    jw_end(json);
}

void history_show(const CrateContext *context, View *view) {
    static const char assignment[] = "window.crateHistory = ";
    Render *render = context->render;
    buf_puts(render->buf, assignment);
    JsonWriter json = {.out = render->buf};
    jw_array(&json, NULL);
    for (size_t i = 0; i < context->crate->release_count; i++)
        write_step(&json, context->arena, &context->steps[i]);
    jw_end(&json);
    if (render->buf->len <= ROOM_HISTORY) {
        view_text(view, "HISTORY_HTML", take_text(render) + sizeof assignment - 1);
        return;
    }
    render_file(render,
                text_concat(context->arena, "crates/", context->crate->slug, "/history.js", NULL));
    view_flag(view, "HISTORY_SCRIPT", true);
}
