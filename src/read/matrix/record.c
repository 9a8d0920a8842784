#include "read/matrix/record.h"

#include "base/escape.h"
#include "base/file.h"
#include "base/text.h"
#include "model/matrix/coverage.h"
#include "model/matrix/limits.h"
#include "read/matrix/spelling.h"
#include "version/wheel_name.h"

enum {
    SHA256_DIGITS = 64,
    MAX_GLIBC_LENGTH = 8,
};

void collector_report(Collector *collector, DiagLevel level, const void *origin, const char *format,
                      ...) {
    va_list arguments;
    va_start(arguments, format);
    Place place = collector->locate(collector->context, origin);
    input_vreport(collector->input, level, place, format, arguments);
    va_end(arguments);
}

static const char *quoted(Collector *collector, Cell cell) {
    return spelling_quote(&collector->scratch, cell.text);
}

const char *collector_value(Collector *collector, Axis axis, Cell cell) {
    Arena *scratch = &collector->scratch;
    const char *ambiguity = cell.numeric ? spelling_ambiguity(scratch, axis, cell.text) : NULL;
    if (ambiguity) {
        collector_report(collector, DIAG_ERROR, cell.origin, "%s", ambiguity);
        return NULL;
    }
    const char *value = map_get(&collector->canonical[axis], cell.text);
    if (value)
        return value;

    value = axis_parse(collector->input->arena, axis, cell.text);
    if (!value) {
        collector_report(collector, DIAG_ERROR, cell.origin, "%s is not %s",
                         quoted(collector, cell), axis_expected(axis));
        return NULL;
    }
    const char *doubt = spelling_doubt(scratch, axis, cell.text, value);
    if (doubt)
        collector_report(collector, DIAG_WARNING, cell.origin, "%s", doubt);
    *map_slot(&collector->canonical[axis], scratch, arena_strdup(scratch, cell.text)) =
        (void *)value;
    return value;
}

/* "2.9.1+cu128" names a channel too, and must not contradict the channel's own field. */
static bool local_version_agrees(Collector *collector, Cell torch, const char *channel) {
    const char *plus = strchr(torch.text, '+');
    const char *named = plus ? axis_parse(&collector->scratch, AXIS_CHANNEL, plus) : NULL;
    if (!named || !channel || text_equal(named, channel))
        return true;
    collector_report(collector, DIAG_ERROR, torch.origin, "%s names %s, but \"cuda\" is %s",
                     quoted(collector, torch), named, channel);
    return false;
}

static bool read_combo(Collector *collector, const Record *record, Combo *combo) {
    bool whole = true;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        Cell cell = record->cells[axis];
        if (cell.text)
            combo->on[axis] = collector_value(collector, axis, cell);
        else if (axis == AXIS_CHANNEL && record->channel_optional)
            continue;
        else
            collector_report(collector, DIAG_ERROR, cell.origin ? cell.origin : record->origin,
                             "this combo has no \"%s\"", axis_key(axis));
        whole = whole && combo->on[axis];
    }
    return whole && local_version_agrees(collector, record->cells[AXIS_TORCH], combo->channel);
}

/* Leaves `*answer` as it is if the cell is empty. */
static bool read_answer(Collector *collector, Cell cell, bool may_be_unknown, State *answer) {
    if (!cell.text ||
        (spelling_answer(cell.text, answer) && (may_be_unknown || *answer != STATE_UNKNOWN)))
        return true;
    collector_report(collector, DIAG_ERROR, cell.origin, "%s is neither yes nor no",
                     quoted(collector, cell));
    return false;
}

static const char *left_out(Collector *collector, Cell cell, const char *expected) {
    collector_report(collector, DIAG_WARNING, cell.origin, "%s is not %s, and is left out",
                     quoted(collector, cell), expected);
    return NULL;
}

static const char *read_url(Collector *collector, Cell cell) {
    if (!url_is_web(cell.text) || strlen(cell.text) > LIMIT_WHEEL_URL_BYTES)
        return left_out(collector, cell, "an http or https address of at most 2,000 bytes");
    return arena_strndup(collector->input->arena, cell.text, strcspn(cell.text, "#"));
}

