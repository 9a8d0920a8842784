/* Plain dotted numbers, as drivers ("535.104.05") and glibc ("2.28") have. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* How many parts the number has; 0 unless it is one to four parts of one to six digits. */
size_t dotted_parts(const char *text);

/* The rest take only texts that dotted_parts accepts. A missing part counts as zero. */
int dotted_compare(const char *a, const char *b);
/* Whether `have` is at least `floor`. A bare branch ("535") stands for its latest release. */
bool dotted_reaches(const char *have, const char *floor);
