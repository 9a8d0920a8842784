/* The horizontal axis of a timeline. */
#pragma once

#include "base/date.h"
#include "render/view.h"

/* Maps positions from `first` to `last` onto the picture from `left` to `right`. */
typedef struct {
    int64_t first;
    int64_t last;
    int left;
    int right;
} Axis;

/* Widens an axis of Times to begin and end at midnight. */
Axis axis_of_whole_days(Axis axis);
int axis_x(Axis axis, int64_t position);
/* Adds TICKS rows at round dates, few enough that their labels cannot touch. */
void axis_add_ticks(Arena *arena, Axis axis, View *view);
