/* The verdicts that the browser filters and ranks. Their types are in static/js/picker-solve.js. */
#include "base/text.h"
#include "model/facts/dotted.h"
#include "model/picker/addon.h"
#include "model/wheels/companion.h"
#include "render/picker/pages.h"
#include "render/picker/pool.h"

enum {
    CURRENT_RELEASES = 8 /* a value that none of the newest releases has is folded away */
};

typedef struct {
    const Site *site;
    const PickerPlan *plan;
    Arena *arena;
    Strings drivers; /* every version at which some verdict changes, lowest first */
    bool *embedded;  /* for each generation */
    Pool notes;
    Pool sources;
    Pool verdicts;
    Pool profiles;
} Data;

static int compare_drivers(const void *left, const void *right) {
    int order = dotted_compare(*(const char *const *)left, *(const char *const *)right);
    return order ? order : compare_strings(left, right);
}

static Strings driver_steps(Arena *arena, Offers offers) {
    Strings steps = {0};
    Map seen = {0};
    for (size_t i = 0; i < offers.len; i++) {
        const Fact *facts[] = {offers.items[i].needs.driver_floor, offers.items[i].needs.driver};
        for (size_t j = 0; j < COUNT_OF(facts); j++) {
            if (!facts[j] || map_get(&seen, facts[j]->value))
                continue;
            *map_slot(&seen, arena, facts[j]->value) = &seen;
            VEC_PUSH(arena, &steps, facts[j]->value);
        }
    }
    VEC_SORT(&steps, compare_drivers);
    return steps;
}

/* A digit for a driver that reaches none of the steps, then for one that is at each. */
static const char *driver_verdicts(const Data *data, const Needs *needs, bool through_ptx) {
    char *digits = arena_alloc(data->arena, data->drivers.len + 2);
    for (size_t i = 0; i <= data->drivers.len; i++) {
        const char *driver = i ? data->drivers.items[i - 1] : "0";
        if (!strchr(driver, '.'))
            driver = arena_printf(data->arena, "%s.0", driver);
        digits[i] = (char)('0' + fit_driver(needs, driver, through_ptx));
    }
    return digits;
}

static int64_t pool_verdicts(Data *data, const Needs *needs) {
    const Generations *generations = &data->plan->generations;
    char *gpu = arena_alloc(data->arena, generations->len + 1);
    for (size_t i = 0; i < generations->len; i++)
        gpu[i] = (char)('0' + fit_gpu(needs, generations->items[i].capability, data->embedded[i]));
    JsonWriter json = pool_begin(&data->verdicts);
    jw_object(&json, NULL);
    jw_bool(&json, "cuda", needs->uses_cuda);
    jw_string(&json, "gpu", gpu);
    jw_string(&json, "driver", driver_verdicts(data, needs, false));
    jw_string(&json, "ptxDriver", driver_verdicts(data, needs, true));
    jw_string(&json, "driverFloor", needs->driver_floor ? needs->driver_floor->value : NULL);
    jw_string(&json, "fullDriver", needs->driver ? needs->driver->value : NULL);
    jw_end(&json);
    return pool_end(&data->verdicts);
}

static int64_t pool_source(Data *data, const Reference *source) {
    JsonWriter json = pool_begin(&data->sources);
    jw_object(&json, NULL);
    jw_string(&json, "title", source->title);
    jw_string(&json, "url", source->url);
    jw_bool(&json, "secondHand", source->second_hand);
    jw_end(&json);
    return pool_end(&data->sources);
}

static int64_t pool_note(Data *data, Note note) {
    JsonWriter json = pool_begin(&data->notes);
    jw_object(&json, NULL);
    jw_string(&json, "text", note.text);
    if (note.source)
        jw_int(&json, "source", pool_source(data, note.source));
    jw_end(&json);
    return pool_end(&data->notes);
}

static int64_t pool_profile(Data *data, const Offer *offer) {
    JsonWriter json = pool_begin(&data->profiles);
    jw_object(&json, NULL);
    jw_int(&json, "verdicts", pool_verdicts(data, &offer->needs));
    jw_bool(&json, "linux", offer->needs_glibc);
    jw_string(&json, "glibc", offer->glibc);
    Notes notes = offer_notes(data->arena, data->site, offer);
    jw_array(&json, "notes");
    for (size_t i = 0; i < notes.len; i++)
        jw_int(&json, NULL, pool_note(data, notes.items[i]));
    jw_end(&json);
    jw_end(&json);
    return pool_end(&data->profiles);
}

/* Offers that differ only in their Python are neighbours, and the same facts apply to them. */
static bool same_profile(const Offer *a, const Offer *b) {
    return builds_share_release(a->build, b->build) &&
           a->build->at[AXIS_PLATFORM] == b->build->at[AXIS_PLATFORM] &&
           a->glibc_fact == b->glibc_fact && text_equal(a->glibc, b->glibc);
}

static void write_builds(JsonWriter *json, Data *data) {
    const Offers *offers = &data->plan->offers;
    int64_t profile = 0;
    jw_array(json, "builds");
    for (size_t i = 0; i < offers->len; i++) {
        const Offer *offer = &offers->items[i];
        if (!i || !same_profile(offer, offer - 1))
            profile = pool_profile(data, offer);
        Requirement torch = install_torch(data->arena, data->site, offer->build);
        jw_array(json, NULL);
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            jw_int(json, NULL, offer->build->at[axis]);
        jw_int(json, NULL, (int64_t)offer->tier);
        jw_int(json, NULL, profile);
        jw_int(json, NULL, torch.unlabelled);
        if (torch.url)
            jw_string(json, NULL, torch.url);
        jw_end(json);
    }
    jw_end(json);
}

