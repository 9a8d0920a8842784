/* The exit codes. Scripts depend on these values. */
#pragma once

typedef enum {
    STATUS_OK = 0,
    STATUS_NEGATIVE = 1,  /* `query` found no match, or `diff` found changes */
    STATUS_BAD_INPUT = 2, /* wrong use or bad input */
    STATUS_IO = 3,        /* the disk or the network failed */
} Status;
