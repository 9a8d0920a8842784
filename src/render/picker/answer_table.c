/* An answer for a person at a terminal. */
#include "base/escape.h"
#include "base/text.h"
#include "render/picker/answer_text.h"

enum {
    SHOWN_ROWS = 12,
    MAX_COLUMNS = 5 + MAX_ADDONS,
};

/* Builds that differ only in their Python share a row. */
typedef struct {
    const char *cells[MAX_COLUMNS];
    size_t len;
    Strings pythons;
} Row;

typedef VEC(Row) Rows;

static void put_line(Buf *out, const char *indent, const char *text) {
    buf_puts(out, indent);
    escape_terminal(out, text);
    buf_putc(out, '\n');
}

static const char *driver_text(const Verdict *verdict) {
    return verdict->offer->needs.uses_cuda ? driver_fit_name(verdict->driver).text : "not used";
}

static Row header_row(const Trial *trial) {
    const Question *question = trial->question;
    Row row = {{"torch", "cuda", "platform"}, 3};
    for (unsigned part = PART_GPU; part < PART_COUNT; part++)
        if (question->parts[part] && part != PART_GLIBC)
            row.cells[row.len++] = part < PART_ADDON ? part_key(part) : question->parts[part];
    VEC_PUSH(trial->arena, &row.pythons, "python");
    return row;
}

static Row verdict_row(const Trial *trial, const Verdict *verdict) {
    const Question *question = trial->question;
    const Combo *combo = &verdict->offer->build->combo;
    Row row = {{combo->torch, combo->channel, combo->platform}, 3};
    if (question->parts[PART_GPU])
        row.cells[row.len++] = gpu_fit_name(verdict->gpu).text;
    if (question->parts[PART_DRIVER])
        row.cells[row.len++] = driver_text(verdict);
    for (size_t addon = 0; addon < question->addon_count; addon++) {
        const char *version = trial_way(trial, verdict->offer, addon)->requirement.version;
        row.cells[row.len++] = version ? version : "unknown";
    }
    return row;
}

static bool same_cells(const Row *a, const Row *b) {
    for (size_t i = 0; i < a->len; i++)
        if (!text_equal(a->cells[i], b->cells[i]))
            return false;
    return true;
}

static void put_rows(Buf *out, Rows rows) {
    size_t widths[MAX_COLUMNS] = {0};
    for (size_t i = 0; i < rows.len; i++)
        for (size_t cell = 0; cell < rows.items[i].len; cell++)
            widths[cell] = MAX(widths[cell], strlen(rows.items[i].cells[cell]));
    for (size_t i = 0; i < rows.len; i++) {
        const Row *row = &rows.items[i];
        for (size_t cell = 0; cell < row->len; cell++)
            buf_printf(out, "  %-*s", (int)widths[cell], row->cells[cell]);
        buf_putc(out, ' ');
        for (size_t python = 0; python < row->pythons.len; python++)
            buf_printf(out, " %s", row->pythons.items[python]);
        buf_putc(out, '\n');
    }
}

static void put_list(Buf *out, const Trial *trial, Verdicts list, const char *title, bool all) {
    Arena *arena = trial->arena;
    Rows rows = {0};
    VEC_PUSH(arena, &rows, header_row(trial));
    size_t shown = 0;
    for (; shown < list.len; shown++) {
        Row row = verdict_row(trial, &list.items[shown]);
        if (!same_cells(&row, &rows.items[rows.len - 1])) {
            if (!all && rows.len > SHOWN_ROWS)
                break;
            VEC_PUSH(arena, &rows, row);
        }
        VEC_PUSH(arena, &rows.items[rows.len - 1].pythons,
                 list.items[shown].offer->build->combo.python);
    }
    buf_printf(out, "\n%s, best first (%s):\n", title, text_count(arena, list.len, "build"));
    put_rows(out, rows);
    if (shown < list.len)
        buf_printf(out, "  and %s more; --all lists them\n", text_grouped(arena, list.len - shown));
}

static void put_details(Buf *out, const Trial *trial, const Verdict *verdict) {
    Arena *arena = trial->arena;
    const char *const *parts = trial->question->parts;
    if (parts[PART_GPU])
        put_line(out, "  ",
                 arena_printf(arena, "%s: %s.", parts[PART_GPU], gpu_fit_name(verdict->gpu).text));
    if (parts[PART_DRIVER])
        buf_printf(out, "  Driver %s: %s.\n", parts[PART_DRIVER], driver_text(verdict));
    Strings doubts = trial_doubts(trial, verdict);
    for (size_t i = 0; i < doubts.len; i++)
        put_line(out, "  ", doubts.items[i]);
    for (size_t addon = 0; addon < trial->question->addon_count; addon++) {
        const char *url = trial_way(trial, verdict->offer, addon)->requirement.url;
        if (url && !url_is_web(url))
            buf_printf(out, "  The list of %s gives no address: download its wheel first.\n",
                       parts[PART_ADDON + addon]);
    }
    Notes notes = offer_notes(arena, trial->site, verdict->offer);
    for (size_t i = 0; i < notes.len; i++)
        put_line(out, "  ", notes.items[i].text);
}

static void put_build(Buf *out, const Trial *trial, const Verdict *verdict, const char *title) {
    const Build *build = verdict->offer->build;
    buf_puts(out, title);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        buf_printf(out, "%s %s", axis ? "," : ":",
                   axis_name(trial->arena, axis, build->combo.on[axis]));
    buf_puts(out, "\n\n");
    put_line(out, "  ", trial_command(trial, verdict->offer));
    buf_putc(out, '\n');
    put_details(out, trial, verdict);
}

void answer_write_table(const Answer *answer, bool all, Buf *out) {
    const Trial *trial = &answer->trial;
    if (answer->explanation)
        put_line(out, "", answer->explanation);
    if (answer->matches.len)
        put_build(out, trial, &answer->matches.items[0], "Best");
    else if (answer->unverified.len && answer->unverified.items[0].gpu != GPU_DOUBTFUL)
        put_build(out, trial, &answer->unverified.items[0], "\nBest unverified");
    else if (answer->changes.len && !(answer->changes.items[0].verdict.failed & ~AXIS_PARTS))
        put_build(out, trial, &answer->changes.items[0].verdict, "\nNearest");
    if (answer->matches.len > 1)
        put_list(out, trial, answer->matches, "All that fit", all);
    if (answer->unverified.len)
        put_list(out, trial, answer->unverified, "Unverified", all);
}
