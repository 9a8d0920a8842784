/* gpu/: GPU generations against builds, and the driver table. */
#include "base/text.h"
#include "model/picker/span.h"
#include "render/picker/pages.h"

enum {
    EXAMPLE_MODELS = 3,
    SHORT_NAME = sizeof "RTX 5090" - 1,
};

typedef struct {
    Arena *arena;
    const Site *site;
    const PickerPlan *plan;
    View *view;
    VEC(const Reference *) sources; /* in order of first use */
} GpuPage;

typedef struct {
    const AxisValue *channel;
    OfferList builds;
} Column;

typedef VEC(Column) Columns;

/* The number under which the page lists the source. */
static int64_t cite(GpuPage *page, const Reference *source) {
    for (size_t i = 0; i < page->sources.len; i++)
        if (text_equal(page->sources.items[i]->title, source->title) &&
            text_equal(page->sources.items[i]->url, source->url))
            return (int64_t)i + 1;
    VEC_PUSH(page->arena, &page->sources, source);
    return (int64_t)page->sources.len;
}

static const char *torch_span(Arena *arena, const Offer *oldest, const Offer *newest) {
    const char *from = oldest->build->combo.torch;
    const char *to = newest->build->combo.torch;
    return text_equal(from, to) ? to : arena_printf(arena, "%s – %s", from, to);
}

static void show_span(View *cell, Span span) {
    view_text(cell, "FIT", gpu_fit_name(span.fit).id);
    view_flag(cell, "IS_PTX", span.fit == GPU_PTX);
    view_flag(cell, "IS_UNKNOWN", span.fit == GPU_UNKNOWN);
    view_flag(cell, "IS_NO", span.fit == GPU_NO);
    view_flag(cell, "LATER_UNKNOWN", span.later_unknown);
    if (span.newest)
        view_text(cell, "CUDA", span.newest->build->combo.channel);
}

/* A few models from across the generation's range. Those with short names are the best known. */
static const char *example_models(Arena *arena, Strings all) {
    Strings models = {0};
    for (size_t i = 0; i < all.len; i++)
        if (strlen(all.items[i]) <= SHORT_NAME)
            VEC_PUSH(arena, &models, all.items[i]);
    if (models.len < EXAMPLE_MODELS)
        models = all;
    Buf text = {0};
    size_t count = MIN(models.len, EXAMPLE_MODELS);
    for (size_t i = 0; i < count; i++)
        buf_printf(&text, "%s%s", i ? ", " : "",
                   models.items[(2 * i + 1) * models.len / (2 * count)]);
    buf_puts(&text, count < all.len ? "…" : "");
    return buf_finish(&text, arena);
}

static void show_generation(View *row, Arena *arena, const Generation *generation) {
    view_text(row, "CAPABILITY", capability_text(arena, generation->capability));
    view_text(row, "FAMILY", generation->fact->value);
}

static void add_generation_row(GpuPage *page, View *platform, const Generation *generation,
                               OfferList all, Columns columns) {
    Arena *arena = page->arena;
    bool embedded = capability_is_embedded(page->site->facts, generation->capability);
    if (embedded && !all.items[0]->needs.on_arm)
        return;
    View *row = view_row(platform, "ROWS");
    show_generation(row, arena, generation);
    view_text(row, "EXAMPLES", example_models(arena, generation->models));

    Span last = span_of(all, generation->capability, embedded);
    View *cell = view_row(row, "CELLS");
    show_span(cell, last);
    view_flag(cell, "IS_LAST", true);
    if (last.newest) {
        view_text(cell, "TORCH", last.newest->build->combo.torch);
        view_text(cell, "CUDA_NAME",
                  axis_name(arena, AXIS_CHANNEL, last.newest->build->combo.channel));
    }
    for (size_t i = 0; i < columns.len; i++) {
        Span span = span_of(columns.items[i].builds, generation->capability, embedded);
        cell = view_row(row, "CELLS");
        show_span(cell, span);
        if (span.newest)
            view_text(cell, "TORCH", torch_span(arena, span.oldest, span.newest));
    }
}

static const char *architectures_of(Arena *arena, const Offer *offer) {
    const Fact *fact = offer->needs.architectures;
    return fact ? fit_architectures_text(arena, fact) : NULL;
}

static bool same_architectures(Arena *arena, const Offer *a, const Offer *b) {
    const Fact *first = a->needs.architectures;
    const Fact *second = b->needs.architectures;
    return first == second || (first && second && first->source == second->source &&
                               text_equal(architectures_of(arena, a), architectures_of(arena, b)));
}

