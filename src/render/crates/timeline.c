#include "render/crates/timeline.h"

#include "base/escape.h"
#include "base/text.h"
#include "render/crates/axis.h"

/* In units of the picture. Labels are set in an 11-unit monospace font. */
enum {
    WIDTH = 960,
    CHAR_WIDTH = 7,
    MARK_RADIUS = 6,
    LABEL_OFFSET = 9,
    GAP = 6,
    ROW_HEIGHT = 16,
    LANE_PADDING = 5,
    AXIS_HEIGHT = 22,
    MOST_ROWS = 10,     /* in a lane; half as many if there are more lanes than this */
    LONGEST_LABEL = 24, /* bytes */
    MARK_MARKUP = 125,
    LANE_MARKUP = 110,
};

static const char *shortened(Arena *arena, const char *text) {
    if (strlen(text) <= LONGEST_LABEL)
        return text;
    size_t len = LONGEST_LABEL - (sizeof "…" - 1);
    while (((unsigned char)text[len] & 0xC0) == 0x80)
        len--;
    return text_concat(arena, arena_strndup(arena, text, len), "…", NULL);
}

static int label_width(const char *text) {
    return (int)strnlen(text, LONGEST_LABEL) * CHAR_WIDTH;
}

static Axis make_axis(const Timeline *timeline) {
    int lane_width = 0;
    int mark_width = 0;
    int64_t first = INT64_MAX;
    int64_t last = INT64_MIN;
    for (size_t i = 0; i < timeline->lanes.len; i++) {
        const Lane *lane = &timeline->lanes.items[i];
        lane_width = MAX(lane_width, label_width(lane->label));
        for (size_t j = 0; j < lane->marks.len; j++) {
            mark_width = MAX(mark_width, label_width(lane->marks.items[j].release->version));
            first = MIN(first, lane->marks.items[j].position);
            last = MAX(last, lane->marks.items[j].position);
        }
    }
    Axis axis = {first, last, lane_width + 5 * GAP,
                 WIDTH - MAX(mark_width, 30) - LABEL_OFFSET - GAP};
    if (timeline->dated)
        return axis_of_whole_days(axis);
    /* Order needs no more room than its labels, and a few releases then fit a phone. */
    int64_t needed = (last - first) * (mark_width + LABEL_OFFSET + MARK_RADIUS + 2 * GAP);
    axis.right = (int)MIN(axis.right, axis.left + needed);
    return axis;
}

typedef struct {
    int x;
    int row;
    bool labelled;
} Spot;

/* Gives each mark, with its label to the right, the first row where both are clear of their
 * neighbours. Returns the number of rows, or 0 if the lane is too crowded for that. */
static int stagger(const Lane *lane, int most_rows, Spot *spots) {
    int ends[MOST_ROWS];
    int rows = 0;
    for (size_t i = 0; i < lane->marks.len; i++) {
        int row = 0;
        while (row < rows && ends[row] + GAP > spots[i].x - MARK_RADIUS)
            row++;
        if (row == most_rows)
            return 0;
        rows = MAX(rows, row + 1);
        ends[row] = spots[i].x + LABEL_OFFSET + label_width(lane->marks.items[i].release->version);
        spots[i] = (Spot){spots[i].x, row, true};
    }
    return rows;
}

typedef enum {
    STABLE,
    PRE,
    YANKED,
    SHAPES,
} Shape;

static Shape shape_of(const Release *release) {
    if (release->yanked)
        return YANKED;
    return release->prerelease ? PRE : STABLE;
}

/* The first row gets the labels that fit, from the right. Below it each shape has a row, so that
 * no kind of release is buried under another. Returns the number of rows. */
static int thin_out(const Lane *lane, Spot *spots) {
    int row_of[SHAPES] = {0};
    for (size_t i = 0; i < lane->marks.len; i++)
        row_of[shape_of(lane->marks.items[i].release)] = 1;
    int rows = 1;
    for (Shape shape = STABLE; shape < SHAPES; shape++)
        row_of[shape] = row_of[shape] ? rows++ : 0;
    int start = WIDTH + GAP;
    for (size_t i = lane->marks.len; i-- > 0;) {
        const Release *release = lane->marks.items[i].release;
        int left = spots[i].x - MARK_RADIUS / 2;
        bool fits = left + label_width(release->version) + 2 * GAP <= start;
        spots[i] = (Spot){spots[i].x, row_of[shape_of(release)], fits};
        start = fits ? left : start;
    }
    return rows;
}

static int row_middle(int top, int row) {
    return top + LANE_PADDING + row * ROW_HEIGHT + ROW_HEIGHT / 2;
}

