/* What all threads of one build share. For the files of render/ and render/site/ only. */
#pragma once

#include "base/parallel.h"
#include "output/output.h"
#include "render/render.h"
#include "render/template/templates.h"

typedef struct {
    const char *address; /* percent-encoded */
    const char *label;
    const char *const *sections; /* other addresses under which it is the current one; or NULL */
    bool article;
} NavItem;

typedef VEC(NavItem) Navigation;

typedef struct {
    Arena scratch;
    Buf buf;
    Buf expanded;
    Arena arena; /* for `addresses` */
    Strings addresses;
    CACHE_LINE_GAP;
} RenderWorker;

struct RenderShared {
    Templates *templates;
    Output *output;
    Navigation navigation;
    RenderWorker *workers;
};

Navigation navigation_of(const Site *site, Arena *arena);
/* Adds the NAV rows for the page at a percent-encoded address. */
void navigation_view(const Navigation *navigation, const char *address, View *view);
