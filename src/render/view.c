#include "render/view.h"

#include "base/text.h"

View *view_new(Arena *arena) {
    View *view = arena_raw(arena, sizeof *view);
    *view = (View){.arena = arena};
    return view;
}

static ViewValue *add_value(View *view, const char *name, const char *text) {
    ViewValue *value = arena_raw(view->arena, sizeof *value);
    *value = (ViewValue){.older = view->newest,
                         .name = name,
                         .name_len = (uint32_t)strlen(name),
                         .text = text,
                         .text_len = text ? (uint32_t)strlen(text) : 0};
    view->newest = value;
    return value;
}

static ViewValue *find_own(const View *view, const char *name, size_t len) {
    for (ViewValue *value = view->newest; value; value = value->older)
        if (value->name_len == len && value->name[0] == name[0] &&
            memcmp(value->name, name, len) == 0)
            return value;
    return NULL;
}

const ViewValue *view_find(const View *view, const char *name, size_t len) {
    const ViewValue *value = NULL;
    for (; view && !value; view = view->parent)
        value = find_own(view, name, len);
    return value;
}

void view_text(View *view, const char *name, const char *text) {
    add_value(view, name, text ? text : "");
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

void view_flag(View *view, const char *name, bool on) {
    view_text(view, name, on ? "1" : "");
}

View *view_row(View *view, const char *name) {
    ViewValue *list = find_own(view, name, strlen(name));
    if (!list || list->text)
        list = add_value(view, name, NULL);
    View *row = view_new(view->arena);
    row->parent = view;
    *(list->last_row ? &list->last_row->next_row : &list->first_row) = row;
    list->last_row = row;
    return row;
}
