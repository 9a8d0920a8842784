/* The part of a matrix that the front page shows: all of it if it fits on a laptop's screen, and
 * otherwise the builds that people install today. */
#pragma once

#include "model/matrix/matrix.h"
#include "render/matrix/value_set.h"

enum {
    WINDOW_RELEASES = 15,
    WINDOW_COLUMNS = 45, /* releases times platforms */
    WINDOW_ROWS = 36,    /* a row for each Python of each channel */
    WINDOW_CHANNELS = 9,
};

typedef struct {
    uint32_t channel;
    ValueSet pythons;
    ValueSet platforms; /* those of the window that the channel has builds for */
} WindowBand;

/* Each set is in display order. */
typedef struct {
    ValueSet releases;
    ValueSet platforms;
    WindowBand bands[WINDOW_CHANNELS];
    size_t band_count;
    size_t builds; /* how many it shows */
} Window;

/* The matrix must have builds. */
Window window_choose(const Matrix *matrix);
