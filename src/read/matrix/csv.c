#include "read/matrix/csv.h"

#include "base/text.h"

static char advance(Csv *csv) {
    char c = *csv->rest++;
    if (c == '\n') {
        csv->place.line++;
        csv->place.column = 1;
    } else if (((unsigned char)c & 0xC0) != 0x80) {
        csv->place.column++;
    }
    return c;
}

/* Copies a quoted part to `out`, which is never ahead of the text. Returns where the copy ends, or
 * NULL if the quote is not closed. */
static char *unquote(Csv *csv, char *out) {
    advance(csv);
    while (*csv->rest) {
        char c = advance(csv);
        if (c == '"' && *csv->rest != '"')
            return out;
        if (c == '"')
            advance(csv);
        *out++ = c;
    }
    return NULL;
}

/* Returns what ended the field: the separator, a line end or NUL. */
static char read_field(Csv *csv) {
    while (*csv->rest == ' ')
        advance(csv);
    CsvField field = {csv->rest, csv->place};
    char *out = *csv->rest == '"' ? unquote(csv, csv->rest) : csv->rest;
    if (!out) {
        csv->fault = "this quote is never closed; is the file cut short?";
        csv->place = field.place;
        return '\0';
    }
    while (*csv->rest && *csv->rest != csv->separator && *csv->rest != '\n')
        *out++ = advance(csv);
    char end = *csv->rest;
    if (end)
        advance(csv);
    *out = '\0';
    field.text = text_trim(field.text);
    VEC_PUSH(csv->arena, &csv->fields, field);
    return end;
}

bool csv_next_row(Csv *csv) {
    csv->fields.len = 0;
    if (!*csv->rest || csv->fault)
        return false;
    csv->place.column = 1;
    while (read_field(csv) == csv->separator) {
        if (csv->fields.len == LIMIT_CSV_COLUMNS) {
            csv->fault = "more than the limit of 16,384 columns";
            break;
        }
    }
    return !csv->fault;
}
