#include "render/crates/describe.h"

#include "base/text.h"

static const Group dependency_groups[DEP_KINDS][VERBS] = {
    [DEP_NORMAL] = {{"Dependencies added", "added"},
                    {"Dependencies removed", "removed"},
                    {"Dependencies changed", "changed"}},
    [DEP_BUILD] = {{"Build dependencies added", "added"},
                   {"Build dependencies removed", "removed"},
                   {"Build dependencies changed", "changed"}},
    [DEP_DEV] = {{"Dev dependencies added", "added"},
                 {"Dev dependencies removed", "removed"},
                 {"Dev dependencies changed", "changed"}},
};
static const Group feature_groups[VERBS] = {
    {"Features added", "added"}, {"Features removed", "removed"}, {"Features changed", "changed"}};
static const Group build_group = {"Build changed", "changed"};

static const char may_break[] = "may break";

enum {
    FOLDED_NAMES = 40 /* in one item */
};

/* Starts a clause of the text being assembled. */
static inline void say(Buf *out, const char *words) {
    if (out->len)
        buf_puts(out, "; ");
    buf_puts(out, words);
}

static void say_value(Buf *out, const char *words, const char *value) {
    if (!value)
        return;
    say(out, words);
    buf_puts(out, value);
}

static void say_names(Buf *out, const char *words, Names names) {
    for (size_t i = 0; i < names.len; i++) {
        if (i == 0)
            say(out, words);
        else
            buf_puts(out, ", ");
        buf_puts(out, names.items[i]);
    }
}

static void say_move(Buf *out, const char *words, const char *from, const char *to,
                     const char *absent) {
    if (text_equal(from, to))
        return;
    say_value(out, words, from ? from : absent);
    buf_puts(out, " → ");
    buf_puts(out, to ? to : absent);
}

const char *describe_dependency(Render *render, const Dependency *dependency) {
    if (!dependency->optional && dependency->default_features && !dependency->features.len &&
        !dependency->package && !dependency->registry && !dependency->target)
        return dependency->req;
    Buf *out = render->buf;
    say(out, dependency->req);
    say_value(out, "crate ", dependency->package);
    say_value(out, "registry ", dependency->registry);
    if (dependency->optional)
        say(out, "optional");
    if (!dependency->default_features)
        say(out, "no default features");
    say_names(out, "with ", dependency->features);
    say_value(out, "on ", dependency->target);
    return take_text(render);
}

static const char *describe_dependency_change(Render *render, const Dependency *from,
                                              const Dependency *to) {
    if (!from || !to)
        return describe_dependency(render, from ? from : to);
    Buf *out = render->buf;
    say_move(out, "", from->req, to->req, "");
    say_move(out, "crate ", from->package, to->package, to->name);
    say_move(out, "registry ", from->registry, to->registry, "this one");
    if (from->optional != to->optional)
        say(out, to->optional ? "now optional" : "no longer optional");
    if (from->default_features != to->default_features)
        say(out, to->default_features ? "default features on" : "default features off");
    say_names(out, "now with ", names_minus(render->arena, to->features, from->features));
    say_names(out, "no longer with ", names_minus(render->arena, from->features, to->features));
    say_value(out, "on ", to->target);
    return take_text(render);
}

const char *describe_feature(Render *render, const Feature *feature) {
    if (feature->implicit)
        return "optional dependency";
    say_names(render->buf, "enables ", feature->enables);
    return take_text(render);
}

static const char *describe_feature_change(Render *render, const Feature *from, const Feature *to) {
    if (!from || !to)
        return to ? describe_feature(render, to) : NULL;
    say_names(render->buf, "now enables ", names_minus(render->arena, to->enables, from->enables));
    say_names(render->buf, "no longer enables ",
              names_minus(render->arena, from->enables, to->enables));
    return take_text(render);
}

static void add_dependency_change(const CrateContext *context, const DependencyChange *change,
                                  Listing *listing) {
    const Dependency *dependency = change->to ? change->to : change->from;
    listing_add(
        listing, context->arena,
        (Item){.group = &dependency_groups[dependency->kind][verb_of(change->from, change->to)],
               .name = dependency->name,
               .crate = registry_find_dependency(context->registry, dependency),
               .text = describe_dependency_change(context->render, change->from, change->to),
               .flag = change->risky ? may_break : NULL});
}

/* Changes that read the same apart from the name. */
typedef struct {
    const DependencyChange *first;
    Strings names; /* empty while there is only the first */
} Fold;

