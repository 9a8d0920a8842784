#include "model/matrix/axis.h"

#include <stdlib.h>

#include "base/text.h"
#include "version/pep440.h"

const char *axis_key(Axis axis) {
    static const char *const keys[AXIS_COUNT] = {"torch", "cuda", "python", "platform"};
    return keys[axis];
}

const char *axis_expected(Axis axis) {
    static const char *const phrases[AXIS_COUNT] = {
        "a torch version such as 2.9.1",
        "a CUDA version or channel such as 12.8, cu128, cpu or rocm6.4",
        "a Python version such as 3.12, cp312 or 3.13t",
        "a platform such as linux_x86_64, linux_aarch64, windows or macos_arm64",
    };
    return phrases[axis];
}

bool torch_is_development(const char *torch) {
    /* Of the markers a, b, rc, dev and post, only the last has none of these letters. */
    return strpbrk(torch, "abrd") != NULL;
}

size_t torch_release_length(const char *torch) {
    size_t len = strspn(torch, "0123456789.");
    return len > 0 && torch[len - 1] == '.' ? len - 1 : len;
}

ChannelKind channel_kind(const char *channel) {
    if (text_starts(channel, "cu"))
        return CHANNEL_CUDA;
    if (text_starts(channel, "rocm"))
        return CHANNEL_ROCM;
    return text_equal(channel, "xpu") ? CHANNEL_XPU : CHANNEL_CPU;
}

unsigned channel_cuda(const char *channel) {
    return channel_kind(channel) == CHANNEL_CUDA ? (unsigned)strtoul(channel + 2, NULL, 10) : 0;
}

bool python_is_free_threaded(const char *python) {
    return text_ends(python, "t");
}

System platform_system(const char *platform) {
    if (text_starts(platform, "linux"))
        return SYSTEM_LINUX;
    if (text_starts(platform, "windows"))
        return SYSTEM_WINDOWS;
    return text_starts(platform, "macos") ? SYSTEM_MACOS : SYSTEM_MUSL;
}

const char *platform_processor(const char *platform) {
    const char *separator = strchr(platform, '_');
    return separator ? separator + 1 : "x86_64";
}

/* Each system's usual processor comes first, then its second most usual. */
static int platform_rank(const char *platform) {
    System system = platform_system(platform);
    const char *processor = platform_processor(platform);
    bool arm = text_equal(processor, "aarch64") || text_equal(processor, "arm64");
    int rank = 2;
    if (arm || text_equal(processor, "x86_64"))
        rank = arm != (system == SYSTEM_MACOS);
    return (int)system * 3 + rank;
}

/* Zero for two plain releases, whose natural order is right and needs no parsing. */
static int compare_torch_suffixes(const char *a, const char *b) {
    if (!a[torch_release_length(a)] && !b[torch_release_length(b)])
        return 0;
    Arena arena = {0};
    Pep440 left, right;
    bool parsed = pep440_parse(&arena, a, &left) && pep440_parse(&arena, b, &right);
    int order = parsed ? pep440_compare(&left, &right) : 0;
    arena_free(&arena);
    return order;
}

int axis_compare(Axis axis, const char *a, const char *b) {
    int order = 0;
    if (axis == AXIS_TORCH)
        order = compare_torch_suffixes(a, b);
    else if (axis == AXIS_CHANNEL)
        order = COMPARE(channel_kind(a), channel_kind(b));
    else if (axis == AXIS_PLATFORM)
        order = COMPARE(platform_rank(a), platform_rank(b));
    return order ? order : text_compare_natural(a, b);
}

static const char *channel_name(Arena *arena, const char *channel) {
    ChannelKind kind = channel_kind(channel);
    if (kind == CHANNEL_CUDA) {
        unsigned cuda = channel_cuda(channel);
        return arena_printf(arena, "CUDA %u.%u", cuda / 10, cuda % 10);
    }
    if (kind == CHANNEL_ROCM)
        return arena_printf(arena, "ROCm %s", channel + strlen("rocm"));
    return kind == CHANNEL_XPU ? "Intel XPU" : "CPU";
}

static const char *python_name(Arena *arena, const char *python) {
    if (python_is_free_threaded(python))
        return arena_printf(arena, "Python %.*s free-threaded", (int)strlen(python) - 1, python);
    return arena_printf(arena, "Python %s", python);
}

static const char *platform_name(Arena *arena, const char *platform) {
    static const char *const systems[] = {"Linux", "Windows", "macOS", "Linux (musl)"};
    if (text_equal(platform, "windows"))
        return "Windows";
    const char *processor = platform_processor(platform);
    if (text_equal(processor, "x86_64"))
        processor = "x86-64";
    else if (text_equal(processor, "aarch64") || text_equal(processor, "arm64"))
        processor = "ARM64";
    return arena_printf(arena, "%s %s", systems[platform_system(platform)], processor);
}

const char *axis_name(Arena *arena, Axis axis, const char *value) {
    switch (axis) {
    case AXIS_TORCH:
        return arena_printf(arena, "torch %s", value);
    case AXIS_CHANNEL:
        return channel_name(arena, value);
    case AXIS_PYTHON:
        return python_name(arena, value);
    default:
        return platform_name(arena, value);
    }
}
