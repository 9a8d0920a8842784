/* Crates that release in lockstep, and which of their releases belong together. */
#pragma once

#include "model/crates/registry.h"

struct Family {
    const Crate *lead;           /* the member that the family is named after */
    const Crate *const *members; /* sorted by slug; at least two, the lead among them */
    size_t member_count;
};

/* A dependency of a latest release, by positions in the registry and in that release. */
typedef struct {
    uint32_t from;
    uint32_t to;
    uint32_t dependency;
    bool lockstep;
} CrateLink;

typedef struct {
    const CrateLink *items;
    size_t len;
} CrateLinks;

/* Whether the latest release's dependency on `target` was raised with nearly every release. */
bool moves_in_lockstep(const Crate *crate, const Dependency *dependency, const Crate *target);
/* Sets the family of each crate that a lockstep link joins to another. */
void families_form(Registry *registry, Arena *arena, Arena *scratch, CrateLinks links);

/* The requirements between the releases of one family. It lives in the arena given. */
typedef struct FamilyGraph FamilyGraph;

FamilyGraph *family_graph(Arena *arena, const Registry *registry, const Family *family);
/* Fills `together`, a slot for each member, with the release that goes with this release of the
 * lead, or NULL where the data ties none to it. */
void family_match(const FamilyGraph *graph, const Release *lead, const Release **together);
