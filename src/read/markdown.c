#include "read/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <pthread.h>

#include "base/buf.h"

cmark_node *markdown_parse(const char *text) {
    static const char *const extensions[] = {"table", "strikethrough", "autolink"};
    /* cmark-gfm keeps its extensions' special characters in a global table while it parses. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_DEFAULT);
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(extensions[i]));
    cmark_parser_feed(parser, text, strlen(text));
    cmark_node *root = cmark_parser_finish(parser);
    cmark_parser_free(parser);
    pthread_mutex_unlock(&lock);
    return root;
}

char *markdown_plain_text(Arena *arena, cmark_node *node) {
    Buf text = {0};
    cmark_iter *walk = cmark_iter_new(node);
    while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        cmark_node *part = cmark_iter_get_node(walk);
        cmark_node_type type = cmark_node_get_type(part);
        if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE || type == CMARK_NODE_HTML_INLINE)
            buf_puts(&text, cmark_node_get_literal(part));
        else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
            buf_putc(&text, ' ');
    }
    cmark_iter_free(walk);
    return buf_finish(&text, arena);
}

cmark_node *markdown_title(cmark_node *root) {
    cmark_node *first = cmark_node_first_child(root);
    return first && cmark_node_get_heading_level(first) == 1 ? first : NULL;
}
