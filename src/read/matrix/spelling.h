/* How matrix files name their fields, and what spreadsheets and JSON numbers do to versions.
 * Returned texts are in `arena`. */
#pragma once

#include "model/matrix/matrix.h"

/* The fields of a build. They follow the four axes, which are fields too. */
enum {
    FIELD_FILE = AXIS_COUNT,
    FIELD_URL,
    FIELD_SHA256,
    FIELD_GLIBC,
    FIELD_YANKED,
    FIELD_STATE,
    FIELD_COUNT,
};

/* The field that a key or a column's heading names, in any case; FIELD_COUNT for none. */
size_t spelling_field(const char *heading);

/* Reads "yes", "FALSE", "1", "unknown" and the like. */
MUST_USE bool spelling_answer(const char *text, State *answer);

/* Why a value that has been a number cannot be trusted, as a whole message; or NULL. */
const char *spelling_ambiguity(Arena *arena, Axis axis, const char *text);

/* Why `value` may not be what the author of `text` meant, as a whole message; or NULL. */
const char *spelling_doubt(Arena *arena, Axis axis, const char *text, const char *value);

/* The text in quotes, shortened if it is long. */
const char *spelling_quote(Arena *arena, const char *text);
