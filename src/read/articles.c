/* Reads pages/<name>.md: the front matter, and what the navigation needs of the text. */
#include <stdlib.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "model/article.h"
#include "read/markdown.h"
#include "read/readers.h"

static const char FOLDER[] = "pages/";
enum {
    DEFAULT_ORDER = 100,
    LONGEST_DESCRIPTION = 200
};

static bool recognise(const Input *input) {
    return text_starts(input->name, FOLDER) &&
           (text_ends_nocase(input->name, ".md") || text_ends_nocase(input->name, ".markdown"));
}

/* A YAML scalar on one line: plain, or in either kind of quotes. */
static char *unquote(char *value) {
    size_t len = strlen(value);
    char quote = value[0];
    if (len < 2 || (quote != '"' && quote != '\'') || value[len - 1] != quote)
        return value;
    char escape = quote == '"' ? '\\' : '\'';
    size_t kept = 0;
    for (size_t i = 1; i + 1 < len; i++) {
        i += value[i] == escape && i + 2 < len && (value[i + 1] == quote || value[i + 1] == escape);
        value[kept++] = value[i];
    }
    value[kept] = '\0';
    return value;
}

static void read_setting(Input *input, size_t number, char *line, Article *article, bool *in_nav) {
    static const char *const keys[] = {"title", "description", "nav", "order"};
    char *colon = strchr(line, ':');
    if (!*line || *line == '#')
        return;
    if (!colon) {
        input_report(input, DIAG_WARNING, number, 0,
                     "passed over: front matter takes one `key: value` a line");
        return;
    }
    *colon = '\0';
    const char *key = text_lower(input->scratch, text_trim(line));
    const char *value = arena_strdup(input->arena, unquote(text_trim(colon + 1)));
    const char *nearest = text_nearest(key, keys, COUNT_OF(keys));
    char *end = NULL;
    if (!text_equal(key, nearest)) {
        input_report(input, DIAG_WARNING, number, 0, "unknown key \"%s\"; %s%s%s", key,
                     nearest ? "did you mean \"" : "the keys here are ",
                     nearest ? nearest : text_list(input->scratch, keys, COUNT_OF(keys), "and"),
                     nearest ? "\"?" : "");
    } else if (!*value) {
        return;
    } else if (text_equal(key, "title")) {
        article->title = value;
    } else if (text_equal(key, "description")) {
        article->description = value;
    } else if (text_equal(key, "nav")) {
        *in_nav = !text_equal_nocase(value, "false");
        article->nav_label = *in_nav && !text_equal_nocase(value, "true") ? value : NULL;
    } else if (article->order = strtol(value, &end, 10), *end) {
        input_report(input, DIAG_ERROR, number, 0, "order must be a whole number, not \"%s\"",
                     value);
    }
}

/* Returns the text with the front matter, if there is any, read and blanked out. */
static const char *read_front_matter(Input *input, Article *article, bool *in_nav) {
    char *copy = arena_strdup(input->scratch, input->text);
    char *rest = copy;
    size_t opened_at = 0;
    size_t number = 1;
    for (char *line; (line = text_next_line(&rest)); number++) {
        line = text_trim(line);
        if (opened_at && text_equal(line, "---")) {
            char *blank = memset(arena_alloc(input->scratch, number + 1), '\n', number);
            return arena_printf(input->arena, "%s%s", blank, input->text + (rest - copy));
        }
        if (opened_at)
            read_setting(input, number, line, article, in_nav);
        else if (text_equal(line, "---"))
            opened_at = number;
        else if (*line)
            break;
    }
    if (opened_at)
        input_report(input, DIAG_ERROR, opened_at, 0, "the front matter is not closed with ---");
    return arena_strdup(input->arena, input->text);
}

static const char *first_paragraph(Arena *arena, cmark_node *root) {
    cmark_node *node = cmark_node_first_child(root);
    while (node && cmark_node_get_type(node) != CMARK_NODE_PARAGRAPH)
        node = cmark_node_next(node);
    char *text = node ? markdown_plain_text(arena, node) : NULL;
    if (!text || strlen(text) <= LONGEST_DESCRIPTION)
        return text;
    const char *space = memrchr(text, ' ', LONGEST_DESCRIPTION);
    return space ? arena_printf(arena, "%.*s…", (int)(space - text), text) : NULL;
}

static void *read_article(Input *input) {
    if (input->len > LIMIT_MARKDOWN_BYTES) {
        input_report(input, DIAG_ERROR, 1, 0,
                     "the page is larger than the limit of %d KiB; split it",
                     LIMIT_MARKDOWN_BYTES >> 10);
        return NULL;
    }
    Arena *arena = input->arena;
    const char *name = input->name + strlen(FOLDER);
    const char *stem = arena_strndup(arena, name, (size_t)(strrchr(name, '.') - name));
    Article *article = ARENA_NEW(arena, Article);
    *article = (Article){.path = input->path,
                         .name = name,
                         .address = arena_printf(arena, "%s/", stem),
                         .order = DEFAULT_ORDER};
    bool in_nav = true;
    article->markdown = read_front_matter(input, article, &in_nav);

    cmark_node *root = markdown_parse(article->markdown);
    if (!article->title && markdown_title(root))
        article->title = markdown_plain_text(arena, markdown_title(root));
    if (!article->title || !*article->title)
        article->title = path_name(stem);
    if (!article->description)
        article->description = first_paragraph(arena, root);
    if (in_nav && !article->nav_label)
        article->nav_label = article->title;
    cmark_node_free(root);
    return article;
}

static int compare_articles(const void *left, const void *right) {
    const Article *a = left;
    const Article *b = right;
    return a->order != b->order ? COMPARE(a->order, b->order) : strcmp(a->name, b->name);
}

static void merge(Site *site, Parts parts, Diag *diag) {
    (void)diag;
    if (!parts.len)
        return;
    Articles *articles = ARENA_NEW(&site->arena, Articles);
    articles->items = ARENA_ARRAY(&site->arena, Article, parts.len);
    for (; articles->len < parts.len; articles->len++)
        articles->items[articles->len] = *(const Article *)parts.items[articles->len];
    VEC_SORT(articles, compare_articles);
    site->articles = articles;
}

const Reader articles_reader = {recognise, read_article, merge};