static const char *read_sha256(Collector *collector, Cell cell) {
    if (strspn(cell.text, "0123456789abcdefABCDEF") != SHA256_DIGITS || cell.text[SHA256_DIGITS])
        return left_out(collector, cell, "a SHA-256 hash");
    return text_lower(collector->input->arena, cell.text);
}

static const char *read_glibc(Collector *collector, Cell cell) {
    const char *dot = cell.text + strspn(cell.text, "0123456789");
    uint64_t minor;
    if (dot == cell.text || *dot != '.' || !text_parse_uint(dot + 1, UINT16_MAX, &minor) ||
        strlen(cell.text) > MAX_GLIBC_LENGTH)
        return left_out(collector, cell, "a glibc version such as 2.28");
    return arena_strdup(collector->input->arena, cell.text);
}

static const char *wheel_file(Collector *collector, const char *text) {
    WheelName name;
    Arena *arena = collector->input->arena;
    return wheel_name_parse(&collector->scratch, text, &name) ? NULL : arena_strdup(arena, text);
}

static void read_wheel(Collector *collector, const Cell *cells, Build *build) {
    if (cells[FIELD_URL].text)
        build->url = read_url(collector, cells[FIELD_URL]);
    if (cells[FIELD_SHA256].text)
        build->sha256 = read_sha256(collector, cells[FIELD_SHA256]);
    if (cells[FIELD_GLIBC].text)
        build->glibc = read_glibc(collector, cells[FIELD_GLIBC]);
    if (cells[FIELD_FILE].text) {
        build->file = wheel_file(collector, cells[FIELD_FILE].text);
        if (!build->file)
            left_out(collector, cells[FIELD_FILE], "a wheel's file name");
    } else if (build->url) {
        build->file = wheel_file(collector, url_decode(&collector->scratch, path_name(build->url)));
    }
}

void collector_add(Collector *collector, const Record *record) {
    if (collector->builds.len + collector->absent.len == LIMIT_MATRIX_BUILDS) {
        collector_report(collector, DIAG_ERROR, record->origin,
                         "more than the limit of %s in a matrix",
                         text_count(&collector->scratch, LIMIT_MATRIX_BUILDS, "build"));
        collector->too_large = true;
        return;
    }
    Build build = {0};
    State yanked = STATE_NO;
    /* In a column that says which builds exist, a blank is no claim that one does. */
    State exists = record->cells[FIELD_STATE].origin ? STATE_UNKNOWN : STATE_YES;
    bool whole = read_combo(collector, record, &build.combo);
    whole = read_answer(collector, record->cells[FIELD_YANKED], false, &yanked) && whole;
    whole = read_answer(collector, record->cells[FIELD_STATE], true, &exists) && whole;
    if (!whole)
        return;
    build.yanked = yanked == STATE_YES;
    read_wheel(collector, record->cells, &build);
    if (exists == STATE_YES)
        VEC_PUSH(collector->input->arena, &collector->builds, build);
    else if (exists == STATE_NO)
        VEC_PUSH(&collector->scratch, &collector->absent, build);
}

bool collector_done(const Collector *collector) {
    return collector->too_large || input_hopeless(collector->input);
}

Coverage collector_mentioned(Collector *collector) {
    Arena *arena = collector->input->arena;
    Coverage coverage = coverage_mentioned(arena, &collector->builds);
    Coverage absent = coverage_mentioned(&collector->scratch, &collector->absent);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        for (size_t i = 0; i < absent.on[axis].len; i++)
            VEC_PUSH(arena, &coverage.on[axis], absent.on[axis].items[i]);
        axis_sort_unique(axis, &coverage.on[axis]);
    }
    return coverage;
}

MatrixSource *collector_finish(Collector *collector, const Coverages *stated) {
    Input *input = collector->input;
    MatrixSource *source = NULL;
    if (input->counts[DIAG_ERROR] == 0 && collector->builds.len == 0) {
        input_report(input, DIAG_WARNING, 1, 0, "this matrix lists no build");
    } else if (input->counts[DIAG_ERROR] == 0) {
        source = ARENA_NEW(input->arena, MatrixSource);
        source->builds = collector->builds;
        if (stated)
            source->coverage = *stated;
        else
            VEC_PUSH(input->arena, &source->coverage, collector_mentioned(collector));
    }
    arena_free(&collector->scratch);
    return source;
}
