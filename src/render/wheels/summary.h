/* A package's figures, as both its own page and the list of packages show them. */
#pragma once

#include "model/wheels/survey.h"
#include "render/view.h"

/* Sets PACKAGE, LATEST, WHEEL_COUNT, UNKNOWN and the values of partials/wheels-meter.html. */
void wheels_view_summary(View *view, const Survey *survey);
