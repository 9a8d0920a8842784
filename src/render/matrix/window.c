#include "render/matrix/window.h"

#include "base/text.h"
#include "render/matrix/catalogue.h"

enum {
    CURRENT_SERIES = 3, /* what the releases of these have is current */
    MAX_PYTHONS = 7,
    MAX_PLATFORMS = 4,
    MAX_PLATFORMS_OF_ALL = 9, /* the less common ones are labelled with one digit */
};

/* Higher is more worth showing. */
typedef enum {
    RANK_SUPERSEDED, /* a ROCm or a CUDA that no current release has */
    RANK_OTHER_VENDOR,
    RANK_CURRENT_CUDA,
    RANK_CPU,
    RANK_NEWEST_CUDA,
} ChannelRank;

typedef struct {
    WindowBand band;
    ChannelRank rank;
    uint32_t last_release;
    size_t builds;
} Candidate;

typedef struct {
    const Matrix *matrix;
    const Build *end; /* of the matrix's builds, which rise by release */
    ValueSet pythons;
    Window window;
} Chooser;

static const Build *first_of_newest(const Matrix *matrix, size_t releases) {
    const AxisValues *torch = &matrix->axes[AXIS_TORCH];
    return torch->items[torch->len - MIN(torch->len, releases)].builds.items[0];
}

/* 2.12.0 and 2.12.1 are of one series. */
static bool same_series(const char *a, const char *b) {
    size_t len = strcspn(a, ".") + 1;
    len += strcspn(a + len, ".") + 1;
    return strncmp(a, b, len) == 0;
}

/* How many of the newest releases are current. Patch releases do not age the others. */
static size_t current_releases(const Matrix *matrix) {
    const AxisValues *torch = &matrix->axes[AXIS_TORCH];
    const AxisValue *newest = &torch->items[torch->len - 1];
    size_t count = 1;
    for (size_t series = 1; count < torch->len; count++) {
        series += !same_series((newest - count)->id, (newest - count + 1)->id);
        if (series > CURRENT_SERIES)
            break;
    }
    return count;
}

static const char *id_of(const Chooser *chooser, Axis axis, uint32_t index) {
    return chooser->matrix->axes[axis].items[index].id;
}

static bool is_common(Axis axis, const char *id) {
    if (axis == AXIS_PYTHON)
        return !python_is_free_threaded(id);
    return text_equal(id, "linux_x86_64") || text_equal(id, "linux_aarch64") ||
           text_equal(id, "windows") || text_equal(id, "macos_arm64");
}

/* The common values of the current releases, or any if they have no common one. */
static ValueSet current_values(const Matrix *matrix, Axis axis, size_t limit) {
    const Build *first = first_of_newest(matrix, current_releases(matrix));
    size_t count = (size_t)(matrix->builds.items + matrix->builds.len - first);
    ValueSet common = {0};
    ValueSet any = {0};
    while (count > 0 && common.len < limit) {
        const Build *build = &first[--count];
        if (is_common(axis, build->combo.on[axis]))
            value_set_add(&common, build->at[axis]);
        else if (any.len < limit)
            value_set_add(&any, build->at[axis]);
    }
    return common.len ? common : any;
}

static ValueSet newest_values(const Matrix *matrix, Axis axis, size_t limit) {
    ValueSet set = {0};
    for (size_t i = matrix->axes[axis].len; i > 0 && set.len < limit; i--)
        value_set_add(&set, (uint32_t)(i - 1));
    return set;
}

static Candidate *candidate_for(Candidate *candidates, size_t *count, uint32_t channel) {
    for (size_t i = 0; i < *count; i++)
        if (candidates[i].band.channel == channel)
            return &candidates[i];
    if (*count == VALUE_SET_SIZE)
        return NULL;
    candidates[*count] = (Candidate){.band.channel = channel};
    return &candidates[(*count)++];
}

/* The channels that have builds within the chosen releases, platforms and Pythons, in the order of
 * their newest builds. */
