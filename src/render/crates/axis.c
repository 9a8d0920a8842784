#include "render/crates/axis.h"

enum {
    MOST_TICKS = 7,
    DAYS_PER_MONTH = 30,
};

Axis axis_of_whole_days(Axis axis) {
    axis.first -= axis.first % SECONDS_PER_DAY;
    axis.last += SECONDS_PER_DAY - axis.last % SECONDS_PER_DAY;
    return axis;
}

int axis_x(Axis axis, int64_t position) {
    if (axis.last == axis.first)
        return axis.left;
    return axis.left +
           (int)((position - axis.first) * (axis.right - axis.left) / (axis.last - axis.first));
}

static void add_tick(Axis axis, Time time, const char *label, View *view) {
    View *tick = view_row(view, "TICKS");
    view_int(tick, "X", axis_x(axis, time));
    view_text(tick, "TICK", label);
}

static void add_day_ticks(Arena *arena, Axis axis, int64_t days, View *view) {
    int64_t step = days / MOST_TICKS + 1;
    for (Time time = axis.first; time <= MIN(axis.last, TIME_MAX); time += step * SECONDS_PER_DAY) {
        Date date = time_to_date(time);
        add_tick(axis, time,
                 arena_printf(arena, "%d %s %d", date.day, month_name(date.month), date.year),
                 view);
    }
}

static void add_month_ticks(Arena *arena, Axis axis, int64_t days, View *view) {
    static const int steps[] = {1, 2, 3, 6, 12, 24, 60, 120, 600, 2400, 24000};
    size_t choice = 0;
    while (choice + 1 < COUNT_OF(steps) && days / DAYS_PER_MONTH / steps[choice] >= MOST_TICKS)
        choice++;
    int step = steps[choice];
    Date start = time_to_date(axis.first);
    int first_month = (start.year * 12 + start.month - 1 + step - 1) / step * step;
    for (int month = first_month;; month += step) {
        Date date = {month / 12, month % 12 + 1, 1};
        Time time = time_from_date(date);
        if (time > axis.last)
            return;
        if (time >= axis.first)
            add_tick(axis, time,
                     step >= 12 ? arena_printf(arena, "%d", date.year)
                                : arena_printf(arena, "%s %d", month_name(date.month), date.year),
                     view);
    }
}

void axis_add_ticks(Arena *arena, Axis axis, View *view) {
    int64_t days = (axis.last - axis.first) / SECONDS_PER_DAY;
    if (days < (int64_t)3 * DAYS_PER_MONTH)
        add_day_ticks(arena, axis, days, view);
    else
        add_month_ticks(arena, axis, days, view);
}
