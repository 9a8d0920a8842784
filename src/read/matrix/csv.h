/* Splits CSV and TSV into rows of fields, as RFC 4180 and spreadsheets write them. */
#pragma once

#include <stdbool.h>

#include "base/diag.h"

enum {
    LIMIT_CSV_COLUMNS = 16384 /* as many as a spreadsheet has */
};

typedef struct {
    char *text; /* without its quotes and outer white space */
    Place place;
} CsvField;

/* Start with `rest`, `separator`, `arena` and `place` (line 1) set. The text is changed in place.
 */
typedef struct {
    char *rest;
    char separator;
    Arena *arena;
    Place place;          /* of `rest`; after a fault, of the fault */
    const char *fault;    /* why the text cannot be read further; or NULL */
    VEC(CsvField) fields; /* the row read last */
} Csv;

/* Reads the next row. False at the end, and at a fault. */
bool csv_next_row(Csv *csv);