static size_t find_candidates(const Chooser *chooser, Candidate *candidates) {
    const Build *first = first_of_newest(chooser->matrix, chooser->window.releases.len);
    size_t count = 0;
    for (size_t i = (size_t)(chooser->end - first); i-- > 0;) {
        const uint32_t *at = first[i].at;
        if (!value_set_has(&chooser->pythons, at[AXIS_PYTHON]) ||
            !value_set_has(&chooser->window.platforms, at[AXIS_PLATFORM]))
            continue;
        Candidate *candidate = candidate_for(candidates, &count, at[AXIS_CHANNEL]);
        if (!candidate)
            continue;
        value_set_add(&candidate->band.pythons, at[AXIS_PYTHON]);
        value_set_add(&candidate->band.platforms, at[AXIS_PLATFORM]);
        candidate->last_release = MAX(candidate->last_release, at[AXIS_TORCH]);
        candidate->builds++;
    }
    return count;
}

static void rank_candidates(const Chooser *chooser, Candidate *candidates, size_t count) {
    size_t releases = chooser->matrix->axes[AXIS_TORCH].len;
    size_t current = current_releases(chooser->matrix);
    bool kind_seen[CHANNEL_XPU + 1] = {0};
    for (Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        ChannelKind kind = channel_kind(id_of(chooser, AXIS_CHANNEL, candidate->band.channel));
        size_t age = releases - 1 - candidate->last_release;
        if (kind == CHANNEL_CPU)
            candidate->rank = RANK_CPU;
        else if (kind == CHANNEL_CUDA && age < current)
            candidate->rank = age == 0 ? RANK_NEWEST_CUDA : RANK_CURRENT_CUDA;
        else if (kind != CHANNEL_CUDA && !kind_seen[kind])
            candidate->rank = RANK_OTHER_VENDOR;
        kind_seen[kind] = true;
    }
}

/* Of equals, ROCm goes before XPU, and the newer of two CUDAs first. */
static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    int order = COMPARE(b->rank, a->rank);
    order = order ? order : COMPARE(b->last_release, a->last_release);
    order =
        order || a->rank != RANK_OTHER_VENDOR ? order : COMPARE(a->band.channel, b->band.channel);
    return order ? order : COMPARE(b->band.channel, a->band.channel);
}

static void insert_band(Chooser *chooser, WindowBand band) {
    Window *window = &chooser->window;
    display_sort(chooser->matrix, AXIS_PYTHON, band.pythons.items, band.pythons.len);
    size_t at = window->band_count++;
    for (; at > 0 && display_compare(chooser->matrix, AXIS_CHANNEL, band.channel,
                                     window->bands[at - 1].channel) < 0;
         at--)
        window->bands[at] = window->bands[at - 1];
    window->bands[at] = band;
}

/* Fills the window around its platforms and Pythons. */
static Window fill(const Matrix *matrix, ValueSet platforms, ValueSet pythons) {
    Chooser chooser = {matrix, matrix->builds.items + matrix->builds.len, pythons};
    Window *window = &chooser.window;
    window->platforms = platforms;
    display_sort(matrix, AXIS_PLATFORM, window->platforms.items, window->platforms.len);
    window->releases = newest_values(matrix, AXIS_TORCH,
                                     MIN(WINDOW_RELEASES, WINDOW_COLUMNS / MAX(platforms.len, 1)));

    Candidate candidates[VALUE_SET_SIZE];
    size_t count = find_candidates(&chooser, candidates);
    rank_candidates(&chooser, candidates, count);
    sort_items(candidates, count, sizeof *candidates, compare_candidates);
    size_t rows = 0;
    for (size_t i = 0; i < MIN(count, WINDOW_CHANNELS); i++) {
        rows += candidates[i].band.pythons.len;
        if (rows > WINDOW_ROWS)
            break;
        insert_band(&chooser, candidates[i].band);
        window->builds += candidates[i].builds;
    }
    return *window;
}

Window window_choose(const Matrix *matrix) {
    Window all = fill(matrix, newest_values(matrix, AXIS_PLATFORM, MAX_PLATFORMS_OF_ALL),
                      newest_values(matrix, AXIS_PYTHON, WINDOW_ROWS));
    if (all.builds == matrix->builds.len)
        return all;
    Window current = fill(matrix, current_values(matrix, AXIS_PLATFORM, MAX_PLATFORMS),
                          current_values(matrix, AXIS_PYTHON, MAX_PYTHONS));
    return current.builds > 0 ? current : all;
}
