/* Collects the messages of one run from any thread, and prints them in an order that does not
 * depend on the threads: `file:line:column: error: cause`. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>

#include "base/buf.h"
#include "base/status.h"
#include "base/vec.h"

typedef enum {
    DIAG_NOTE,    /* worth knowing, never a failure; only `check` shows these */
    DIAG_WARNING, /* the run goes on, unless it is strict */
    DIAG_ERROR,   /* wrong use or bad input */
    DIAG_FAILURE, /* the disk or the network failed; printed as an error */
    DIAG_LEVELS,
} DiagLevel;

/* Any part may be left zero. Without a file, the message is the program's own. */
typedef struct {
    const char *file;
    size_t line;
    size_t column;
} Place;

typedef struct {
    DiagLevel level;
    Place place;
    const char *text;
} Message;

typedef struct {
    pthread_mutex_t lock;
    Arena arena;
    VEC(Message) messages;
    size_t counts[DIAG_LEVELS];
} Diag;

#define DIAG_INIT                                                                                  \
    { .lock = PTHREAD_MUTEX_INITIALIZER }

/* The place and the text are copied. */
void diag_add(Diag *diag, DiagLevel level, Place place, const char *format, ...) PRINTF_LIKE(4, 5);
void diag_vadd(Diag *diag, DiagLevel level, Place place, const char *format, va_list arguments)
    PRINTF_LIKE(4, 0);
/* A DIAG_FAILURE that reads "path: error: cannot <action>: <errno's text>". */
void diag_errno(Diag *diag, const char *path, const char *action, int error);

/* Errors and failures so far. */
size_t diag_error_count(const Diag *diag);
/* The exit code that the messages so far call for. */
Status diag_status(const Diag *diag, bool strict);

/* Appends the messages of level `lowest` and above, sorted, each once. */
void diag_format(Diag *diag, DiagLevel lowest, bool colour, Buf *out);
/* The same to standard error, in colour on a terminal. */
void diag_print(Diag *diag, DiagLevel lowest);
/* Leaves the Diag empty and ready for use. */
void diag_free(Diag *diag);

/* Whether `stream` is a terminal that wants colour; NO_COLOR is honoured. */
bool wants_colour(FILE *stream);
