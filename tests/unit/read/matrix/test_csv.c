#include "read/matrix/csv.h"
#include "unit.h"

static Csv open_csv(const char *text) {
    return (Csv){arena_strdup(&test_arena, text), ',', &test_arena, (Place){"a.csv", 1}};
}

static const char *next_row(Csv *csv) {
    ck_assert(csv_next_row(csv));
    Buf row = {0};
    for (size_t i = 0; i < csv->fields.len; i++)
        buf_printf(&row, "[%s]", csv->fields.items[i].text);
    return buf_finish(&row, &test_arena);
}

START_TEST(quotes_hold_separators_quotes_and_line_ends) {
    Csv csv = open_csv(" a , \"b,\"\"c\"\"\" ,\"d\ne\",\n\nlast,x\"y");
    ck_assert_str_eq(next_row(&csv), "[a][b,\"c\"][d\ne][]");
    ck_assert_str_eq(next_row(&csv), "[]");
    ck_assert_str_eq(next_row(&csv), "[last][x\"y]");
    ck_assert_uint_eq(csv.fields.items[1].place.line, 4);
    ck_assert_uint_eq(csv.fields.items[1].place.column, 6);
    ck_assert(!csv_next_row(&csv));
    ck_assert_ptr_null(csv.fault);
}
END_TEST

START_TEST(an_open_quote_is_reported_where_it_opens) {
    Csv csv = open_csv("a,\"b\nc\n");
    ck_assert(!csv_next_row(&csv));
    ck_assert_contains(csv.fault, "never closed");
    ck_assert_uint_eq(csv.place.line, 1);
    ck_assert_uint_eq(csv.place.column, 3);
}
END_TEST

START_TEST(a_row_may_be_as_wide_as_a_spreadsheet) {
    char *commas = memset(arena_alloc(&test_arena, LIMIT_CSV_COLUMNS + 1), ',', LIMIT_CSV_COLUMNS);
    Csv widest = open_csv(commas + 1);
    ck_assert(csv_next_row(&widest));
    Csv wider = open_csv(commas);
    ck_assert(!csv_next_row(&wider));
    ck_assert_contains(wider.fault, "16,384 columns");
}
END_TEST

UNIT_SUITE("read/matrix/csv", quotes_hold_separators_quotes_and_line_ends,
           an_open_quote_is_reported_where_it_opens, a_row_may_be_as_wide_as_a_spreadsheet)
