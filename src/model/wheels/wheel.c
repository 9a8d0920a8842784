#include "model/wheels/wheel.h"

#include "base/escape.h"
#include "base/map.h"
#include "base/text.h"

enum {
    /* Indexes put the torch and the channel in at most two folders: cu113/torch1.12.0/. */
    TELLING_FOLDERS = 2,
    PACKAGE_NAME_MAX = 100, /* it becomes the name of a folder and of a file */
};

static void read_folders(Wheel *wheel, Arena *arena) {
    const char *path = wheel->link;
    const char *end = path + strcspn(path, "?");
    if (wheel->url) {
        path = strstr(path, "//") + 2;
        path += strcspn(path, "/?");
    }
    end = memrchr(path, '/', (size_t)(end - path));
    for (int depth = 0; depth < TELLING_FOLDERS && end && end > path; depth++) {
        const char *slash = memrchr(path, '/', (size_t)(end - path));
        const char *start = slash ? slash + 1 : path;
        char *folder = url_decode(arena, arena_strndup(arena, start, (size_t)(end - start)));
        /* A link that climbs out of a folder does not lie in it. */
        if (text_equal(folder, ".."))
            return;
        WheelTarget told = wheel_target_of_folder(arena, folder);
        wheel_target_complete(&wheel->target, &told);
        /* Only a torch folder is looked through: cu128/other/ is not the cu128 channel. */
        if (!told.torch && !told.torch_unclear && !told.channel && !told.cuda_major)
            return;
        end = slash;
    }
}

/* PyTorch's upload script renamed linux_x86_64 wheels to manylinux1 so that PyPI would take them.
 * They were built on far newer systems than that tag's glibc 2.5. */
static bool has_false_floor(const Wheel *wheel) {
    return text_starts(wheel->name.package, "torch") && text_equal(wheel->support.glibc, "2.5");
}

const char *wheel_init(Wheel *wheel, Arena *arena, const char *file, const char *link) {
    *wheel = (Wheel){.file = file, .link = link, .url = link && url_is_web(link) ? link : NULL};
    const char *fault = wheel_name_parse(arena, file, &wheel->name);
    if (fault)
        return fault;
    if (strlen(wheel->name.package) > PACKAGE_NAME_MAX)
        return "its package name is longer than 100 characters";
    wheel->support = wheel_support(arena, &wheel->name);
    if (has_false_floor(wheel))
        wheel->support.glibc = NULL;
    wheel->target = wheel_target_parse(arena, wheel->name.version.local);
    if (link)
        read_folders(wheel, arena);
    return NULL;
}

static int compare_optional(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "");
}

static int compare_identity(const Wheel *a, const Wheel *b) {
    int order = strcmp(a->name.package, b->name.package);
    if (!order)
        order = pep440_compare(&a->name.version, &b->name.version);
    if (!order)
        order = strcmp(a->file, b->file);
    return order ? order : compare_optional(a->link, b->link);
}

/* Of equal entries, the one that says most comes first, whatever their order in the list. */
static int compare_wheels(const void *left, const void *right) {
    const Wheel *a = left;
    const Wheel *b = right;
    int order = compare_identity(a, b);
    if (!order)
        order = compare_optional(b->hash, a->hash);
    if (!order)
        order = compare_optional(b->requires_python, a->requires_python);
    if (!order)
        order = compare_optional(b->yanked_reason, a->yanked_reason);
    return order ? order : COMPARE(a->line, b->line);
}

static void absorb(Wheel *kept, const Wheel *repeat) {
    kept->yanked |= repeat->yanked;
    if (!kept->yanked_reason)
        kept->yanked_reason = repeat->yanked_reason;
}

void wheel_list_settle(WheelList *list) {
    VEC_SORT(&list->wheels, compare_wheels);
    size_t kept = 0;
    for (size_t i = 0; i < list->wheels.len; i++) {
        Wheel wheel = list->wheels.items[i];
        Wheel *last = kept ? &list->wheels.items[kept - 1] : NULL;
        if (last && compare_identity(last, &wheel) == 0) {
            absorb(last, &wheel);
        } else if (last && !last->link && text_equal(last->file, wheel.file)) {
            absorb(&wheel, last);
            *last = wheel;
        } else {
            list->wheels.items[kept++] = wheel;
        }
    }
    list->wheels.len = kept;
}

/* Two channels may each hold a different file of one name. */
static const char *file_key(Arena *arena, const Wheel *wheel) {
    return arena_printf(arena, "%s/%s", wheel->target.channel ? wheel->target.channel : "",
                        wheel->file);
}

static void spread_yanks(WheelList *const *lists, size_t count) {
    Arena arena = {0};
    Map yanked = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < lists[i]->wheels.len; j++) {
            Wheel *wheel = &lists[i]->wheels.items[j];
            if (wheel->yanked)
                *map_slot(&yanked, &arena, file_key(&arena, wheel)) = wheel;
        }
    }
    for (size_t i = 0; i < count && yanked.len; i++) {
        for (size_t j = 0; j < lists[i]->wheels.len; j++) {
            Wheel *wheel = &lists[i]->wheels.items[j];
            const Wheel *same = map_get(&yanked, file_key(&arena, wheel));
            if (same)
                absorb(wheel, same);
        }
    }
    arena_free(&arena);
}

const WheelLists *wheel_lists_unite(Arena *arena, WheelList *const *lists, size_t count) {
    spread_yanks(lists, count);
    WheelLists *united = ARENA_NEW(arena, WheelLists);
    for (size_t i = 0; i < count; i++) {
        VEC_PUSH(arena, &united->lists, lists[i]);
        united->wheel_count += lists[i]->wheels.len;
    }
    return united;
}

bool wheel_is_torch(const Wheel *wheel) {
    return text_equal(wheel->name.package, "torch");
}

Pep440Specifiers wheel_requires_python(const Wheel *wheel, Arena *arena) {
    Pep440Specifiers specifiers;
    if (!wheel->requires_python ||
        !pep440_parse_specifiers(arena, wheel->requires_python, &specifiers))
        return (Pep440Specifiers){0};
    return specifiers;
}
