/* The kinds of page that render/matrix/kinds.c lists. */
#pragma once

#include "render/matrix/catalogue.h"
#include "render/render.h"

extern const PageKind front_page_kind;  /* index.html */
extern const PageKind matrix_list_kind; /* cuda/, python/, platform/ and the wheels set apart */

/* torch/, or torch/development/ for a catalogue of development builds, with their later pages. */
void render_whole_matrix(Render *render, const Catalogue *catalogue);
/* torch/2.9.1/, cuda/cu128/ and so on, with their later pages. */
void render_value_pages(Render *render, const Catalogue *catalogue, Axis axis, uint32_t index);

#define DEVELOPMENT_ADDRESS "torch/development/"
#define YANKED_ADDRESS "torch/yanked/"
#define CHANNELLESS_ADDRESS "torch/unknown-channel/"

/* matrix-apart: links to the builds that are never offered. */
void view_set_apart(View *view, const Matrix *matrix);
