/* What site.json says. Every key is optional. */
#pragma once

#include <stdbool.h>

#include "base/vec.h"

typedef struct {
    const char *package;
    const char *url;
} WheelSource;

/* What `fetch` refreshes. A source that is NULL or empty is not fetched. */
typedef struct {
    const char *torch_index;  /* ends with a slash */
    const char *crates_index; /* ends with a slash */
    Strings crates;           /* as spelled in the file */
    unsigned dependency_depth;
    VEC(WheelSource) wheels; /* sorted by package; a package may have several addresses */
} Sources;

typedef struct {
    const char *title;       /* never NULL */
    const char *description; /* or NULL */
    const char *base_url;    /* ends with a slash; or NULL */
    const char *base_path;   /* the base URL's path, such as "/compat/"; or NULL */
    unsigned stale_after_days;
    Sources sources;
} Config;

Config config_defaults(void);

/* Sets base_url and base_path from an http or https address; false if it is not one. */
MUST_USE bool config_set_base_url(Config *config, Arena *arena, const char *url);
/* The end of the message for when it is not. */
#define BASE_URL_RULE "must be an address such as https://me.github.io/compat/, not \"%s\""
