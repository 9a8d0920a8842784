#include "model/crates/family_graph.h"

#include <stdlib.h>
#include <string.h>

#include "base/vec.h"
#include "version/requirement.h"

enum {
    MOST_ROUNDS = 4 /* of choosing again because two requirements clashed */
};

typedef struct Node Node;

typedef struct {
    const Node *target; /* the release that it names */
    const char *req;
} Need;

/* One release of one member. */
struct Node {
    const Release *release;
    size_t member;
    VEC(Need) needs;
    VEC(const Node *) required_by; /* each member's best release that names this one */
};

struct FamilyGraph {
    const Family *family;
    Node **nodes; /* by member, then by release */
    /* The state of family_match. */
    const Node **queue; /* the chosen releases, in the order of choosing */
    size_t queue_len;
    const Node **preferred; /* by member: what a requirement that clashed had named, or NULL */
};

static int compare_members(const void *a, const void *b) {
    return COMPARE(*(const Crate *const *)a, *(const Crate *const *)b);
}

static Node *node_of(const FamilyGraph *graph, const Crate *crate, const Release *release) {
    const Family *family = graph->family;
    const Crate *const *member =
        bsearch(&crate, family->members, family->member_count, sizeof crate, compare_members);
    return &graph->nodes[member - family->members][release - crate->releases];
}

static int compare_with_release(const void *version, const void *release) {
    return semver_compare(version, &((const Release *)release)->semver);
}

static const Release *release_at(const Crate *crate, const SemVer *version) {
    return bsearch(version, crate->releases, crate->release_count, sizeof(Release),
                   compare_with_release);
}

static bool admits(const char *req, const Release *release) {
    Requirement requirement;
    return requirement_parse(req, &requirement) &&
           requirement_matches(&requirement, &release->semver);
}

/* The release of `crate` that a dependency of `user` was written for: the one of the same version,
 * or that which the requirement spells, or else the one that cargo would choose. A renamed
 * dependency that passes over the same version is a bridge to another series, and names none. */
static const Release *release_named(const Crate *crate, const Release *user,
                                    const Dependency *dependency) {
    SemVer base;
    const Release *spelt =
        requirement_base(dependency->req, &base) ? release_at(crate, &base) : NULL;
    if (spelt && semver_compare(&base, &user->semver) == 0)
        return spelt;
    const Release *twin = release_at(crate, &user->semver);
    if (twin && admits(dependency->req, twin))
        return twin;
    if (twin && dependency->package && dependency->optional)
        return NULL;
    return spelt ? spelt : crate_resolve(crate, dependency->req);
}

/* Nodes arrive by member, lowest release first, so a later one is better unless it is yanked. */
static void note_required_by(Arena *arena, Node *target, const Node *node) {
    if (target->required_by.len > 0) {
        const Node **last = &target->required_by.items[target->required_by.len - 1];
        if ((*last)->member == node->member) {
            if (!node->release->yanked || (*last)->release->yanked)
                *last = node;
            return;
        }
    }
    VEC_PUSH(arena, &target->required_by, node);
}

static void connect_node(FamilyGraph *graph, Arena *arena, const Registry *registry, Node *node) {
    for (size_t i = 0; i < node->release->dep_count; i++) {
        const Dependency *dependency = node->release->deps[i];
        const Crate *crate = registry_find_dependency(registry, dependency);
        if (dependency->kind == DEP_DEV || !crate || crate->family != graph->family)
            continue;
        const Release *release = release_named(crate, node->release, dependency);
        if (!release)
            continue;
        Node *target = node_of(graph, crate, release);
        VEC_PUSH(arena, &node->needs, (Need){target, dependency->req});
        note_required_by(arena, target, node);
    }
}

