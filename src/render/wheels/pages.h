/* The pages and files under wheels/ and api/v1/wheels/. kinds.c calls these. */
#pragma once

#include "model/wheels/survey.h"
#include "render/render.h"

enum {
    /* What a page's rows may add up to, by estimates that err high. Pages stay under 1 MB. */
    WHEELS_PAGE_BYTES = 700000,
};

/* wheels/ and api/v1/wheels.json, for one survey of each package, without its entries. */
void wheels_render_list(Render *render, const Survey *surveys, size_t count);
void wheels_render_list_json(Render *render, const Survey *surveys, size_t count);

/* wheels/<package>/ */
void wheels_render_coverage(Render *render, const Survey *survey);
/* wheels/<package>/files/ */
void wheels_render_files(Render *render, const Companion *package);
/* api/v1/wheels/<package>.json, and missing.json and files.json in a folder of that name. */
void wheels_render_json(Render *render, const Survey *survey);
