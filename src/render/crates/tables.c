#include "render/crates/tables.h"

#include "base/text.h"
#include "model/crates/family_graph.h"

/* A dependency or a feature may have another value from this column on. */
typedef struct {
    const Dependency *dependency;
    const char *feature;
    size_t column;
    bool present;
} Event;

typedef VEC(Event) Events;

/* Starts a column with this release if it has events, and otherwise widens the last one. */
static void extend_columns(Arena *arena, Grid *grid, const Release *release, bool differs) {
    if (differs || grid->columns.len == 0)
        VEC_PUSH(arena, &grid->columns, (Column){release, release});
    else
        grid->columns.items[grid->columns.len - 1].lowest = release;
}

/* Moves what the highest release no longer has below the rest, keeping the order within each. */
static void sink_former_rows(Arena *arena, Grid *grid) {
    const Row *rows = arena_copy(arena, grid->rows.items, grid->rows.len * sizeof(Row));
    size_t next = 0;
    for (int former = 0; former <= 1; former++)
        for (size_t i = 0; i < grid->rows.len; i++)
            if ((rows[i].cells.len == 0 || rows[i].cells.items[0].start > 0) == former)
                grid->rows.items[next++] = rows[i];
}

static int compare_dependency_events(const void *left, const void *right) {
    const Event *a = left;
    const Event *b = right;
    int order = COMPARE(a->dependency->kind, b->dependency->kind);
    if (order == 0)
        order = dependency_compare_identity(a->dependency, b->dependency);
    return order ? order : COMPARE(a->column, b->column);
}

static Events dependency_events(const CrateContext *context, Grid *grid) {
    Arena *arena = context->arena;
    Events events = {0};
    size_t top = context->crate->release_count - 1;
    const Release *highest = &context->crate->releases[top];
    for (size_t i = 0; i < highest->dep_count; i++)
        VEC_PUSH(arena, &events, (Event){.dependency = highest->deps[i]});
    extend_columns(arena, grid, highest, true);
    for (const Changes *step = &context->steps[top]; step->from; step--) {
        size_t before = events.len;
        for (size_t i = 0; i < step->deps.len; i++) {
            const DependencyChange *change = &step->deps.items[i];
            if (!change->from || !change->to || !text_equal(change->from->req, change->to->req))
                VEC_PUSH(arena, &events,
                         (Event){.dependency = change->from ? change->from : change->to,
                                 .column = grid->columns.len});
        }
        extend_columns(arena, grid, step->from, events.len > before);
    }
    return events;
}

/* Old index lines can give one identity several requirements. */
static const char *requirement_in(Arena *arena, const Release *release, const Dependency *wanted) {
    size_t at = release_find_dependency(release, wanted);
    if (at == release->dep_count)
        return NULL;
    bool several = at + 1 < release->dep_count &&
                   dependency_compare_identity(release->deps[at + 1], wanted) == 0;
    return several ? text_concat(arena, release->deps[at]->req, " and more", NULL)
                   : release->deps[at]->req;
}

static Row dependency_row(const CrateContext *context, const Dependency *dependency) {
    const char *kind = dependency->kind == DEP_NORMAL ? NULL : dep_kind_name(dependency->kind);
    const char *note = kind ? kind : dependency->target;
    if (kind && dependency->target)
        note = text_concat(context->arena, kind, ", ", dependency->target, NULL);
    return (Row){.name = dependency->name,
                 .note = note,
                 .crate = registry_find_dependency(context->registry, dependency)};
}

Grid dependency_grid(const CrateContext *context) {
    Arena *arena = context->arena;
    Grid grid = {.corner = "Dependency", .blank = "not a dependency"};
    Events events = dependency_events(context, &grid);
    if (grid.columns.len == 1)
        return grid;
    VEC_SORT(&events, compare_dependency_events);
    for (size_t i = 0; i < events.len; i++) {
        const Event *event = &events.items[i];
        if (i == 0 || dependency_compare_identity(event[-1].dependency, event->dependency) != 0)
            VEC_PUSH(arena, &grid.rows, dependency_row(context, event->dependency));
        const Release *release = grid.columns.items[event->column].highest;
        row_set(&grid.rows.items[grid.rows.len - 1], arena, event->column,
                requirement_in(arena, release, event->dependency));
    }
    sink_former_rows(arena, &grid);
    return grid;
}

static int compare_feature_events(const void *left, const void *right) {
    const Event *a = left;
    const Event *b = right;
    int order = a->feature == b->feature ? 0 : text_compare_natural(a->feature, b->feature);
    return order ? order : COMPARE(a->column, b->column);
}

static Events feature_events(const CrateContext *context, Grid *grid) {
    Arena *arena = context->arena;
    Events events = {0};
    size_t top = context->crate->release_count - 1;
    const Release *highest = &context->crate->releases[top];
    for (size_t i = 0; i < highest->feature_count; i++)
        VEC_PUSH(arena, &events, (Event){.feature = highest->features[i]->name, .present = true});
    extend_columns(arena, grid, highest, true);
    for (const Changes *step = &context->steps[top]; step->from; step--) {
        size_t before = events.len;
        for (size_t i = 0; i < step->features.len; i++) {
            const FeatureChange *change = &step->features.items[i];
            if (!change->from || !change->to)
                VEC_PUSH(arena, &events,
                         (Event){.feature = (change->from ? change->from : change->to)->name,
                                 .column = grid->columns.len,
                                 .present = change->from != NULL});
        }
        extend_columns(arena, grid, step->from, events.len > before);
    }
    return events;
}

Grid feature_grid(const CrateContext *context) {
    Grid grid = {.corner = "Feature", .blank = "no such feature"};
    Events events = feature_events(context, &grid);
    if (grid.columns.len == 1)
        return grid;
    VEC_SORT(&events, compare_feature_events);
    for (size_t i = 0; i < events.len; i++) {
        const Event *event = &events.items[i];
        if (i == 0 || !text_equal(event[-1].feature, event->feature))
            VEC_PUSH(context->arena, &grid.rows, (Row){.name = event->feature});
        row_set(&grid.rows.items[grid.rows.len - 1], context->arena, event->column,
                event->present ? "✓" : NULL);
    }
    sink_former_rows(context->arena, &grid);
    return grid;
}

Grid family_grid(const CrateContext *context) {
    Arena *arena = context->arena;
    const Family *family = context->crate->family;
    FamilyGraph *graph = family_graph(arena, context->registry, family);
    const Release **together = ARENA_ARRAY(arena, const Release *, family->member_count);
    Grid grid = {.corner = family->lead->name,
                 .blank = "that this data ties no release to that one",
                 .marks_yanked = true};
    for (size_t i = 0; i < family->member_count; i++)
        if (family->members[i] != family->lead)
            VEC_PUSH(arena, &grid.rows,
                     (Row){.name = family->members[i]->name, .crate = family->members[i]});
    for (size_t at = family->lead->release_count; at-- > 0;) {
        const Release *release = &family->lead->releases[at];
        family_match(graph, release, together);
        Row *row = grid.rows.items;
        for (size_t i = 0; i < family->member_count; i++) {
            if (family->members[i] != family->lead)
                row_set(row++, arena, grid.columns.len,
                        together[i] ? marked_version(arena, together[i]) : NULL);
        }
        extend_columns(arena, &grid, release, true);
    }
    return grid;
}
