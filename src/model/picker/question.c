#include "model/picker/question.h"

#include "base/text.h"
#include "model/facts/dotted.h"
#include "model/facts/range.h"
#include "version/wheel_name.h"

const char *part_key(unsigned part) {
    static const char *const keys[] = {"gpu", "driver", "glibc", "with"};
    return part < AXIS_COUNT ? axis_key(part) : keys[MIN(part, PART_ADDON) - PART_GPU];
}

const char *part_name(Arena *arena, unsigned part, const char *value) {
    if (part == AXIS_TORCH || part == PART_DRIVER || part == PART_GLIBC)
        return arena_printf(arena, "%s %s", part_key(part), value);
    return part < AXIS_COUNT ? axis_name(arena, part, value) : value;
}

static const char *is_not(Arena *arena, const char *typed, const char *expected) {
    return arena_printf(arena, "\"%s\" is not %s", typed, expected);
}

static const char *set_axis(Question *question, Arena *arena, Axis axis, const char *typed) {
    const char *value = axis_parse(arena, axis, typed);
    if (!value)
        return is_not(arena, typed, axis_expected(axis));
    if (question->parts[axis] && !text_equal(question->parts[axis], value))
        return arena_printf(arena, "both %s and %s are asked for",
                            axis_name(arena, axis, question->parts[axis]),
                            axis_name(arena, axis, value));
    question->parts[axis] = value;
    return NULL;
}

/* Takes a pin as it stands in a requirements file too: "torch==2.9.1+cu128". */
static const char *set_torch(Question *question, Arena *arena, const char *typed) {
    question->torch = range_parse(arena, text_starts_nocase(typed, "torch") ? typed + 5 : typed);
    if (!question->torch)
        return is_not(arena, typed,
                      "a torch version such as 2.9.1, a series such as 2.9, or a range such as "
                      "\">=2.7,<2.10\"");
    question->parts[AXIS_TORCH] = question->torch->text;
    const char *channel = question->torch->local;
    return channel ? set_axis(question, arena, AXIS_CHANNEL, channel) : NULL;
}

static const char *set_gpu(Question *question, Arena *arena, const Facts *facts,
                           const char *typed) {
    Gpu gpu;
    if (gpu_find(facts, arena, typed, &gpu)) {
        question->parts[PART_GPU] = gpu.name;
        question->capability = gpu.capability;
        return NULL;
    }
    Strings near = gpu_suggestions(facts, arena, typed);
    const char *guess = near.len ? arena_printf(arena, "did you mean %s? Or ",
                                                text_list(arena, near.items, near.len, "or"))
                                 : "";
    return arena_printf(arena,
                        "unknown GPU \"%s\"; %sgive its compute capability, such as 8.6 or sm_86",
                        typed, guess);
}

/* "R535" is how NVIDIA names a branch. A number below 100 is a CUDA version, by mistake. */
static const char *set_driver(Question *question, Arena *arena, const char *typed) {
    const char *number = to_lower(*typed) == 'r' || to_lower(*typed) == 'v' ? typed + 1 : typed;
    if (!dotted_parts(number) || !dotted_reaches(number, "100"))
        return is_not(arena, typed,
                      "a driver version such as 535 or 570.86.15: give the \"Driver Version\" that "
                      "nvidia-smi shows, not its \"CUDA Version\"");
    question->parts[PART_DRIVER] = number;
    return NULL;
}

static const char *set_glibc(Question *question, Arena *arena, const char *typed) {
    const char *number = typed;
    if (text_starts_nocase(number, "glibc"))
        number += 5 + strspn(number + 5, " -_");
    if (dotted_parts(number) < 2)
        return is_not(arena, typed, "a glibc version such as 2.28 (see `ldd --version`)");
    question->parts[PART_GLIBC] = number;
    return NULL;
}

static const char *add_package(Question *question, Arena *arena, const char *typed) {
    const char *package = package_normalise(arena, typed);
    if (!package)
        return is_not(arena, typed, "a package's name");
    bool known = text_equal(package, "torch");
    for (size_t i = 0; i < question->addon_count; i++)
        known |= text_equal(question->parts[PART_ADDON + i], package);
    if (known)
        return NULL;
    if (question->addon_count == MAX_ADDONS)
        return arena_printf(arena, "at most %d packages can be asked for at once", MAX_ADDONS);
    question->parts[PART_ADDON + question->addon_count++] = package;
    return NULL;
}

const char *question_set(Question *question, Arena *arena, const Facts *facts, unsigned part,
                         const char *typed) {
    typed = text_trim(arena_strdup(arena, typed));
    switch (part) {
    case AXIS_TORCH:
        return set_torch(question, arena, typed);
    case PART_GPU:
        return set_gpu(question, arena, facts, typed);
    case PART_DRIVER:
        return set_driver(question, arena, typed);
    case PART_GLIBC:
        return set_glibc(question, arena, typed);
    case PART_ADDON:
        return add_package(question, arena, typed);
    default:
        return set_axis(question, arena, part, typed);
    }
}

PartSet question_parts(const Question *question) {
    PartSet given = 0;
    for (unsigned part = 0; part < PART_COUNT; part++)
        if (question->parts[part])
            given |= PART_BIT(part);
    return given;
}
