#include "render/view.h"

#include "base/text.h"

static uint64_t filter_bit(uint32_t key) {
    return (uint64_t)1 << (key * 0x9E3779B1U >> 26);
}

View *view_new(Arena *arena) {
    View *view = arena_raw(arena, sizeof *view);
    *view = (View){.arena = arena};
    return view;
}

void view_set(View *view, const char *name, uint32_t key, const char *text, size_t len) {
    ViewValue *value = arena_raw(view->arena, sizeof *value);
    *value = (ViewValue){view->newest, name, key, (uint32_t)len, text};
    view->newest = value;
    view->filter |= filter_bit(key);
}

/* For names with equal keys, which settle it up to three bytes. Up to eight need no call. */
static inline bool same_name(const char *a, const char *b, size_t len) {
    if (len > 8)
        return a == b || memcmp(a, b, len) == 0;
    return len < 4 || (memcmp(a, b, 4) == 0 && memcmp(a + len - 4, b + len - 4, 4) == 0);
}

static inline ViewValue *find_own(const View *view, const char *name, uint32_t key) {
    ViewValue *value = view->filter & filter_bit(key) ? view->newest : NULL;
    /* Equal keys mean equal lengths. */
    while (value && (value->key != key || !same_name(value->name, name, key >> 24)))
        value = value->older;
    return value;
}

const ViewValue *view_find(const View *view, const char *name, size_t len) {
    uint32_t key = view_key(name, len);
    const ViewValue *value = NULL;
    for (; view && !value; view = view->parent)
        value = find_own(view, name, key);
    return value;
}

View *view_add_row(View *view, const char *name, uint32_t key) {
    ViewValue *list = find_own(view, name, key);
    if (!list || list->text) {
        view_set(view, name, key, NULL, 0);
        list = view->newest;
    }
    View *row = view_new(view->arena);
    row->parent = view;
    *(list->last_row ? &list->last_row->next_row : &list->first_row) = row;
    list->last_row = row;
    return row;
}

void view_printf(View *view, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    view_text(view, name, arena_vprintf(view->arena, format, arguments));
    va_end(arguments);
}

void view_int(View *view, const char *name, int64_t number) {
    char *digits = arena_raw(view->arena, TEXT_INT_SIZE);
    text_format_int(digits, number);
    view_text(view, name, digits);
}
