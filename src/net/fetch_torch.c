/* The combined torch page, stored as a matrix. */
#include "base/text.h"
#include "model/matrix/from_wheels.h"
#include "model/matrix/unite.h"
#include "net/fetch_format.h"
#include "read/matrix/reader.h"
#include "read/wheels/wheel_list.h"
#include "render/matrix/json.h"

static void read_torch(Input *input, const char *name, const char *address, Snapshot *snapshot) {
    (void)name;
    if (address) {
        const WheelList *list = wheel_list_read(input, address).list;
        snapshot->matrix = list ? matrix_from_wheels(input->arena, list) : NULL;
    } else {
        snapshot->matrix = matrix_read(input);
    }
    stock_matrix(input->arena, snapshot->matrix, &snapshot->entries);
}

static void add_builds(Arena *arena, const Inventory *entries, MatrixSource *source) {
    for (size_t i = 0; i < entries->len; i++)
        VEC_PUSH(arena, &source->builds, *(const Build *)entries->items[i].origin);
}

static void add_coverage(Arena *arena, const Matrix *matrix, MatrixSource *source) {
    for (; matrix; matrix = matrix->development)
        for (size_t i = 0; i < matrix->coverage.len; i++)
            VEC_PUSH(arena, &source->coverage, matrix->coverage.items[i]);
}

static void write_torch(Buf *out, Arena *arena, const char *name, const Snapshot *reply,
                        const Snapshot *stored, const Inventory *held) {
    (void)name;
    if (held->len == 0) {
        matrix_write_json(reply->matrix, out);
        return;
    }
    /* Each keeps its own coverage. Otherwise a release that is held from a narrower source would
     * seem to lack the platforms that only the reply speaks of. */
    MatrixSource source = {0};
    add_builds(arena, &reply->entries, &source);
    add_builds(arena, held, &source);
    add_coverage(arena, reply->matrix, &source);
    add_coverage(arena, stored->matrix, &source);
    matrix_write_json(matrix_unite(arena, &source, 1), out);
}

static const char *combo_key(Arena *arena, const Entry *entry, const char *python_suffix) {
    Build build = *(const Build *)entry->origin;
    build.combo.python = arena_printf(arena, "%s%s", build.combo.python, python_suffix);
    return arena_printf(arena, "%s %s", entry->version, build_entry(arena, &build).item);
}

/* A matrix without wheel names, such as the seed, may list a free-threaded build under the
 * ordinary Python. Where the index has only the free-threaded one, nothing was lost. */
static void unfold_free_threaded(Arena *arena, Inventory *stored, const Inventory *reply) {
    Map offered = {0};
    for (size_t i = 0; i < reply->len; i++)
        *map_slot(&offered, arena, combo_key(arena, &reply->items[i], "")) = stored;
    size_t kept = 0;
    for (size_t i = 0; i < stored->len; i++) {
        const Entry *entry = &stored->items[i];
        bool folded = !((const Build *)entry->origin)->file &&
                      !map_get(&offered, combo_key(arena, entry, "")) &&
                      map_get(&offered, combo_key(arena, entry, "t"));
        if (!folded)
            stored->items[kept++] = *entry;
    }
    stored->len = kept;
}

const SourceFormat torch_format = {.accept = "text/html, */*;q=0.5",
                                   .read = read_torch,
                                   .write = write_torch,
                                   .reconcile = unfold_free_threaded};
