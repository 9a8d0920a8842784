/* Lays out releases in lanes along an axis, so that no two labels collide. */
#pragma once

#include "render/crates/context.h"

typedef struct {
    const Release *release;
    const char *folder; /* of the page that shows it, from the page being written */
    int64_t position;   /* a Time, or a rank on an undated axis */
} Mark;

typedef struct {
    const char *label;
    VEC(Mark) marks;
} Lane;

typedef struct {
    VEC(Lane) lanes; /* from the top; none is empty */
    bool dated;
} Timeline;

/* Sets the values of templates/partials/crate-timeline.html. It reorders each lane's marks. */
void timeline_show(Arena *arena, Timeline *timeline, View *view);

/* A lane for each compatible series, highest first, with as many releases as there is room for.
 * Returns how many that is. */
size_t timeline_of_crate(Arena *arena, const Crate *crate, Timeline *timeline);
/* A lane for each crate, in order of first appearance, for the list of crates. */
Timeline timeline_of_releases(Arena *arena, CrateReleases releases);
