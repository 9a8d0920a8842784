#include "model/changes/freshness.h"

#include <stdlib.h>

#include "base/text.h"

enum {
    MOST_NAMES_IN_LABEL = 3
};

const char *source_kind_word(SourceKind kind) {
    static const char *const words[SOURCE_KINDS] = {"torch", "wheels", "crate"};
    return words[kind];
}

const char *source_label(Arena *arena, SourceKind kind, const char *name) {
    if (kind == SOURCE_TORCH)
        return "torch builds";
    return kind == SOURCE_WHEELS ? arena_printf(arena, "%s wheels", name) : name;
}

int source_state_compare(const void *left, const void *right) {
    const SourceState *a = left;
    const SourceState *b = right;
    return a->kind != b->kind ? COMPARE(a->kind, b->kind) : strcmp(a->name, b->name);
}

const SourceState *freshness_find(const Freshness *freshness, SourceKind kind, const char *name) {
    if (!freshness || freshness->sources.len == 0)
        return NULL;
    SourceState wanted = {.kind = kind, .name = name};
    return bsearch(&wanted, freshness->sources.items, freshness->sources.len, sizeof wanted,
                   source_state_compare);
}

bool freshness_has_confirmed(const Freshness *freshness) {
    for (size_t i = 0; freshness && i < freshness->sources.len; i++)
        if (freshness->sources.items[i].confirmed != TIME_UNKNOWN)
            return true;
    return false;
}

/* Zero for sources that belong in one group. */
static int compare_standing(const SourceState *a, const SourceState *b) {
    int order = COMPARE(a->kind, b->kind);
    order = order ? order : COMPARE(b->confirmed / SECONDS_PER_DAY, a->confirmed / SECONDS_PER_DAY);
    return order ? order : COMPARE(a->problem != NULL, b->problem != NULL);
}

static int compare_for_groups(const void *left, const void *right) {
    int order = compare_standing(left, right);
    return order ? order : source_state_compare(left, right);
}

static const char *group_label(Arena *arena, const SourceState *members, size_t count) {
    if (count > MOST_NAMES_IN_LABEL)
        return text_count(arena, count, members->kind == SOURCE_CRATE ? "crate" : "wheel list");
    const char *names[MOST_NAMES_IN_LABEL];
    for (size_t i = 0; i < count; i++)
        names[i] = members[i].name;
    return source_label(arena, members->kind, text_list(arena, names, count, "and"));
}

static SourceGroup make_group(Arena *arena, const SourceState *members, size_t count) {
    Time confirmed = members->confirmed;
    Time since = members->since;
    for (size_t i = 1; i < count; i++) {
        confirmed = MIN(confirmed, members[i].confirmed);
        since = MIN(since, members[i].since);
    }
    return (SourceGroup){.label = group_label(arena, members, count),
                         .confirmed = confirmed,
                         .counted_from = confirmed != TIME_UNKNOWN ? confirmed : since,
                         .failing = members->problem != NULL};
}

SourceGroups freshness_groups(const Freshness *freshness, Arena *arena) {
    SourceGroups groups = {0};
    if (!freshness || freshness->sources.len == 0)
        return groups;
    size_t count = freshness->sources.len;
    SourceState *sorted = arena_copy(arena, freshness->sources.items, count * sizeof *sorted);
    sort_items(sorted, count, sizeof *sorted, compare_for_groups);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_standing(&sorted[first], &sorted[end]) == 0)
            end++;
        VEC_PUSH(arena, &groups, make_group(arena, sorted + first, end - first));
    }
    return groups;
}
