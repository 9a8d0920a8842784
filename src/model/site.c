#include "model/site.h"

void site_reach(Site *site, Time time) {
    site->reaches = MAX(site->reaches, time);
}

void site_free(Site *site) {
    arena_free(&site->arena);
    *site = (Site){0};
}
