/* What the parts of one crate's pages share, and the helpers that they all need. */
#pragma once

#include "model/crates/changes.h"
#include "model/crates/registry.h"
#include "render/crates/address.h"
#include "render/render.h"

typedef struct {
    Render *render;
    Arena *arena;
    const Registry *registry;
    const Crate *crate;
    const Changes *steps; /* one for each release */
} CrateContext;

/* No page may pass 1 MB. Each part of a crate's page therefore has an allowance, in bytes of
 * markup, and what does not fit goes to pages of its own. Beside these, the headings of 100
 * releases can take 175 kB. */
enum {
    ROOM_TIMELINE = 220000,
    ROOM_CHANGES = 250000,
    ROOM_HISTORY = 64000,
    ROOM_DEPENDENCIES = 80000,
    ROOM_FEATURES = 30000,
    ROOM_GRID = 45000,       /* each of two */
    ROOM_DEPENDENTS = 15000, /* each of two */
    ROOM_RUST = 8000,        /* each of two */
    ROOM_OWN_PAGE = 400000,  /* for a part on a page of its own */
};

/* A number in decimal. */
const char *number_text(Arena *arena, size_t number);
/* The version, with " (yanked)" after it if it is. */
const char *marked_version(Arena *arena, const Release *release);
/* Moves what was assembled in the render's buffer into the arena. */
const char *take_text(Render *render);

/* Sets RELEASE, RELEASE_HREF and ANCHOR; all are empty without a release. */
void view_release(View *view, Arena *arena, CrateRelease link);

/* One of a run of pages below a crate's: `<folder>/`, `<folder>/page/2/` and so on. */
typedef struct {
    const char *folder; /* NULL for the run that starts with the crate's own page */
    const char *heading;
    const char *template;
    size_t number; /* from 0 */
    size_t count;
} SubPage;

/* The address from the site's root, percent-encoded. */
const char *sub_page_href(const CrateContext *context, const char *folder, size_t number);
/* Adds the values of templates/partials/crate-subpage.html and pager.html, and writes it. */
void sub_page_render(const CrateContext *context, SubPage page, View *view);
