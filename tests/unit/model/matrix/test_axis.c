#include "base/text.h"
#include "model/matrix/axis.h"
#include "unit.h"

/* `spellings` are separated by bars. */
static void expect(Axis axis, const char *value, const char *spellings) {
    char *rest = arena_strdup(&test_arena, spellings);
    for (const char *typed; (typed = strsep(&rest, "|"));) {
        const char *parsed = axis_parse(&test_arena, axis, typed);
        ck_assert_msg(text_equal(parsed, value), "\"%s\" gave %s", typed, parsed ? parsed : "NULL");
    }
}

static void expect_rising(Axis axis, const char *values) {
    Strings list = {0};
    char *rest = arena_strdup(&test_arena, values);
    for (const char *value; (value = strsep(&rest, " "));)
        VEC_PUSH(&test_arena, &list, value);
    for (size_t i = 0; i < list.len; i++) {
        for (size_t j = 0; j < list.len; j++) {
            int order = axis_compare(axis, list.items[i], list.items[j]);
            ck_assert_msg(COMPARE(order, 0) == COMPARE(i, j), "%s against %s", list.items[i],
                          list.items[j]);
        }
    }
}

START_TEST(reads_torch_versions) {
    expect(AXIS_TORCH, "2.9.0", "2.9.0|2.9| v2.9.0 |torch==2.9.0|PyTorch 2.9|2.9.0+cu128|2.9.0.0");
    expect(AXIS_TORCH, "2.10.0", "2.10");
    expect(AXIS_TORCH, "2.9.0rc1", "2.9.0rc1|2.9-RC1|2.9.0c1");
    expect(AXIS_TORCH, "0.4.1.post2", "0.4.1.post2|0.4.1-2");
    expect(AXIS_TORCH, NULL, "|2|latest|2.x|1!2.0|../2.9|2.9 1|<b>2.9</b>");
}
END_TEST

START_TEST(reads_channels) {
    expect(AXIS_CHANNEL, "cu128", "cu128|CU128|12.8|CUDA 12.8|cuda12.8|cu12.8|12.8.1|+cu128|128");
    expect(AXIS_CHANNEL, "cu92", "cu92|9.2");
    expect(AXIS_CHANNEL, "cu130",
           "13.0|\xC2\xA0"
           "cu130");
    expect(AXIS_CHANNEL, "cpu", "cpu|CPU|cpu only");
    expect(AXIS_CHANNEL, "rocm6.4", "rocm6.4|ROCm 6.4|rocm-6.4.0");
    expect(AXIS_CHANNEL, "rocm6.2.4", "rocm6.2.4");
    expect(AXIS_CHANNEL, NULL, "|12|cu12|cuda|12.10|rocm|cu128x|cpus|cu 12 8|cu99999999999");
}
END_TEST

START_TEST(reads_pythons) {
    expect(AXIS_PYTHON, "3.12", "3.12|cp312|PY312|py3.12|Python 3.12.4|312|cp312-cp312");
    expect(AXIS_PYTHON, "3.13t", "3.13t|cp313t|cp313-cp313t|3.13 (free-threaded)");
    expect(AXIS_PYTHON, "2.7", "cp27mu|cp27-cp27m");
    expect(AXIS_PYTHON, NULL, "|3|py3|3.|3.x|4.0|pp310|3.12+|cp312-cp311|3.10,3.11|3.1 2");
}
END_TEST

