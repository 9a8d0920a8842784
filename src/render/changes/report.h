/* Stories as JSON, and the report of `diff`. */
#pragma once

#include "base/json_writer.h"
#include "model/changes/news.h"

/* Writes the member "changes". */
void stories_write_json(JsonWriter *json, Arena *arena, const Story *stories, size_t count);

void report_write_json(Buf *out, Arena *arena, const Changes *changes);
void report_write_markdown(Buf *out, Arena *arena, const Changes *changes);
