/* Which releases of the crates in a family belong together. */
#pragma once

#include "model/crates/family.h"

/* The requirements between the releases of one family. It lives in the arena given. */
typedef struct FamilyGraph FamilyGraph;

FamilyGraph *family_graph(Arena *arena, const Registry *registry, const Family *family);
/* Fills `together`, a slot for each member, with the release that goes with this release of the
 * lead, or NULL where the data ties none to it. */
void family_match(FamilyGraph *graph, const Release *lead, const Release **together);
