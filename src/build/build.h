/* One whole build: read the data, render the site, write it. */
#pragma once

#include "base/diag.h"

typedef struct {
    const char *data;
    const char *out;       /* NULL to do everything but write */
    const char *base_url;  /* NULL for site.json's */
    const char *templates; /* a folder whose files replace built-in ones, or NULL */
    const char *statics;   /* the same for static files */
    size_t jobs;
    bool strict;
} BuildOptions;

/* Appends one line, without its end, to `summary`: what was read and written and how long it
 * took, or after an error what became of the old site. */
Status build_site(const BuildOptions *options, Diag *diag, Buf *summary);

/* Warns from 800 MB on. */
void warn_near_pages_limit(size_t bytes, Diag *diag);
