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

/* Any other file, such as wheels/own.whl, may be one of the operator's static files. */
static bool is_page(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return !dot || !is_alpha(dot[1]) || text_equal(path_name(path), "index.html");
}

/* Whether `path`, from the site's root, lies in a part that only other data would give the site. */
static bool is_absent(const Site *site, Arena *arena, const char *path) {
    const struct {
        const char *address;
        bool present;
    } parts[] = {
        {"find/", site->matrix},
        {"gpu/", site->matrix},
        {"torch/", site->matrix},
        {"cuda/", site->matrix},
        {"python/", site->matrix},
        {"platform/", site->matrix},
        {"api/v1/matrix.", site->matrix},
        {"wheels/", site->companions},
        {"api/v1/wheels", site->companions},
        {"crates/", site->registry},
        {"api/v1/crates", site->registry},
        {"api/v1/sources.json", site->freshness},
        {"sitemap.xml", site->config.base_url},
    };
    const char *folder = arena_printf(arena, "%s/", path);
    for (size_t i = 0; i < site->articles->len; i++)
        if (text_starts(folder, site->articles->items[i].address))
            return false;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (text_starts(folder, parts[i].address))
            return !parts[i].present && (!text_ends(parts[i].address, "/") || is_page(path));
    return false;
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
    } else if (is_absent(render->site, arena,
                         resolve(arena, article->address, url_decode(arena, path)))) {
        diag_add(render->diag, DIAG_NOTE, place,
                 "the link to \"%s\" is shown as text: this site has no such part", url);
        return NULL;
    } else if (*path == '/') {
        path = path_join(arena, root, path + 1);
    }
    return arena_printf(arena, "%s%s%s", path,
                        text_ends(path, "/") ? render_index(render->site) : "", rest);
}
