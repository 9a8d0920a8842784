/* Web addresses, parsed by libcurl so that a decision here is about the host that it would ask. */
#pragma once

#include <stdbool.h>

#include "base/arena.h"

/* `reference` resolved against `base`, without a fragment; NULL unless it is http or https. */
const char *address_resolve(Arena *arena, const char *base, const char *reference);
/* "https://example.org:443", or NULL unless it is http or https. */
const char *address_origin(Arena *arena, const char *url);
/* Without the user, password and query, which may be secret: for messages and stored files. */
const char *address_public(Arena *arena, const char *url);
/* Whether going from one to the other would give up TLS. */
bool address_downgrades(const char *from, const char *to);
/* The target of rel="next" in a Link header, as it is written there; or NULL. */
const char *address_next_page(Arena *arena, const char *link_header);
/* Where to ask first for a wheel list. A repository's releases, on github.com or in GitHub's API,
 * are asked of the API in its largest pages. Any other address is returned as it is. */
const char *address_first_page(Arena *arena, const char *url);
