/* fetch-state.json: what `fetch` remembers of each source. See docs/fetch.md. */
#pragma once

#include "model/changes/freshness.h"
#include "read/input.h"

/* In `input->arena`; NULL after reporting an error. */
Freshness *state_parse(Input *input);
/* A line per source. A night that confirms them all alters one line. */
void state_write(Buf *out, const Freshness *freshness);
