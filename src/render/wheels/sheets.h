/* Splits a package's coverage into tables that each fit a page. A table has rows and columns
 * only for the builds that the lists cover, so a sparse matrix does not multiply out. */
#pragma once

#include "model/wheels/survey.h"

typedef VEC(const Build *) SheetBuilds;

/* A row stands for its build's torch and channel, a column for its platform and Python. */
typedef struct {
    SheetBuilds rows;    /* the newest torch first */
    SheetBuilds columns; /* by platform, then Python */
} Sheet;

typedef VEC(Sheet) Sheets;

/* The newest torch first. A release is split only if it does not fit a table by itself. */
Sheets sheets_of(const Survey *survey, Arena *arena);
