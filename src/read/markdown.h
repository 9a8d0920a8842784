/* Parses GitHub's Markdown (tables, strikethrough, bare links) with cmark-gfm. */
#pragma once

#include <cmark-gfm.h>

#include "base/arena.h"

/* Any text is valid Markdown. Safe to call from any thread. Release with cmark_node_free. */
cmark_node *markdown_parse(const char *text);

/* A node's words without their markup, on one line. */
char *markdown_plain_text(Arena *arena, cmark_node *node);
/* The level-one heading that opens the document, or NULL. */
cmark_node *markdown_title(cmark_node *root);
