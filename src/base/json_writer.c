#include "base/json_writer.h"

static inline bool needs_escape(unsigned char c) {
    return c < ' ' || c == '"' || c == '\\' || c == '<';
}

static void put_string(Buf *out, const char *text) {
    buf_putc(out, '"');
    for (;; text++) {
        const char *run = text;
        while (!needs_escape((unsigned char)*text))
            text++;
        buf_add(out, run, (size_t)(text - run));
        if (*text == '\0')
            break;
        if (*text == '"' || *text == '\\') {
            buf_putc(out, '\\');
            buf_putc(out, *text);
        } else if (*text == '\n') {
            buf_puts(out, "\\n");
        } else {
            buf_printf(out, "\\u%04x", (unsigned char)*text);
        }
    }
    buf_putc(out, '"');
}

static void new_line(JsonWriter *json, unsigned depth) {
    buf_putc(json->out, '\n');
    for (unsigned i = 0; i < depth; i++)
        buf_puts(json->out, "  ");
}

static void begin_member(JsonWriter *json, const char *key) {
    if (json->comma)
        buf_putc(json->out, ',');
    if (json->depth > 0 && json->depth <= json->indent_depth)
        new_line(json, json->depth);
    else if (json->comma && json->indent_depth)
        buf_putc(json->out, ' ');
    if (key) {
        put_string(json->out, key);
        buf_putc(json->out, ':');
        if (json->indent_depth)
            buf_putc(json->out, ' ');
    }
    json->comma = json->depth > 0;
}

static void open_container(JsonWriter *json, const char *key, bool array) {
    begin_member(json, key);
    buf_putc(json->out, array ? '[' : '{');
    json->arrays = json->arrays << 1 | array;
    json->depth++;
    json->comma = false;
}

void jw_object(JsonWriter *json, const char *key) {
    open_container(json, key, false);
}

void jw_array(JsonWriter *json, const char *key) {
    open_container(json, key, true);
}

void jw_end(JsonWriter *json) {
    if (json->comma && json->depth <= json->indent_depth)
        new_line(json, json->depth - 1);
    buf_putc(json->out, json->arrays & 1 ? ']' : '}');
    json->arrays >>= 1;
    json->depth--;
    json->comma = json->depth > 0;
    if (json->depth == 0)
        buf_putc(json->out, '\n');
}

void jw_string(JsonWriter *json, const char *key, const char *value) {
    begin_member(json, key);
    if (value)
        put_string(json->out, value);
    else
        buf_puts(json->out, "null");
}

void jw_strings(JsonWriter *json, const char *key, const char *const *values, size_t count) {
    jw_array(json, key);
    for (size_t i = 0; i < count; i++)
        jw_string(json, NULL, values[i]);
    jw_end(json);
}

void jw_int(JsonWriter *json, const char *key, int64_t value) {
    begin_member(json, key);
    buf_int(json->out, value);
}

void jw_bool(JsonWriter *json, const char *key, bool value) {
    begin_member(json, key);
    buf_puts(json->out, value ? "true" : "false");
}