START_TEST(reads_platforms) {
    expect(AXIS_PLATFORM, "windows", "windows|Windows|win_amd64|win64|win-64|Windows x86-64");
    expect(AXIS_PLATFORM, "windows_arm64", "win_arm64|Windows ARM64");
    expect(AXIS_PLATFORM, "windows_x86", "win32");
    expect(AXIS_PLATFORM, "linux_x86_64",
           "Linux|manylinux_2_28_x86_64|manylinux1_x86_64|linux-64|linux/amd64|Linux x86-64");
    expect(AXIS_PLATFORM, "linux_aarch64",
           "aarch64|Linux ARM64|manylinux_2_17_aarch64.manylinux2014_aarch64|linux-aarch64");
    expect(AXIS_PLATFORM, "macos_arm64", "macOS|macosx_11_0_arm64|osx-arm64|Mac (Apple silicon)");
    expect(AXIS_PLATFORM, "macos_x86_64", "macosx_10_9_x86_64|osx-64|macOS Intel");
    expect(AXIS_PLATFORM, "musllinux_x86_64", "musllinux_1_2_x86_64");
    expect(AXIS_PLATFORM, NULL, "|arm64|winter|machine|Windows Server|linux_../x|linux_<b>|any");
}
END_TEST

START_TEST(orders_values) {
    expect_rising(AXIS_TORCH, "0.4.1 0.4.1.post2 1.9.0 2.9.0.dev9 2.9.0.dev10 2.9.0a1 2.9.0rc1 "
                              "2.9.0 2.9.0.post1 2.9.0.1 2.9.1 2.10.0");
    expect_rising(AXIS_CHANNEL, "cu92 cu100 cu130 cpu rocm3.7 rocm3.10 rocm6.2 rocm6.2.4 xpu");
    expect_rising(AXIS_PYTHON, "2.7 3.9 3.10 3.13 3.13t 3.14");
    expect_rising(AXIS_PLATFORM, "linux_x86_64 linux_aarch64 linux_s390x windows windows_arm64 "
                                 "macos_arm64 macos_x86_64");
}
END_TEST

START_TEST(a_name_is_human_and_reads_back) {
    static const struct {
        Axis axis;
        const char *value;
        const char *name;
    } names[] = {
        {AXIS_TORCH, "2.9.1", "torch 2.9.1"},
        {AXIS_CHANNEL, "cu130", "CUDA 13.0"},
        {AXIS_CHANNEL, "cu92", "CUDA 9.2"},
        {AXIS_CHANNEL, "rocm6.4", "ROCm 6.4"},
        {AXIS_CHANNEL, "xpu", "Intel XPU"},
        {AXIS_PYTHON, "3.13t", "Python 3.13 free-threaded"},
        {AXIS_PLATFORM, "linux_aarch64", "Linux ARM64"},
        {AXIS_PLATFORM, "linux_s390x", "Linux s390x"},
        {AXIS_PLATFORM, "macos_x86_64", "macOS x86-64"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ck_assert_str_eq(axis_name(&test_arena, names[i].axis, names[i].value), names[i].name);
        expect(names[i].axis, names[i].value, names[i].name);
    }
}
END_TEST

START_TEST(any_value_is_safe_and_reads_as_itself) {
    static const char *const pieces[] = {
        "cu", "rocm", "cp", "linux", "win", "mac", "musllinux", "x86", "arm64", "amd64",
        "3",  "12",   "64", "0",     "32",  ".",   ".",         "_",   "_",     "-",
        "t",  " ",    "/",  "'",     "+",   "rc",  "dev",       "x",   "i686"};
    uint64_t seed = 1;
    size_t read = 0;
    for (int round = 0; round < 30000; round++) {
        const char *typed = "";
        for (uint64_t count = 1 + test_random(&seed, 5); count > 0; count--)
            typed = arena_printf(&test_arena, "%s%s", typed,
                                 pieces[test_random(&seed, COUNT_OF(pieces))]);
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            const char *value = axis_parse(&test_arena, axis, typed);
            if (!value)
                continue;
            read++;
            ck_assert_uint_eq(strspn(value, "abcdefghijklmnopqrstuvwxyz0123456789._"),
                              strlen(value));
            expect(axis, value, value);
        }
    }
    ck_assert_uint_gt(read, 500);
}
END_TEST

UNIT_SUITE("model/matrix/axis", reads_torch_versions, reads_channels, reads_pythons,
           reads_platforms, orders_values, a_name_is_human_and_reads_back,
           any_value_is_safe_and_reads_as_itself)