static void write_value(JsonWriter *json, const Site *site, Axis axis, const AxisValue *value) {
    const Build *newest = value->builds.items[value->builds.len - 1];
    jw_object(json, NULL);
    jw_string(json, "id", value->id);
    jw_string(json, "name", value->name);
    if (newest->at[AXIS_TORCH] + CURRENT_RELEASES < site->matrix->axes[AXIS_TORCH].len)
        jw_bool(json, "old", true);
    if (axis == AXIS_PYTHON && facts_python_has_ended(site->facts, value->id, site->today))
        jw_bool(json, "ended", true);
    jw_end(json);
}

static void write_axes(JsonWriter *json, const Site *site) {
    jw_array(json, "axes");
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        jw_array(json, NULL);
        for (size_t i = 0; i < site->matrix->axes[axis].len; i++)
            write_value(json, site, axis, &site->matrix->axes[axis].items[i]);
        jw_end(json);
    }
    jw_end(json);
}

static void write_coverage(JsonWriter *json, const Matrix *matrix) {
    jw_array(json, "coverage");
    for (size_t i = 0; i < matrix->coverage.len; i++) {
        const Strings *on = matrix->coverage.items[i].on;
        jw_array(json, NULL);
        for (Axis axis = 0; axis < AXIS_COUNT; axis++)
            jw_strings(json, NULL, on[axis].items, on[axis].len);
        jw_end(json);
    }
    jw_end(json);
    jw_array(json, "channelless");
    for (size_t i = 0; i < matrix->channelless.len; i++)
        jw_strings(json, NULL, matrix->channelless.items[i].combo.on, AXIS_COUNT);
    jw_end(json);
}

static void write_gpus(JsonWriter *json, const Data *data) {
    jw_array(json, "generations");
    for (size_t i = 0; i < data->plan->generations.len; i++) {
        const Generation *generation = &data->plan->generations.items[i];
        jw_object(json, NULL);
        jw_string(json, "capability", capability_text(data->arena, generation->capability));
        jw_string(json, "family", generation->fact->value);
        jw_strings(json, "models", generation->models.items, generation->models.len);
        jw_end(json);
    }
    jw_end(json);
    jw_strings(json, "drivers", data->drivers.items, data->drivers.len);
    jw_array(json, "gpuFits");
    for (GpuFit fit = 0; fit <= GPU_NO; fit++)
        jw_string(json, NULL, gpu_fit_name(fit).text);
    jw_end(json);
    jw_array(json, "driverFits");
    for (DriverFit fit = 0; fit <= DRIVER_NO; fit++)
        jw_string(json, NULL, driver_fit_name(fit).text);
    jw_end(json);
}

/* Lengths of runs of builds, in turn with and without a way to get the package. They let the page
 * mark a package as a dead end before it has loaded the package's own data. */
static void write_runs(JsonWriter *json, const Data *data, const char *package) {
    Arena scratch = {0};
    bool present = true;
    int64_t run = 0;
    jw_array(json, "runs");
    for (size_t i = 0; i < data->plan->offers.len; i++, run++) {
        const Build *build = data->plan->offers.items[i].build;
        if (present != (addon_ways(&scratch, data->site, package, build).len > 0)) {
            jw_int(json, NULL, run);
            present = !present;
            run = 0;
        }
        arena_reset(&scratch);
    }
    jw_int(json, NULL, run);
    jw_end(json);
    arena_free(&scratch);
}

static void write_addons(JsonWriter *json, const Data *data) {
    jw_array(json, "addons");
    for (size_t i = 0; i < data->plan->addons.len; i++) {
        const char *package = data->plan->addons.items[i];
        jw_object(json, NULL);
        jw_string(json, "name", package);
        jw_bool(json, "listed", companions_find(data->site->companions, package) != NULL);
        write_runs(json, data, package);
        jw_end(json);
    }
    jw_end(json);
}

void render_picker_data(Render *render, const PickerPlan *plan) {
    Arena *arena = render->arena;
    const Site *site = render->site;
    Data data = {site, plan, arena, driver_steps(arena, plan->offers),
                 ARENA_ARRAY(arena, bool, plan->generations.len)};
    data.notes = data.sources = data.verdicts = data.profiles = (Pool){arena};
    for (size_t i = 0; i < plan->generations.len; i++)
        data.embedded[i] =
            capability_is_embedded(site->facts, plan->generations.items[i].capability);

    JsonWriter json = {.out = render->buf};
    buf_puts(render->buf, "window.pickerData = ");
    jw_object(&json, NULL);
    jw_string(&json, "index", install_index_base(arena, site));
    write_axes(&json, site);
    write_coverage(&json, site->matrix);
    write_gpus(&json, &data);
    write_addons(&json, &data);
    write_builds(&json, &data);
    pool_finish(&data.profiles, &json, "profiles");
    pool_finish(&data.verdicts, &json, "verdicts");
    pool_finish(&data.notes, &json, "notes");
    pool_finish(&data.sources, &json, "sources");
    jw_end(&json);
    render_file(render, "js/data/picker.js");
}
