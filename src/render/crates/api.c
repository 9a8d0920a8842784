#include "render/crates/api.h"

#include "base/json_writer.h"
#include "base/text.h"
#include "model/crates/family.h"

static const char *const verb_keys[VERBS] = {"added", "removed", "changed"};

/* All but the identity. What has cargo's default value is left out. */
static void write_terms(JsonWriter *json, const Dependency *dependency) {
    jw_string(json, "req", dependency->req);
    if (dependency->optional)
        jw_bool(json, "optional", true);
    if (!dependency->default_features)
        jw_bool(json, "default_features", false);
    if (dependency->features.len)
        jw_strings(json, "features", dependency->features.items, dependency->features.len);
    if (dependency->package)
        jw_string(json, "package", dependency->package);
    if (dependency->registry)
        jw_string(json, "registry", dependency->registry);
}

static void write_dependency_change(JsonWriter *json, const DependencyChange *change) {
    const Dependency *dependency = change->to ? change->to : change->from;
    jw_object(json, NULL);
    jw_string(json, "name", dependency->name);
    jw_string(json, "kind", dep_kind_name(dependency->kind));
    jw_string(json, "target", dependency->target);
    write_terms(json, dependency);
    if (change->from && change->to) {
        jw_object(json, "from");
        write_terms(json, change->from);
        jw_end(json);
    }
    jw_end(json);
}

static void write_dependencies(JsonWriter *json, const Changes *changes) {
    jw_object(json, "dependencies");
    for (Verb verb = ADDED; verb < VERBS; verb++) {
        jw_array(json, verb_keys[verb]);
        for (size_t i = 0; i < changes->deps.len; i++)
            if (verb_of(changes->deps.items[i].from, changes->deps.items[i].to) == verb)
                write_dependency_change(json, &changes->deps.items[i]);
        jw_end(json);
    }
    jw_end(json);
}

static void write_features(JsonWriter *json, const Changes *changes) {
    jw_object(json, "features");
    for (Verb verb = ADDED; verb < VERBS; verb++) {
        jw_array(json, verb_keys[verb]);
        for (size_t i = 0; i < changes->features.len; i++) {
            const FeatureChange *change = &changes->features.items[i];
            if (verb_of(change->from, change->to) == verb)
                jw_string(json, NULL, (change->to ? change->to : change->from)->name);
        }
        jw_end(json);
    }
    jw_end(json);
}

static void write_enables(JsonWriter *json, Arena *arena, const Changes *changes) {
    jw_object(json, "enables");
    for (size_t i = 0; i < changes->features.len; i++) {
        const FeatureChange *change = &changes->features.items[i];
        if (!change->to || (!change->from && change->to->enables.len == 0))
            continue;
        Names before = change->from ? change->from->enables : (Names){0};
        Names added = names_minus(arena, change->to->enables, before);
        Names removed = names_minus(arena, before, change->to->enables);
        jw_object(json, change->to->name);
        if (added.len)
            jw_strings(json, "added", added.items, added.len);
        if (removed.len)
            jw_strings(json, "removed", removed.items, removed.len);
        jw_end(json);
    }
    jw_end(json);
}

static void write_risks(JsonWriter *json, const Changes *changes) {
    jw_object(json, "may_break");
    jw_bool(json, "within_series", changes->compatible);
    jw_bool(json, "rust_raised", changes->rust_raised);
    jw_array(json, "dependencies");
    const char *last = "";
    for (size_t i = 0; i < changes->deps.len; i++) {
        const DependencyChange *change = &changes->deps.items[i];
        if (change->risky && strcmp(change->to->name, last) != 0) {
            last = change->to->name;
            jw_string(json, NULL, last);
        }
    }
    jw_end(json);
    jw_array(json, "features");
    for (size_t i = 0; i < changes->features.len; i++) {
        const FeatureChange *change = &changes->features.items[i];
        if (change->risky)
            jw_string(json, NULL, (change->to ? change->to : change->from)->name);
    }
    jw_end(json);
    jw_end(json);
}

static void write_changes(JsonWriter *json, Arena *arena, const Changes *changes) {
    jw_string(json, "previous", changes->from ? changes->from->version : NULL);
    jw_object(json, "changes");
    write_dependencies(json, changes);
    write_features(json, changes);
    jw_end(json);
    if (changes->features.len)
        write_enables(json, arena, changes);
    if (changes->risk_count)
        write_risks(json, changes);
}

static void write_release(const CrateContext *context, JsonWriter *json, const Changes *step) {
    const Release *release = step->to;
    jw_object(json, NULL);
    jw_string(json, "version", release->version);
    jw_string(json, "published", time_text(context->arena, release->published));
    jw_bool(json, "yanked", release->yanked);
    jw_bool(json, "prerelease", release->prerelease);
    jw_string(json, "rust_version", release->rust_version);
    jw_string(json, "checksum", release->checksum);
    if (release->links)
        jw_string(json, "links", release->links);
    if (release->flaw)
        jw_string(json, "unusable", release->flaw);
    write_changes(json, context->arena, step);
    const Release *stable = last_stable_before_run(context->crate, release);
    if (stable) {
        Changes changes = changes_between(context->arena, stable, release);
        jw_object(json, "since_stable");
        write_changes(json, context->arena, &changes);
        jw_end(json);
    }
    jw_end(json);
}

static void write_dependents(JsonWriter *json, const char *key, const Crate *crate, bool dev) {
    jw_array(json, key);
    for (size_t i = 0; i < crate->dependent_count; i++)
        if ((crate->dependents[i].dependency->kind == DEP_DEV) == dev)
            jw_string(json, NULL, crate->dependents[i].crate->name);
    jw_end(json);
}

void api_write_crate(const CrateContext *context) {
    const Crate *crate = context->crate;
    JsonWriter json = {.out = context->render->buf};
    jw_object(&json, NULL);
    jw_string(&json, "name", crate->name);
    jw_string(&json, "latest", crate->latest->version);
    jw_array(&json, "releases");
    for (size_t i = crate->release_count; i-- > 0;)
        write_release(context, &json, &context->steps[i]);
    jw_end(&json);
    jw_string(&json, "family", crate->family ? crate->family->lead->name : NULL);
    write_dependents(&json, "dependents", crate, false);
    write_dependents(&json, "dev_dependents", crate, true);
    jw_end(&json);
    render_file(context->render,
                text_concat(context->arena, "api/v1/crates/", crate->slug, ".json", NULL));
}

void api_write_index(Render *render) {
    const Registry *registry = render->site->registry;
    JsonWriter json = {.out = render->buf, .indent_depth = 2};
    jw_object(&json, NULL);
    jw_array(&json, "crates");
    for (size_t i = 0; i < registry->crate_count; i++) {
        const Crate *crate = &registry->crates[i];
        jw_object(&json, NULL);
        jw_string(&json, "name", crate->name);
        jw_string(&json, "latest", crate->latest->version);
        jw_string(&json, "published", time_text(render->arena, crate->latest->published));
        jw_int(&json, "releases", (int64_t)crate->release_count);
        jw_end(&json);
    }
    jw_end(&json);
    jw_end(&json);
    render_file(render, "api/v1/crates.json");
}