FamilyGraph *family_graph(Arena *arena, const Registry *registry, const Family *family) {
    FamilyGraph *graph = ARENA_NEW(arena, FamilyGraph);
    *graph = (FamilyGraph){.family = family,
                           .nodes = ARENA_ARRAY(arena, Node *, family->member_count),
                           .queue = ARENA_ARRAY(arena, const Node *, family->member_count),
                           .preferred = ARENA_ARRAY(arena, const Node *, family->member_count)};
    for (size_t i = 0; i < family->member_count; i++) {
        const Crate *crate = family->members[i];
        graph->nodes[i] = ARENA_ARRAY(arena, Node, crate->release_count);
        for (size_t j = 0; j < crate->release_count; j++)
            graph->nodes[i][j] = (Node){.release = &crate->releases[j], .member = i};
    }
    for (size_t i = 0; i < family->member_count; i++)
        for (size_t j = 0; j < family->members[i]->release_count; j++)
            connect_node(graph, arena, registry, &graph->nodes[i][j]);
    return graph;
}

/* Whether a release names only releases that are chosen already, or members still open. */
static bool agrees(const Node *node, const Release *const *together) {
    for (size_t i = 0; i < node->needs.len; i++) {
        const Node *target = node->needs.items[i].target;
        const Release *chosen = together[target->member];
        if (chosen && chosen != target->release && target->member != node->member)
            return false;
    }
    return true;
}

static void choose(FamilyGraph *graph, const Node *node, const Release **together) {
    together[node->member] = node->release;
    graph->queue[graph->queue_len++] = node;
}

static void choose_needs(FamilyGraph *graph, const Node *node, const Release **together) {
    for (size_t i = 0; i < node->needs.len; i++) {
        Need need = node->needs.items[i];
        if (together[need.target->member])
            continue;
        const Node *preferred = graph->preferred[need.target->member];
        choose(graph, preferred && admits(need.req, preferred->release) ? preferred : need.target,
               together);
    }
}

static void choose_users(FamilyGraph *graph, const Node *node, const Release **together) {
    for (size_t i = 0; i < node->required_by.len; i++) {
        const Node *user = node->required_by.items[i];
        if (!together[user->member] && agrees(user, together))
            choose(graph, user, together);
    }
}

/* What the chosen releases require is followed to its end before any release that merely
 * requires them is looked at, since the first is certain and the second a choice. */
static void choose_all(FamilyGraph *graph, const Node *lead, const Release **together) {
    memset(together, 0, graph->family->member_count * sizeof *together);
    graph->queue_len = 0;
    choose(graph, lead, together);
    for (size_t down = 0, up = 0; up < graph->queue_len;) {
        if (down < graph->queue_len)
            choose_needs(graph, graph->queue[down++], together);
        else
            choose_users(graph, graph->queue[up++], together);
    }
}

/* Cargo builds two series of a crate side by side, but only one release of each. */
static bool clashes(const Node *node, Need need, const Release *const *together) {
    const Release *chosen = together[need.target->member];
    const Release *named = need.target->release;
    return chosen && chosen != named && need.target->member != node->member &&
           triple_compare(triple_series(chosen->semver.triple),
                          triple_series(named->semver.triple)) == 0 &&
           !admits(need.req, chosen);
}

/* Notes what each clashing requirement would prefer, and empties the slot of one side, never the
 * lead's. Returns whether there was a clash. */
static bool clear_clashes(FamilyGraph *graph, const Release **together) {
    bool any = false;
    for (size_t at = 0; at < graph->queue_len; at++) {
        const Node *node = graph->queue[at];
        for (size_t i = 0; together[node->member] && i < node->needs.len; i++) {
            Need need = node->needs.items[i];
            if (!clashes(node, need, together))
                continue;
            graph->preferred[need.target->member] = need.target;
            together[at == 0 ? need.target->member : node->member] = NULL;
            any = true;
        }
    }
    return any;
}

void family_match(FamilyGraph *graph, const Release *lead, const Release **together) {
    const Node *start = node_of(graph, graph->family->lead, lead);
    memset(graph->preferred, 0, graph->family->member_count * sizeof(Node *));
    for (int round = 0; round < MOST_ROUNDS; round++) {
        choose_all(graph, start, together);
        if (!clear_clashes(graph, together))
            return;
    }
}
