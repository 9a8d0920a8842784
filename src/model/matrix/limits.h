/* How large a matrix may be. The whole PyTorch index has about 3,000 builds, 75 releases and 50
 * channels. */
#pragma once

enum {
    LIMIT_MATRIX_BUILDS = 500000,
    LIMIT_AXIS_VALUES = 20000, /* on each axis; every value gets a page */
    LIMIT_MATRIX_SOURCES = 4096,
    LIMIT_COVERED_VALUES = 1000000, /* summed over the axes of all sources */
    LIMIT_WHEEL_URL_BYTES = 2000,
};
