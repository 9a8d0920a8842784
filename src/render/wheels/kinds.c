#include "render/kinds.h"

#include "render/wheels/pages.h"

static size_t plan_list(const Site *site, Arena *arena, void **plan) {
    return site->companions ? plan_once(site, arena, plan) : 0;
}

/* Surveying each package again costs less than keeping every entry of every package. */
static void write_list(Render *render, const void *plan, size_t index) {
    (void)plan;
    (void)index;
    const Companions *companions = render->site->companions;
    size_t count = companions->packages.len;
    Survey *surveys = ARENA_ARRAY(render->arena, Survey, count);
    Arena scratch = {0};
    for (size_t i = 0; i < count; i++) {
        surveys[i] = survey_take(&companions->packages.items[i], render->site->matrix, &scratch);
        surveys[i].entries = NULL;
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    wheels_render_list(render, surveys, count);
    wheels_render_list_json(render, surveys, count);
}

static size_t plan_packages(const Site *site, Arena *arena, void **plan) {
    (void)arena;
    (void)plan;
    return site->companions ? site->companions->packages.len : 0;
}

static void write_package(Render *render, const void *plan, size_t index) {
    (void)plan;
    const Companion *package = &render->site->companions->packages.items[index];
    Survey survey = survey_take(package, render->site->matrix, render->arena);
    wheels_render_coverage(render, &survey);
    wheels_render_files(render, package);
    wheels_render_json(render, &survey);
}

static const PageKind list_kind = {"the list of packages", plan_list, write_list};
static const PageKind package_kind = {"the package pages", plan_packages, write_package};

const PageKind *const wheels_kinds[] = {&list_kind, &package_kind, NULL};
