#include "net/address.h"

#include <curl/curl.h>

#include "base/text.h"

#define GITHUB_SITE "https://github.com/"
#define GITHUB_REPOS "https://api.github.com/repos/"

static const char *get_part(Arena *arena, CURLU *handle, CURLUPart part, unsigned flags) {
    char *text = NULL;
    if (curl_url_get(handle, part, &text, flags) != CURLUE_OK)
        return NULL;
    const char *copy = arena_strdup(arena, text);
    curl_free(text);
    return copy;
}

/* NULL unless the result is http or https. Release it with curl_url_cleanup. */
static CURLU *parse(Arena *arena, const char *url, const char *reference) {
    CURLU *handle = curl_url();
    bool ok = handle && curl_url_set(handle, CURLUPART_URL, url, 0) == CURLUE_OK;
    if (ok && reference)
        ok = curl_url_set(handle, CURLUPART_URL, reference, CURLU_ALLOW_SPACE | CURLU_URLENCODE) ==
             CURLUE_OK;
    const char *scheme = ok ? get_part(arena, handle, CURLUPART_SCHEME, 0) : NULL;
    if (text_equal(scheme, "http") || text_equal(scheme, "https"))
        return handle;
    curl_url_cleanup(handle);
    return NULL;
}

/* Frees the handle. */
static const char *without(Arena *arena, CURLU *handle, const CURLUPart *parts, size_t count) {
    for (size_t i = 0; handle && i < count; i++)
        curl_url_set(handle, parts[i], NULL, 0);
    const char *url = handle ? get_part(arena, handle, CURLUPART_URL, 0) : NULL;
    curl_url_cleanup(handle);
    return url;
}

const char *address_resolve(Arena *arena, const char *base, const char *reference) {
    static const CURLUPart dropped[] = {CURLUPART_FRAGMENT};
    return without(arena, parse(arena, base, reference), dropped, COUNT_OF(dropped));
}

const char *address_public(Arena *arena, const char *url) {
    static const CURLUPart dropped[] = {CURLUPART_USER, CURLUPART_PASSWORD, CURLUPART_QUERY,
                                        CURLUPART_FRAGMENT};
    const char *shown = without(arena, parse(arena, url, NULL), dropped, COUNT_OF(dropped));
    return shown ? shown : "an address that cannot be read";
}

const char *address_origin(Arena *arena, const char *url) {
    CURLU *handle = parse(arena, url, NULL);
    if (!handle)
        return NULL;
    const char *scheme = get_part(arena, handle, CURLUPART_SCHEME, 0);
    const char *host = get_part(arena, handle, CURLUPART_HOST, 0);
    const char *port = get_part(arena, handle, CURLUPART_PORT, CURLU_DEFAULT_PORT);
    curl_url_cleanup(handle);
    if (!scheme || !host || !port)
        return NULL;
    return arena_printf(arena, "%s://%s:%s", scheme, text_lower(arena, host), port);
}

bool address_downgrades(const char *from, const char *to) {
    return text_starts_nocase(from, "https:") && !text_starts_nocase(to, "https:");
}

/* Whether a link's parameters, such as `; rel="prev next"`, name the next page. */
static bool says_next(char *parameters) {
    char *rest = NULL;
    bool in_rel = false;
    for (char *word = strtok_r(parameters, " \t\"=,", &rest); word;
         word = strtok_r(NULL, " \t\"=,", &rest)) {
        const char *mark = strrchr(word, ';');
        if (in_rel && (text_equal(word, "next") || text_starts(word, "next;")))
            return true;
        if (mark || !in_rel)
            in_rel = text_equal(mark ? mark + 1 : word, "rel");
    }
    return false;
}

const char *address_next_page(Arena *arena, const char *link_header) {
    for (const char *open = strchr(link_header, '<'); open;) {
        const char *close = strchr(open, '>');
        if (!close)
            break;
        const char *parameters = arena_strndup(arena, close + 1, strcspn(close + 1, "<"));
        if (says_next(text_lower(arena, parameters)))
            return arena_strndup(arena, open + 1, (size_t)(close - open - 1));
        open = strchr(close, '<');
    }
    return NULL;
}

/* Whether `path` is "OWNER/REPOSITORY/releases". */
static bool is_releases(const char *path) {
    const char *slash = strchr(path, '/');
    return slash && text_equal(strchr(slash + 1, '/'), "/releases");
}

const char *address_first_page(Arena *arena, const char *url) {
    if (strpbrk(url, "?#"))
        return url;
    const char *bare = arena_strndup(arena, url, strlen(url) - text_ends(url, "/"));
    if (text_starts_nocase(bare, GITHUB_SITE) && is_releases(bare + strlen(GITHUB_SITE)))
        return arena_printf(arena, GITHUB_REPOS "%s?per_page=100", bare + strlen(GITHUB_SITE));
    const char *repos = strstr(bare, "/repos/");
    if (repos && is_releases(repos + strlen("/repos/")))
        return arena_printf(arena, "%s?per_page=100", bare);
    return url;
}
