/* One package's ways to be installed, for each build. Its type is in static/js/picker-solve.js. */
#include "model/picker/addon.h"
#include "render/picker/pages.h"
#include "render/picker/pool.h"

static int64_t pool_way(Pool *ways, Arena *scratch, const PickerPlan *plan, const AddonWay *way) {
    char *gpu = arena_alloc(scratch, plan->generations.len + 1);
    for (size_t i = 0; i < plan->generations.len; i++)
        gpu[i] =
            (char)('0' + fit_package_gpu(way->gpu_floor, plan->generations.items[i].capability));
    JsonWriter json = pool_begin(ways);
    jw_object(&json, NULL);
    jw_string(&json, "gpu", gpu);
    const char *const texts[][2] = {
        {"version", way->requirement.version},
        {"url", way->requirement.url},
        {"glibc", way->glibc},
        {"doubt", way->doubt},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i][1])
            jw_string(&json, texts[i][0], texts[i][1]);
    if (way->requirement.unlabelled)
        jw_bool(&json, "unlabelled", true);
    jw_end(&json);
    return pool_end(ways);
}

/* Neighbouring builds that have the same ways. */
typedef struct {
    int64_t length;
    VEC(int64_t) ways;
} Run;

typedef VEC(Run) Runs;

static bool same_ways(const Run *a, const Run *b) {
    size_t len = a->ways.len;
    return len == b->ways.len &&
           (!len || memcmp(a->ways.items, b->ways.items, len * sizeof(int64_t)) == 0);
}

static Runs find_runs(Render *render, const PickerPlan *plan, const char *package, Pool *ways) {
    Arena scratch = {0};
    Runs runs = {0};
    for (size_t i = 0; i < plan->offers.len; i++) {
        AddonWays found = addon_ways(&scratch, render->site, package, plan->offers.items[i].build);
        Run run = {1};
        for (size_t way = 0; way < found.len; way++)
            VEC_PUSH(render->arena, &run.ways, pool_way(ways, &scratch, plan, &found.items[way]));
        if (runs.len && same_ways(&run, &runs.items[runs.len - 1]))
            runs.items[runs.len - 1].length++;
        else
            VEC_PUSH(render->arena, &runs, run);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    return runs;
}

void render_addon_data(Render *render, const PickerPlan *plan, const char *package) {
    Pool ways = {render->arena};
    Runs runs = find_runs(render, plan, package, &ways);
    JsonWriter json = {.out = render->buf};
    buf_puts(render->buf, "(window.pickerAddons ||= []).push(");
    jw_object(&json, NULL);
    jw_string(&json, "name", package);
    jw_array(&json, "runs");
    for (size_t i = 0; i < runs.len; i++) {
        jw_array(&json, NULL);
        jw_int(&json, NULL, runs.items[i].length);
        for (size_t way = 0; way < runs.items[i].ways.len; way++)
            jw_int(&json, NULL, runs.items[i].ways.items[way]);
        jw_end(&json);
    }
    jw_end(&json);
    pool_finish(&ways, &json, "ways");
    jw_end(&json);
    buf_puts(render->buf, ");\n");
    render_file(render, arena_printf(render->arena, "js/data/picker/%s.js", package));
}
