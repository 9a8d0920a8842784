#include "model/config.h"

#include "base/buf.h"
#include "base/escape.h"
#include "base/text.h"

Config config_defaults(void) {
    return (Config){.title = "compatdash", .stale_after_days = 3};
}

bool config_set_base_url(Config *config, Arena *arena, const char *url) {
    Buf encoded = {0};
    escape_url(&encoded, url, ":/%[]@+");
    while (encoded.len > 0 && encoded.data[encoded.len - 1] == '/')
        encoded.len--;
    buf_putc(&encoded, '/');
    const char *base = buf_finish(&encoded, arena);
    if (!url_is_web(base) || strpbrk(url, "?#"))
        return false;
    const char *path = strchr(strstr(base, "//") + 2, '/');
    /* A link that starts with two slashes would name another host. */
    if (text_starts(path, "//"))
        return false;
    config->base_url = base;
    config->base_path = path;
    return true;
}
