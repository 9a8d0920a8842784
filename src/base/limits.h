/* Limits on input of every format. Each is well above anything in the real indexes. */
#pragma once

enum {
    LIMIT_FILE_BYTES = 256 << 20,
    LIMIT_LINE_BYTES = 16 << 20, /* one record of a format that has a record per line */
    LIMIT_JSON_DEPTH = 64,
    LIMIT_JSON_PIECES = 8000000, /* the keys, values and strings' texts of one JSON value */
    LIMIT_MARKDOWN_BYTES = 256 << 10,
    LIMIT_FOLDER_DEPTH = 64,
    LIMIT_MESSAGES_PER_FILE = 1000,
};
