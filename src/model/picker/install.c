#include "model/picker/install.h"

#include "base/escape.h"
#include "base/text.h"

static const char PYTORCH_INDEX[] = "https://download.pytorch.org/whl/";
static const char PYTORCH_STORE[] = "https://download-r2.pytorch.org/whl/";
static const char PYPI[] = "https://pypi.org/simple";

/* Brackets stay for IPv6 hosts. */
static const char *safe_url(Arena *arena, const char *url) {
    Buf safe = {0};
    escape_url(&safe, url, ":/?&=%+@,[]");
    return buf_finish(&safe, arena);
}

const char *install_index_base(Arena *arena, const Site *site) {
    const char *mirror = site->config.sources.torch_index;
    return mirror ? safe_url(arena, mirror) : PYTORCH_INDEX;
}

static const char *index_folder(Arena *arena, const Build *build) {
    const char *torch = build->combo.torch;
    const char *stage = !torch_is_development(torch) ? ""
                        : strstr(torch, "dev")       ? "nightly/"
                                                     : "test/";
    return arena_printf(arena, "%s%s", stage, build->combo.channel ? build->combo.channel : "");
}

const char *install_index(Arena *arena, const Site *site, const Build *build) {
    return arena_printf(arena, "%s%s", install_index_base(arena, site), index_folder(arena, build));
}

static bool index_serves(Arena *arena, const Site *site, const Build *build, const char *url) {
    const char *bases[] = {install_index_base(arena, site), PYTORCH_INDEX, PYTORCH_STORE};
    const char *folder = index_folder(arena, build);
    for (size_t i = 0; i < COUNT_OF(bases); i++)
        if (text_starts(url, arena_printf(arena, "%s%s/", bases[i], folder)))
            return true;
    return false;
}

Requirement install_requirement(Arena *arena, const Site *site, const Build *build,
                                const char *package, const char *version, WheelAddress wheel) {
    Requirement requirement = {package, version};
    const char *url = wheel.url && url_is_web(wheel.url) ? safe_url(arena, wheel.url) : NULL;
    if (url && (wheel.off_index || !index_serves(arena, site, build, url))) {
        requirement.url =
            wheel.sha256 ? arena_printf(arena, "%s#sha256=%s", url, url_encode(arena, wheel.sha256))
                         : url;
    } else if (wheel.off_index) {
        requirement.url = arena_printf(arena, "./%s", safe_url(arena, wheel.file));
    } else {
        /* Many ARM64 wheels on the index lack the label, and nothing but their name tells. */
        requirement.unlabelled = wheel.file ? !strchr(wheel.file, '+')
                                            : text_equal(build->combo.platform, "linux_aarch64");
    }
    return requirement;
}

Requirement install_torch(Arena *arena, const Site *site, const Build *build) {
    return install_requirement(arena, site, build, "torch", build->combo.torch,
                               (WheelAddress){build->file, build->url, build->sha256});
}

static void put_word(Buf *line, const char *word) {
    bool plain = true;
    for (const char *at = word; *at; at++)
        plain &= is_alnum(*at) || strchr("-_./:=+", *at);
    buf_printf(line, plain ? " %s" : " \"%s\"", word);
}

static void put_words(Buf *line, Strings words) {
    for (size_t i = 0; i < words.len; i++)
        put_word(line, words.items[i]);
}

const char *install_pip_line(Arena *arena, const char *index, const Requirement *requirements,
                             size_t count) {
    Strings pins = {0};
    Strings addresses = {0};
    bool unlabelled = false;
    for (const Requirement *next = requirements; next < requirements + count; next++) {
        if (next->url)
            VEC_PUSH(arena, &addresses, next->url);
        else if (next->version)
            VEC_PUSH(arena, &pins, arena_printf(arena, "%s==%s", next->package, next->version));
        unlabelled |= next->unlabelled;
    }
    /* Wheels from elsewhere need PyPI for their dependencies. Where pip might then take PyPI's
     * torch too, the index's wheels are installed first. */
    bool two_steps = unlabelled && pins.len && addresses.len;
    Buf line = {0};
    buf_puts(&line, "pip install");
    put_words(&line, pins);
    if (!two_steps)
        put_words(&line, addresses);
    if (pins.len) {
        put_word(&line, "--index-url");
        put_word(&line, index);
    }
    if (two_steps) {
        buf_puts(&line, " && pip install");
        put_words(&line, addresses);
    } else if (pins.len && addresses.len) {
        buf_printf(&line, " --extra-index-url %s", PYPI);
    }
    return buf_finish(&line, arena);
}

const char *install_pip_command(Arena *arena, const Site *site, const Build *build) {
    Requirement torch = install_torch(arena, site, build);
    return install_pip_line(arena, install_index(arena, site, build), &torch, 1);
}
