/* A table with a column for each run of releases, highest first, in which neighbouring equal
 * cells are merged. Its size follows the number of changes. */
#pragma once

#include "render/crates/listing.h"

typedef struct {
    const Release *highest;
    const Release *lowest;
} Column;

/* A cell lasts until the next one starts. A row is blank before its first. */
typedef struct {
    size_t start;
    const char *text; /* NULL for blank */
} Cell;

typedef struct {
    const char *name;
    const char *note;   /* or NULL */
    const Crate *crate; /* where the name leads, or NULL */
    VEC(Cell) cells;
} Row;

typedef struct {
    const char *corner; /* what the rows are: "Dependency" */
    const char *blank;  /* what a blank cell means: "not a dependency" */
    bool marks_yanked;  /* in the headings, where each column is one release */
    VEC(Column) columns;
    VEC(Row) rows;
} Grid;

/* Gives the row this text from a column on, which is at or after its last cell's. */
void row_set(Row *row, Arena *arena, size_t column, const char *text);

/* Sets the values of templates/partials/crate-grid.html in `view`, for as many rows as fit, and
 * writes pages for the whole grid if that is not all of it. */
void grid_show(const CrateContext *context, const Grid *grid, Overflow overflow, View *view);
/* Writes the whole grid on pages of its own, from `template`. */
void grid_write_pages(const CrateContext *context, const Grid *grid, SubPage page);
