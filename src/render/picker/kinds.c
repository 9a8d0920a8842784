#include "render/kinds.h"

#include "model/picker/addon.h"
#include "render/picker/pages.h"

enum {
    TASK_DATA,
    TASK_GPU_PAGE,
    TASK_FIND_PAGE,
    TASK_FIRST_ADDON,
};

static size_t plan_picker(const Site *site, Arena *arena, void **out) {
    if (!site->matrix)
        return 0;
    PickerPlan *plan = ARENA_NEW(arena, PickerPlan);
    *plan = (PickerPlan){offers_list(arena, site), gpu_generations(site->facts, arena),
                         addon_names(arena, site)};
    *out = plan;
    return TASK_FIRST_ADDON + plan->addons.len;
}

static void render_find_page(Render *render) {
    Page page = {
        .address = "find/",
        .template = "picker/find.html",
        .title = "Which torch do I install?",
        .description = "Give your GPU, driver, Python or platform and get one install command "
                       "that works, or the reason why none does.",
    };
    render_page(render, &page, view_new(render->arena));
}

static void render_picker(Render *render, const void *shared, size_t task) {
    const PickerPlan *plan = shared;
    if (task == TASK_DATA)
        render_picker_data(render, plan);
    else if (task == TASK_GPU_PAGE)
        render_gpu_page(render, plan);
    else if (task == TASK_FIND_PAGE)
        render_find_page(render);
    else
        render_addon_data(render, plan, plan->addons.items[task - TASK_FIRST_ADDON]);
}

static const PageKind picker_kind = {"the picker", plan_picker, render_picker};

const PageKind *const picker_kinds[] = {&picker_kind, NULL};
