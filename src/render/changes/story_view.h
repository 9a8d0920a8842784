/* One story as the pages and the feed show it. */
#pragma once

#include "model/changes/news.h"
#include "render/view.h"

/* A story with its words chosen. */
typedef struct {
    const Story *story;
    const char *title;
    Strings lines;       /* as many as one entry has room for */
    size_t lines_left;   /* the rest, which the JSON holds */
    size_t weight;       /* no fewer than the bytes that it takes on a page */
    const char *archive; /* the archive page that holds it: "2026" or "2026-2" */
} Telling;

Telling story_tell(Arena *arena, const Story *story);

/* Sets the values of a row of STORIES; see templates/changes/page.html. */
void view_story(View *row, const Site *site, const Telling *telling);
