/* The C face of ctemplate. engine.cc is the only C++ in the program. */
#pragma once

#include "base/buf.h"
#include "render/view.h"

/* ctemplate has no inverted sections. A section with this ending is shown when the one without
 * it is not. */
#define INVERTED_SUFFIX "__INVERTED"

/* Each variable's name ends with this many digits, which say which tag it is. */
enum {
    TAG_NUMBER_DIGITS = 7
};

typedef struct Engine Engine;

Engine *engine_new(void);
void engine_free(Engine *engine);

/* Compiles a template under `key`, with auto-escaping for XML or HTML: there is no way to add one
 * without. Returns false if ctemplate refuses it. One thread at a time. */
MUST_USE bool engine_add(Engine *engine, const char *key, const char *text, bool xml);

/* Appends the filled template to `out`; any number of threads may at once. Returns -1, or the
 * number of the first tag whose variable has no value. */
long engine_expand(Engine *engine, const char *key, const View *view, Buf *out);
