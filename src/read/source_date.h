/* SOURCE_DATE_EPOCH, which stands in for today in a build and for the clock in a fetch. */
#pragma once

#include "base/date.h"
#include "base/diag.h"

/* Leaves `*time` as it is if the variable is unset or blank. Reports a value that is no time. */
bool source_date_read(Time *time, Diag *diag);
