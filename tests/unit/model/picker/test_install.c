#include "unit.h"

#include "model/picker/install.h"

static const char *command_for(const char *torch, const char *channel, const char *url) {
    Build build = {.combo = {.on = {torch, channel, "3.12", "linux_x86_64"}}, .url = url};
    return install_pip_command(&test_arena, &(Site){0}, &build);
}

START_TEST(each_channel_has_its_index) {
    ck_assert_str_eq(
        command_for("2.9.1", "rocm6.4", NULL),
        "pip install torch==2.9.1 --index-url https://download.pytorch.org/whl/rocm6.4");
    ck_assert_contains(command_for("2.13.0.dev20260518", "cu130", NULL), "/whl/nightly/cu130");
    ck_assert_contains(
        command_for("2.9.1", "cpu", "https://download-r2.pytorch.org/whl/cpu/torch.whl"),
        "--index-url https://download.pytorch.org/whl/cpu");
}
END_TEST

START_TEST(an_address_from_elsewhere_is_one_harmless_word) {
    ck_assert_str_eq(
        command_for("2.9.1", "cu128", "https://h.example/$(id)`x`\"'\\!;a&b/t.whl"),
        "pip install \"https://h.example/%24%28id%29%60x%60%22%27%5C%21%3Ba&b/t.whl\"");
}
END_TEST

UNIT_SUITE("model/picker/install", each_channel_has_its_index,
           an_address_from_elsewhere_is_one_harmless_word)
