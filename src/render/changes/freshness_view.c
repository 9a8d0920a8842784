#include "render/changes/freshness_view.h"

#include "base/json_writer.h"
#include "base/text.h"
#include "model/changes/change.h"

enum {
    MOST_PROBLEMS = 10
};

void view_freshness(View *view, const Site *site) {
    Arena *arena = view->arena;
    SourceGroups groups = freshness_groups(site->freshness, arena);
    view_flag(view, "HAS_FRESHNESS", groups.len > 0);
    for (size_t i = 0; i < groups.len; i++) {
        const SourceGroup *group = &groups.items[i];
        View *row = view_row(view, "FRESHNESS");
        view_text(row, "FRESH_LABEL", group->label);
        view_text(row, "FRESH_DAY", time_day_text(arena, group->confirmed));
        view_text(row, "FRESH_FROM", time_text(arena, group->counted_from));
        view_flag(row, "FRESH_FAILING", group->failing);
    }
}

void view_source_problems(View *view, const Site *site) {
    const Freshness *freshness = site->freshness;
    size_t count = 0;
    for (size_t i = 0; freshness && i < freshness->sources.len; i++) {
        const SourceState *source = &freshness->sources.items[i];
        if ((!source->problem && !source->losses.len) || ++count > MOST_PROBLEMS)
            continue;
        View *row = view_row(view, "PROBLEMS");
        view_text(row, "SOURCE", source_label(view->arena, source->kind, source->name));
        view_text(row, "CAUSE", source->problem);
        view_text(row, "MISSING",
                  text_count(view->arena, source->losses.len, change_noun(source->kind)));
    }
    if (count > MOST_PROBLEMS)
        view_text(view, "MORE_PROBLEMS", text_grouped(view->arena, count - MOST_PROBLEMS));
}

static void write_script(Render *render) {
    SourceGroups groups = freshness_groups(render->site->freshness, render->arena);
    buf_puts(render->buf, "window.sourceFreshness = ");
    JsonWriter json = {.out = render->buf};
    jw_object(&json, NULL);
    jw_int(&json, "staleAfterDays", render->site->config.stale_after_days);
    jw_array(&json, "groups");
    for (size_t i = 0; i < groups.len; i++) {
        jw_object(&json, NULL);
        jw_string(&json, "label", groups.items[i].label);
        jw_string(&json, "from", time_text(render->arena, groups.items[i].counted_from));
        jw_end(&json);
    }
    jw_end(&json);
    jw_end(&json);
    render_file(render, "js/data/freshness.js");
}

static void write_api(Render *render) {
    const Freshness *freshness = render->site->freshness;
    JsonWriter json = {.out = render->buf, .indent_depth = 2};
    jw_object(&json, NULL);
    jw_string(&json, "fetched", time_text(render->arena, freshness->fetched));
    jw_array(&json, "sources");
    for (size_t i = 0; i < freshness->sources.len; i++) {
        const SourceState *source = &freshness->sources.items[i];
        jw_object(&json, NULL);
        jw_string(&json, "kind", source_kind_word(source->kind));
        jw_string(&json, "name", source->name);
        jw_string(&json, "confirmed", time_text(render->arena, source->confirmed));
        jw_string(&json, "problem", source->problem);
        jw_int(&json, "missing", (int64_t)source->losses.len);
        jw_end(&json);
    }
    jw_end(&json);
    jw_end(&json);
    render_file(render, "api/v1/sources.json");
}

static size_t plan(const Site *site, Arena *arena, void **made) {
    (void)arena;
    (void)made;
    return site->freshness != NULL;
}

static void task(Render *render, const void *made, size_t index) {
    (void)made;
    (void)index;
    write_script(render);
    write_api(render);
}

const PageKind freshness_kind = {"the sources' freshness", plan, task};
