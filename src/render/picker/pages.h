/* The pages and script data of the picker. render/picker/kinds.c plans them. */
#pragma once

#include "model/facts/gpu.h"
#include "model/picker/offer.h"
#include "render/render.h"

/* What every task reads. The site has a matrix, but `offers` may be empty. */
typedef struct {
    Offers offers;
    Generations generations;
    Strings addons;
} PickerPlan;

void render_gpu_page(Render *render, const PickerPlan *plan);
/* js/data/picker.js: every build, with its verdict for each GPU and driver. */
void render_picker_data(Render *render, const PickerPlan *plan);
/* js/data/picker/<package>.js, which the page loads when the package is chosen. */
void render_addon_data(Render *render, const PickerPlan *plan, const char *package);
