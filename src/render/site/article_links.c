#include "render/site/article_links.h"

#include "base/escape.h"
#include "base/file.h"
#include "base/text.h"

bool link_is_external(const char *url) {
    return url[strcspn(url, ":/?#")] == ':' || text_starts(url, "//");
}

/* `path` seen from the file `from`, with `.` and `..` resolved. */
static const char *resolve(Arena *arena, const char *from, char *path) {
    Buf out = {0};
    if (*path != '/')
        buf_add(&out, from, (size_t)(path_name(from) - from));
    for (const char *part; (part = strsep(&path, "/"));) {
        if (text_equal(part, "..") && out.len > 0) {
            const char *slash = memrchr(out.data, '/', out.len - 1);
            out.len = slash ? (size_t)(slash + 1 - out.data) : 0;
        } else if (*part && !text_equal(part, ".")) {
            buf_printf(&out, "%s%s", part, path ? "/" : "");
        }
    }
    return buf_finish(&out, arena);
}

static const Article *find_article(const Articles *articles, const char *name) {
    for (size_t i = 0; i < articles->len; i++)
        if (text_equal(articles->items[i].name, name))
            return &articles->items[i];
    return NULL;
}

const char *article_link(Render *render, const Article *article, const char *url, size_t line) {
    Arena *arena = render->arena;
    Place place = {article->path, line};
    if (link_is_external(url)) {
        if (text_starts_nocase(url, "https://") || text_starts_nocase(url, "http://") ||
            text_starts_nocase(url, "mailto:") || text_starts(url, "//"))
            return url;
        diag_add(render->diag, DIAG_WARNING, place,
                 "the link to \"%s\" is shown as text: only http, https and mailto are followed",
                 url);
        return NULL;
    }
    const char *rest = url + strcspn(url, "?#");
    const char *path = arena_strndup(arena, url, (size_t)(rest - url));
    const char *root = render_root(arena, article->address);
    if (text_ends_nocase(path, ".md") || text_ends_nocase(path, ".markdown")) {
        const char *name = resolve(arena, article->name, url_decode(arena, path));
        const Article *target = find_article(render->site->articles, name);
        if (!target) {
            diag_add(render->diag, DIAG_WARNING, place,
                     "the link to \"%s\" is shown as text: there is no pages/%s", url, name);
            return NULL;
        }
        path = path_join(arena, root, url_encode_path(arena, target->address));
    } else if (*path == '/') {
        path = path_join(arena, root, path + 1);
    }
    return arena_printf(arena, "%s%s%s", path,
                        text_ends(path, "/") ? render_index(render->site) : "", rest);
}
