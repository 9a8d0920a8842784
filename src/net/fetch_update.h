/* Decides what a source's reply does to its stored file, and stages the result.
 * Work is done in `source->arena`, and results are left in the Source. */
#pragma once

#include "net/fetch_source.h"

const SourceFormat *source_format(const Source *source);

/* Adds a text to a snapshot, as SourceFormat.read does. It rewrites `bytes`. Returns NULL, or the
 * first error. */
const char *source_parse(Source *source, Buf *bytes, const char *address, Snapshot *snapshot);

/* Ties validators to the source's first address and to these contents of its file. If either
 * changes, "not modified" no longer says that the file is right. */
const char *source_digest(Source *source, const Buf *contents);

/* Reads and parses the stored file, leaving its bytes in `bytes`. False if it is unreadable or
 * absent; `stored` is then empty. */
bool source_read_stored(Source *source, Buf *bytes, Snapshot *stored);

/* Applies `source->reply`. Returns NULL, or why it was refused. */
const char *source_update(Source *source, Validators validators);
/* Removes the stored file. */
void source_remove(Source *source);
