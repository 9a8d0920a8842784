#include "read/source_date.h"

#include <stdlib.h>

#include "base/text.h"

bool source_date_read(Time *time, Diag *diag) {
    Arena arena = {0};
    const char *value = getenv("SOURCE_DATE_EPOCH");
    const char *text = text_trim(arena_strdup(&arena, value ? value : ""));
    uint64_t seconds = (uint64_t)*time;
    bool valid = !*text || text_parse_uint(text, TIME_MAX, &seconds);
    if (valid)
        *time = (Time)seconds;
    else
        diag_add(diag, DIAG_ERROR, (Place){0},
                 "SOURCE_DATE_EPOCH must be a number of seconds since 1970, not \"%s\"", text);
    arena_free(&arena);
    return valid;
}
