#include "base/date.h"

#include "base/text.h"

/* Years are counted from March, so that the leap day comes last. */
enum {
    DAYS_PER_400_YEARS = 146097,
    DAYS_FROM_YEAR_0_TO_1970 = 719468
};

static int64_t days_before_year(int64_t year) {
    return year * 365 + year / 4 - year / 100 + year / 400;
}

static int days_before_month(int months_since_march) {
    return (153 * months_since_march + 2) / 5;
}

Time time_from_date(Date date) {
    int64_t days = days_before_year(date.year - (date.month <= 2)) +
                   days_before_month((date.month + 9) % 12) + date.day - 1;
    return (days - DAYS_FROM_YEAR_0_TO_1970) * SECONDS_PER_DAY;
}

Date time_to_date(Time time) {
    int64_t days = time / SECONDS_PER_DAY + DAYS_FROM_YEAR_0_TO_1970;
    int64_t year = days * 400 / DAYS_PER_400_YEARS + 1;
    while (days_before_year(year) > days)
        year--;
    int day = (int)(days - days_before_year(year));
    int months = (5 * day + 2) / 153;
    int month = (months + 2) % 12 + 1;
    return (Date){(int)year + (month <= 2), month, day - days_before_month(months) + 1};
}

int64_t time_days_between(Time from, Time to) {
    return to / SECONDS_PER_DAY - from / SECONDS_PER_DAY;
}

static bool skip(const char **at, const char *any_of) {
    bool found = **at && strchr(any_of, **at);
    *at += found;
    return found;
}

static bool read_number(const char **at, int digits, int max, int *number) {
    for (*number = 0; digits > 0; digits--) {
        if (!is_digit(**at))
            return false;
        *number = *number * 10 + (*(*at)++ - '0');
    }
    return *number <= max;
}

static bool read_date(const char **at, Time *time) {
    Date date = {0};
    if (!read_number(at, 4, 9999, &date.year) || date.year < 1970)
        return false;
    bool dashes = skip(at, "-");
    if (!read_number(at, 2, 12, &date.month) || skip(at, "-") != dashes ||
        !read_number(at, 2, 31, &date.day) || date.month == 0)
        return false;
    *time = time_from_date(date);
    return time_to_date(*time).day == date.day;
}

/* Hours, then optionally minutes and seconds: a time of day or a zone's offset. */
static bool read_clock(const char **at, int *seconds) {
    if (!read_number(at, 2, 23, seconds))
        return false;
    *seconds *= 3600;
    for (int unit = 60; unit >= 1 && (skip(at, ":") || is_digit(**at)); unit /= 60) {
        int part = 0;
        if (!read_number(at, 2, unit == 1 ? 60 : 59, &part))
            return false;
        *seconds += part * unit;
    }
    return true;
}

static bool read_time_of_day(const char **at, Time *time) {
    int seconds = 0;
    if (!read_clock(at, &seconds))
        return false;
    *time += seconds;
    if (skip(at, ".,")) {
        if (!is_digit(**at))
            return false;
        *at += strspn(*at, "0123456789");
    }
    skip(at, " ");
    if (text_starts_nocase(*at, "UTC") || text_starts_nocase(*at, "GMT"))
        *at += 3;
    int sign = **at == '-' ? -1 : 1;
    if (skip(at, "Zz") || !skip(at, "+-"))
        return true;
    bool valid = read_clock(at, &seconds);
    *time -= (Time)sign * seconds;
    return valid;
}

bool time_parse(const char *text, Time *time) {
    Time read = 0;
    text += strspn(text, " \t");
    if (!read_date(&text, &read))
        return false;
    if (*text && is_digit(text[1]) && skip(&text, "Tt ") && !read_time_of_day(&text, &read))
        return false;
    if (text[strspn(text, " \t")] || read <= TIME_UNKNOWN || read > TIME_MAX)
        return false;
    *time = read;
    return true;
}

static void put_digits(char *out, int digits, int64_t number) {
    for (; digits > 0; number /= 10)
        out[--digits] = (char)('0' + number % 10);
}

static char *format_time(Arena *arena, Time time) {
    char *text = arena_strdup(arena, "0000-00-00T00:00:00Z");
    Date date = time_to_date(time);
    put_digits(text, 4, date.year);
    put_digits(text + 5, 2, date.month);
    put_digits(text + 8, 2, date.day);
    put_digits(text + 11, 2, time / 3600 % 24);
    put_digits(text + 14, 2, time / 60 % 60);
    put_digits(text + 17, 2, time % 60);
    return text;
}

const char *time_text(Arena *arena, Time time) {
    return time == TIME_UNKNOWN ? NULL : format_time(arena, time);
}

const char *time_day_text(Arena *arena, Time time) {
    if (time == TIME_UNKNOWN)
        return NULL;
    char *text = format_time(arena, time);
    text[10] = '\0';
    return text;
}

const char *month_name(int month) {
    static const char *const names[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                        "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    return names[month - 1];
}