static bool is_plain_bump(const DependencyChange *change) {
    return !change->to->target && dependency_same_but_req(change->from, change->to);
}

static void add_fold(const CrateContext *context, const Fold *fold, Listing *listing) {
    const DependencyChange *first = fold->first;
    if (fold->names.len == 0) {
        add_dependency_change(context, first, listing);
        return;
    }
    Item item = {.group = &dependency_groups[first->to->kind][CHANGED],
                 .text = describe_dependency_change(context->render, first->from, first->to),
                 .flag = first->risky ? may_break : NULL};
    for (size_t at = 0; at < fold->names.len; at += FOLDED_NAMES) {
        Names names = {fold->names.items + at, MIN(fold->names.len - at, (size_t)FOLDED_NAMES)};
        say_names(context->render->buf, "", names);
        item.name = take_text(context->render);
        listing_add(listing, context->arena, item);
    }
}

static void add_changed(const CrateContext *context, const DependencyChange *const *changes,
                        size_t count, Listing *listing) {
    Arena *arena = context->arena;
    Fold *folds = ARENA_ARRAY(arena, Fold, count);
    size_t fold_count = 0;
    Map by_move = {0};
    for (size_t i = 0; i < count; i++) {
        const DependencyChange *change = changes[i];
        Fold *fold = &folds[fold_count];
        if (count > 1 && is_plain_bump(change)) {
            const char *move = text_concat(arena, change->from->req, " → ", change->to->req, NULL);
            void **slot = map_slot(&by_move, arena, move);
            fold = *slot ? *slot : (*slot = fold);
        }
        if (!fold->first) {
            fold->first = change;
            fold_count++;
            continue;
        }
        if (fold->names.len == 0)
            VEC_PUSH(arena, &fold->names, fold->first->to->name);
        VEC_PUSH(arena, &fold->names, change->to->name);
    }
    for (size_t i = 0; i < fold_count; i++)
        add_fold(context, &folds[i], listing);
}

static void add_dependencies(const CrateContext *context, const Changes *changes, DepKind kind,
                             Listing *listing) {
    VEC(const DependencyChange *) by_verb[VERBS] = {0};
    for (size_t i = 0; i < changes->deps.len; i++) {
        const DependencyChange *change = &changes->deps.items[i];
        if ((change->to ? change->to : change->from)->kind == kind)
            VEC_PUSH(context->arena, &by_verb[verb_of(change->from, change->to)], change);
    }
    for (Verb verb = ADDED; verb < CHANGED; verb++)
        for (size_t i = 0; i < by_verb[verb].len; i++)
            add_dependency_change(context, by_verb[verb].items[i], listing);
    if (by_verb[CHANGED].len)
        add_changed(context, by_verb[CHANGED].items, by_verb[CHANGED].len, listing);
}

static void add_features(const CrateContext *context, const Changes *changes, Listing *listing) {
    for (Verb verb = ADDED; verb < VERBS; verb++) {
        for (size_t i = 0; i < changes->features.len; i++) {
            const FeatureChange *change = &changes->features.items[i];
            if (verb_of(change->from, change->to) != verb)
                continue;
            listing_add(
                listing, context->arena,
                (Item){.group = &feature_groups[verb],
                       .name = (change->to ? change->to : change->from)->name,
                       .text = describe_feature_change(context->render, change->from, change->to),
                       .flag = change->risky ? may_break : NULL});
        }
    }
}

static void add_build(const CrateContext *context, const Changes *changes, Listing *listing) {
    Render *render = context->render;
    if (changes->rust_changed) {
        say_move(render->buf, "", changes->from->rust_version, changes->to->rust_version,
                 "unknown");
        listing_add(listing, context->arena,
                    (Item){.group = &build_group,
                           .name = "Minimum Rust",
                           .text = take_text(render),
                           .flag = changes->rust_raised ? may_break : NULL});
    }
    if (changes->links_changed) {
        say_move(render->buf, "", changes->from->links, changes->to->links, "nothing");
        listing_add(listing, context->arena,
                    (Item){.group = &build_group, .name = "Links", .text = take_text(render)});
    }
}

void describe_changes(const CrateContext *context, const Changes *changes, Listing *listing) {
    add_build(context, changes, listing);
    add_dependencies(context, changes, DEP_NORMAL, listing);
    add_dependencies(context, changes, DEP_BUILD, listing);
    add_features(context, changes, listing);
    add_dependencies(context, changes, DEP_DEV, listing);
}