static void add_architecture_rows(GpuPage *page, View *platform, const Column *column) {
    const Offer **builds = column->builds.items;
    for (size_t from = 0, to = 1; from < column->builds.len; from = to++) {
        while (to < column->builds.len && same_architectures(page->arena, builds[from], builds[to]))
            to++;
        View *row = view_row(platform, "COMPILED");
        view_text(row, "CUDA_NAME", column->channel->name);
        view_text(row, "TORCH", torch_span(page->arena, builds[to - 1], builds[from]));
        view_text(row, "ARCHITECTURES", architectures_of(page->arena, builds[from]));
        if (builds[from]->needs.architectures)
            view_int(row, "SOURCE", cite(page, builds[from]->needs.architectures->source));
    }
}

static bool has_architectures(OfferList builds) {
    for (size_t i = 0; i < builds.len; i++)
        if (builds.items[i]->needs.architectures)
            return true;
    return false;
}

static void add_platform(GpuPage *page, const AxisValue *platform) {
    Arena *arena = page->arena;
    OfferList all = span_builds(arena, page->plan->offers, platform->id, NULL);
    if (!all.len)
        return;
    const AxisValues *channels = &page->site->matrix->axes[AXIS_CHANNEL];
    OfferList *by_channel = ARENA_ARRAY(arena, OfferList, channels->len);
    for (size_t i = 0; i < all.len; i++)
        VEC_PUSH(arena, &by_channel[all.items[i]->build->at[AXIS_CHANNEL]], all.items[i]);

    View *view = view_row(page->view, "PLATFORMS");
    view_text(view, "PLATFORM", platform->id);
    view_text(view, "PLATFORM_NAME", platform->name);
    Columns columns = {0};
    Strings silent = {0};
    for (size_t i = channels->len; i--;) {
        Column column = {&channels->items[i], by_channel[i]};
        if (has_architectures(column.builds)) {
            VEC_PUSH(arena, &columns, column);
            view_text(view_row(view, "COLUMNS"), "CUDA_NAME", column.channel->name);
            add_architecture_rows(page, view, &column);
        } else if (column.builds.len) {
            VEC_PUSH(arena, &silent, column.channel->name);
        }
    }
    view_text(view, "SILENT", text_list(arena, silent.items, silent.len, "and"));
    view_flag(view, "HAS_TABLE", columns.len > 0);
    for (size_t i = 0; columns.len && i < page->plan->generations.len; i++)
        add_generation_row(page, view, &page->plan->generations.items[i], all, columns);
}

static void add_driver_row(GpuPage *page, const AxisValue *channel) {
    static const char *const platforms[] = {"linux_x86_64", "windows"};
    View *row = view_row(page->view, "DRIVERS");
    view_text(row, "CUDA", channel->id);
    view_text(row, "CUDA_NAME", channel->name);
    for (size_t i = 0; i < COUNT_OF(platforms); i++) {
        Needs needs =
            fit_needs(page->site->facts, (Subject){.cuda = channel->id, .platform = platforms[i]});
        const Fact *facts[] = {needs.driver_floor, needs.driver};
        for (size_t j = 0; j < COUNT_OF(facts); j++) {
            View *cell = view_row(row, "VERSIONS");
            if (facts[j]) {
                view_text(cell, "DRIVER", facts[j]->value);
                view_int(cell, "SOURCE", cite(page, facts[j]->source));
            }
        }
    }
}

static void add_models(GpuPage *page, const Generation *generation) {
    View *row = view_row(page->view, "GENERATIONS");
    show_generation(row, page->arena, generation);
    view_text(row, "MODELS",
              text_list(page->arena, generation->models.items, generation->models.len, "and"));
    view_int(row, "SOURCE", cite(page, generation->fact->source));
}

void render_gpu_page(Render *render, const PickerPlan *plan) {
    GpuPage page = {render->arena, render->site, plan, view_new(render->arena)};
    const AxisValues *axes = render->site->matrix->axes;
    for (size_t i = 0; i < axes[AXIS_PLATFORM].len; i++)
        add_platform(&page, &axes[AXIS_PLATFORM].items[i]);
    for (size_t i = axes[AXIS_CHANNEL].len; i--;)
        if (channel_kind(axes[AXIS_CHANNEL].items[i].id) == CHANNEL_CUDA)
            add_driver_row(&page, &axes[AXIS_CHANNEL].items[i]);
    for (size_t i = 0; i < plan->generations.len; i++)
        add_models(&page, &plan->generations.items[i]);
    for (size_t i = 0; i < page.sources.len; i++) {
        View *row = view_row(page.view, "SOURCES");
        view_int(row, "SOURCE", (int64_t)i + 1);
        view_text(row, "TITLE", page.sources.items[i]->title);
        view_text(row, "URL", page.sources.items[i]->url);
        view_flag(row, "SECOND_HAND", page.sources.items[i]->second_hand);
    }
    Page about = {
        .address = "gpu/",
        .template = "picker/gpu.html",
        .title = "GPUs and drivers",
        .description = "The last torch for each NVIDIA GPU generation, and the driver that each "
                       "CUDA build needs.",
    };
    render_page(render, &about, page.view);
}
