/* Instants in UTC, whatever the time zone. Nothing here reads the clock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

/* Seconds since 1970. TIME_UNKNOWN is below every known time, and is what zeroed memory holds. */
typedef int64_t Time;

enum {
    TIME_UNKNOWN = 0,
    SECONDS_PER_DAY = 86400
};
#define TIME_MAX INT64_C(253402300799) /* the last second of the year 9999 */

typedef struct {
    int year;
    int month; /* from 1 */
    int day;   /* from 1 */
} Date;

/* Reads ISO 8601: a date, then optionally a time after `T` or a space, with a fraction and a
 * zone; with or without the separators. No zone means UTC. Only years 1970 to 9999 are read. */
MUST_USE bool time_parse(const char *text, Time *time);

Time time_from_date(Date date);
Date time_to_date(Time time);
/* Calendar days from one instant to the other. */
int64_t time_days_between(Time from, Time to);

/* "2026-01-15" and "2026-01-15T15:19:34Z"; NULL for TIME_UNKNOWN. */
const char *time_day_text(Arena *arena, Time time);
const char *time_text(Arena *arena, Time time);
/* "Jan" for 1. */
const char *month_name(int month);
