#include "model/crates/family.h"

#include <stdlib.h>

#include "base/text.h"
#include "base/vec.h"
#include "version/requirement.h"

enum {
    STEPS_EXAMINED = 8,
    MOVES_NEEDED = 2,           /* between crates whose names start with the same word */
    MOVES_NEEDED_UNRELATED = 4, /* between others, and each must repeat the version */
    MOST_BEHIND = 3,            /* releases that such a dependency may have gone on without it */
};

static bool same_first_word(const char *a, const char *b) {
    size_t len = strcspn(a, "-_");
    return len == strcspn(b, "-_") && memcmp(a, b, len) == 0;
}

static bool repeats_version(const Release *release, const char *req) {
    SemVer base;
    return requirement_base(req, &base) && semver_compare(&base, &release->semver) == 0;
}

/* Two version numbers can run side by side for a while by chance, but not up to the present. */
static bool keeps_up(const Crate *crate, const Crate *target) {
    return target->release_count <= MOST_BEHIND ||
           release_compare(&target->releases[target->release_count - 1 - MOST_BEHIND],
                           &crate->releases[crate->release_count - 1]) <= 0;
}

bool moves_in_lockstep(const Crate *crate, const Dependency *dependency, const Crate *target) {
    bool related = same_first_word(crate->slug, target->slug);
    if (dependency->kind == DEP_DEV || (!related && !keeps_up(crate, target)))
        return false;
    unsigned steps = 0;
    unsigned moves = 0;
    for (const Release *release = crate->latest;
         release > crate->releases && steps < STEPS_EXAMINED; release--, steps++) {
        size_t at = release_find_dependency(release - 1, dependency);
        if (at == release[-1].dep_count)
            break;
        const Dependency *before = release[-1].deps[at];
        moves += !text_equal(before->req, dependency->req) &&
                 (related || repeats_version(release, dependency->req));
        dependency = before;
    }
    return moves >= (related ? MOVES_NEEDED : MOVES_NEEDED_UNRELATED) && moves * 4 >= steps * 3;
}

static uint32_t find_root(uint32_t *parents, uint32_t at) {
    while (parents[at] != at)
        at = parents[at] = parents[parents[at]];
    return at;
}

static size_t word_count(const char *name) {
    size_t count = 1;
    for (; *name; name++)
        count += *name == '-' || *name == '_';
    return count;
}

/* The plainest name is most often the crate that people depend on: burn, not burn-core. */
static bool leads_better(const Crate *a, const Crate *b) {
    if (word_count(a->slug) != word_count(b->slug))
        return word_count(a->slug) < word_count(b->slug);
    if (a->release_count != b->release_count)
        return a->release_count > b->release_count;
    return strlen(a->slug) < strlen(b->slug);
}

void families_form(Registry *registry, Arena *arena, Arena *scratch, CrateLinks links) {
    uint32_t count = (uint32_t)registry->crate_count;
    uint32_t *parents = ARENA_ARRAY(scratch, uint32_t, count);
    uint32_t *sizes = ARENA_ARRAY(scratch, uint32_t, count);
    struct {
        Family *family;
        const Crate **members;
    } *roots = arena_array(scratch, count, sizeof *roots);
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
    for (size_t i = 0; i < links.len; i++) {
        if (links.items[i].lockstep) {
            uint32_t root = find_root(parents, links.items[i].to);
            parents[find_root(parents, links.items[i].from)] = root;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        sizes[find_root(parents, i)]++;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t root = find_root(parents, i);
        Crate *crate = &registry->crates[i];
        if (sizes[root] < 2)
            continue;
        if (!roots[root].family) {
            roots[root].members = ARENA_ARRAY(arena, const Crate *, sizes[root]);
            roots[root].family = ARENA_NEW(arena, Family);
            *roots[root].family = (Family){.lead = crate, .members = roots[root].members};
        }
        Family *family = roots[root].family;
        roots[root].members[family->member_count++] = crate;
        if (leads_better(crate, family->lead))
            family->lead = crate;
        crate->family = family;
    }
}

typedef struct Node Node;

/* One release of one member. */
struct Node {
    const Release *release;
    size_t member;
    VEC(const Node *) requires;
    VEC(const Node *) required_by; /* each member's best release that names this one */
};

struct FamilyGraph {
    const Family *family;
    Node **nodes; /* by member, then by release */
    const Node **queue;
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

/* The release that a requirement was written for, or else the one that cargo would choose. */
static const Release *release_named(const Crate *crate, const char *req) {
    SemVer base;
    const Release *named = NULL;
    if (requirement_base(req, &base))
        named = bsearch(&base, crate->releases, crate->release_count, sizeof *named,
                        compare_with_release);
    return named ? named : crate_resolve(crate, req);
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
        const Release *release = release_named(crate, dependency->req);
        if (!release)
            continue;
        Node *target = node_of(graph, crate, release);
        VEC_PUSH(arena, &node->requires, target);
        note_required_by(arena, target, node);
    }
}

FamilyGraph *family_graph(Arena *arena, const Registry *registry, const Family *family) {
    FamilyGraph *graph = ARENA_NEW(arena, FamilyGraph);
    *graph = (FamilyGraph){family, ARENA_ARRAY(arena, Node *, family->member_count),
                           ARENA_ARRAY(arena, const Node *, family->member_count)};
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
    for (size_t i = 0; i < node->requires.len; i++) {
        const Node *target = node->requires.items[i];
        const Release *chosen = together[target->member];
        if (chosen && chosen != target->release && target->member != node->member)
            return false;
    }
    return true;
}

/* What the chosen releases require is followed to its end before any release that merely
 * requires them is looked at, since the first is certain and the second a choice. */
void family_match(const FamilyGraph *graph, const Release *lead, const Release **together) {
    memset(together, 0, graph->family->member_count * sizeof *together);
    const Node **queue = graph->queue;
    size_t len = 0;
    queue[len++] = node_of(graph, graph->family->lead, lead);
    together[queue[0]->member] = lead;
    for (size_t down = 0, up = 0; up < len;) {
        bool downward = down < len;
        const Node *node = queue[downward ? down++ : up++];
        size_t count = downward ? node->requires.len : node->required_by.len;
        for (size_t i = 0; i < count; i++) {
            const Node *next = downward ? node->requires.items[i] : node->required_by.items[i];
            if (together[next->member] || (!downward && !agrees(next, together)))
                continue;
            together[next->member] = next->release;
            queue[len++] = next;
        }
    }
}