static void add_mark(Arena *arena, const Mark *mark, Spot spot, int top, bool crowded, View *view) {
    static const char *const shapes[SHAPES] = {"stable", "pre", "yanked"};
    const Release *release = mark->release;
    const char *label = spot.labelled ? shortened(arena, release->version) : NULL;
    const char *tip = label == release->version ? NULL : release->version;
    if (release->published != TIME_UNKNOWN)
        tip = text_concat(arena, release->version, ", ", time_day_text(arena, release->published),
                          NULL);
    const char *y = number_text(arena, (size_t)row_middle(top, spot.row));
    view_text(view, "FOLDER", mark->folder);
    view_text(view, "ID", release_anchor(arena, release));
    view_text(view, "SHAPE", shapes[shape_of(release)]);
    view_int(view, "X", spot.x);
    view_text(view, "Y", y);
    view_text(view, "TIP", tip);
    view_text(view, "MARK", label);
    if (!label)
        return;
    view_int(view, "MARK_X", crowded ? spot.x - MARK_RADIUS / 2 : spot.x + LABEL_OFFSET);
    view_text(view, "MARK_Y", crowded ? number_text(arena, (size_t)row_middle(top, 0)) : y);
}

static int compare_marks(const void *left, const void *right) {
    const Mark *a = left;
    const Mark *b = right;
    return a->position != b->position ? COMPARE(a->position, b->position)
                                      : COMPARE(a->release, b->release);
}

/* Returns the lane's height. */
static int add_lane(Arena *arena, const Lane *lane, Axis axis, int top, int most_rows, View *view) {
    Spot *spots = ARENA_ARRAY(arena, Spot, lane->marks.len);
    for (size_t i = 0; i < lane->marks.len; i++)
        spots[i].x = axis_x(axis, lane->marks.items[i].position);
    int rows = stagger(lane, most_rows, spots);
    bool crowded = rows == 0;
    int height = (crowded ? thin_out(lane, spots) : rows) * ROW_HEIGHT + 2 * LANE_PADDING;
    view_text(view, "LANE", shortened(arena, lane->label));
    view_int(view, "TOP", top);
    view_int(view, "LANE_Y", row_middle(top, 0));
    for (size_t i = 0; i < lane->marks.len; i++)
        add_mark(arena, &lane->marks.items[i], spots[i], top, crowded, view_row(view, "MARKS"));
    return height;
}

void timeline_show(Arena *arena, Timeline *timeline, View *view) {
    Axis axis = make_axis(timeline);
    int most_rows = timeline->lanes.len > MOST_ROWS ? MOST_ROWS / 2 : MOST_ROWS;
    int top = timeline->dated ? AXIS_HEIGHT : 0;
    for (size_t i = 0; i < timeline->lanes.len; i++) {
        Lane *lane = &timeline->lanes.items[i];
        if (timeline->dated)
            VEC_SORT(&lane->marks, compare_marks);
        top += add_lane(arena, lane, axis, top, most_rows, view_row(view, "LANES"));
    }
    if (timeline->dated)
        axis_add_ticks(arena, axis, view);
    view_int(view, "WIDTH", WIDTH);
    view_int(view, "HEIGHT", top);
    view_flag(view, "DATED", timeline->dated);
}

/* Each 0.0.x release is a series of its own; a lane for each would show nothing. */
static Triple lane_of(const Release *release) {
    Triple series = triple_series(release->semver.triple);
    series.patch = 0;
    return series;
}

static size_t lowest_with_room(const Crate *crate) {
    size_t weight = 0;
    size_t lowest = crate->release_count;
    for (; lowest > 0; lowest--) {
        const Release *release = &crate->releases[lowest - 1];
        weight += MARK_MARKUP + 2 * strlen(release->version);
        if (lowest == crate->release_count ||
            triple_compare(lane_of(release), lane_of(release + 1)))
            weight += LANE_MARKUP;
        if (weight > ROOM_TIMELINE)
            break;
    }
    return lowest;
}

size_t timeline_of_crate(Arena *arena, const Crate *crate, Timeline *timeline) {
    const Release *lowest = &crate->releases[lowest_with_room(crate)];
    const Release *end = crate->releases + crate->release_count;
    *timeline = (Timeline){.dated = true};
    for (const Release *release = lowest; release < end; release++)
        timeline->dated &= release->published != TIME_UNKNOWN;
    for (const Release *start = end; end > lowest; end = start) {
        Triple series = lane_of(--start);
        while (start > lowest && triple_compare(lane_of(start - 1), series) == 0)
            start--;
        Lane lane = {.label = series.major || series.minor ? series_text(arena, series) : "0.0.x"};
        for (const Release *release = start; release < end; release++)
            VEC_PUSH(arena, &lane.marks,
                     (Mark){release, release_folder(arena, crate, release),
                            timeline->dated ? release->published : release - lowest});
        VEC_PUSH(arena, &timeline->lanes, lane);
    }
    return crate->release_count - (size_t)(lowest - crate->releases);
}

Timeline timeline_of_releases(Arena *arena, CrateReleases releases) {
    Timeline timeline = {.dated = true};
    for (const CrateRelease *item = releases.items; item < releases.items + releases.len; item++) {
        size_t at = 0;
        while (at < timeline.lanes.len && timeline.lanes.items[at].label != item->crate->name)
            at++;
        if (at == timeline.lanes.len)
            VEC_PUSH(arena, &timeline.lanes, (Lane){.label = item->crate->name});
        const char *folder = text_concat(arena, url_encode(arena, item->crate->slug), "/",
                                         release_folder(arena, item->crate, item->release), NULL);
        VEC_PUSH(arena, &timeline.lanes.items[at].marks,
                 (Mark){item->release, folder, item->release->published});
    }
    return timeline;
}
