/* history.jsonl: a line that names the format, then a line per change. See docs/fetch.md. */
#pragma once

#include "model/changes/change.h"
#include "read/input.h"

/* In `input->arena`. It holds the lines that were sound; the others are reported. */
History *history_parse(Input *input);

void history_write_header(Buf *out);
void history_write_change(Buf *out, const Change *change);
