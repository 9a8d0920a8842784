#include "read/front_matter.h"

#include "base/text.h"

/* The value of one line or several: plain, in either kind of quotes, or a block after | or >. */
static const char *read_scalar(char *value) {
    char quote = *value;
    if (quote == '|' || quote == '>') {
        char *rest = value + 1 + strspn(value + 1, "+-");
        if (!*rest || *rest == ' ')
            return text_trim(rest);
    }
    char escape = quote == '"' ? '\\' : '\'';
    const char *close = quote == '"' || quote == '\'' ? strrchr(value + 1, quote) : NULL;
    const char *after = close ? close + 1 + strspn(close + 1, " \t") : NULL;
    if (!after || (*after && *after != '#')) {
        char *comment = quote == '#' ? value : strstr(value, " #");
        if (comment)
            *comment = '\0';
        return text_trim(value);
    }
    char *end = value;
    for (const char *at = value + 1; at < close; at++) {
        at += *at == escape && at + 1 < close && (at[1] == quote || at[1] == escape);
        *end++ = *at;
    }
    *end = '\0';
    return value;
}

static size_t indent_of(const char *line) {
    return strspn(line, " \t");
}

/* Reads the setting that starts at `lines[*index]`, and moves to its last line. */
static void read_setting(Input *input, Strings lines, size_t *index, FrontMatter *matter) {
    size_t number = *index + 1;
    size_t indent = indent_of(lines.items[*index]);
    char *line = text_trim(arena_strdup(input->scratch, lines.items[*index]));
    char *colon = strchr(line, ':');
    if (!*line || *line == '#')
        return;
    if (!colon) {
        input_report(input, DIAG_WARNING, number, 0,
                     "passed over: front matter takes one `key: value` a line");
        return;
    }
    *colon = '\0';
    Buf value = {0};
    buf_puts(&value, text_trim(colon + 1));
    /* A line that is indented by chance after a whole `key: value` is a setting of its own. */
    bool open = value.len == 0 || strchr("|>", value.data[0]);
    for (; *index + 1 < lines.len; ++*index) {
        const char *next = lines.items[*index + 1];
        char *words = text_trim(arena_strdup(input->scratch, next));
        bool inner = indent_of(next) > indent || text_starts(words, "- ");
        if (*words && (!inner || (!open && strstr(words, ": "))))
            break;
        if (*words)
            buf_printf(&value, " %s", words);
    }
    VEC_PUSH(input->scratch, &matter->settings,
             (Setting){text_lower(input->scratch, text_trim(line)),
                       read_scalar(text_trim(buf_finish(&value, input->scratch))), number});
}

static bool is_fence(Input *input, const char *line, const char *fence) {
    return text_equal(text_trim(arena_strdup(input->scratch, line)), fence);
}

FrontMatter front_matter_read(Input *input) {
    FrontMatter matter = {.body = arena_strdup(input->arena, input->text)};
    char *copy = arena_strdup(input->scratch, input->text);
    char *rest = copy;
    Strings lines = {0};
    const char *line = NULL;
    while ((line = text_next_line(&rest)) && is_fence(input, line, ""))
        VEC_PUSH(input->scratch, &lines, "");
    size_t opened_at = lines.len + 1;
    if (line && is_fence(input, line, "+++"))
        input_report(input, DIAG_WARNING, opened_at, 0,
                     "TOML front matter is shown as text; write `key: value` lines between ---");
    if (!line || !is_fence(input, line, "---"))
        return matter;
    VEC_PUSH(input->scratch, &lines, "");
    while ((line = text_next_line(&rest)) && !is_fence(input, line, "---") &&
           !is_fence(input, line, "..."))
        VEC_PUSH(input->scratch, &lines, line);
    if (!line) {
        input_report(input, DIAG_ERROR, opened_at, 0, "the front matter is not closed with ---");
        return matter;
    }
    for (size_t i = 0; i < lines.len; i++)
        read_setting(input, lines, &i, &matter);
    char *blank = memset(arena_alloc(input->scratch, lines.len + 2), '\n', lines.len + 1);
    matter.body = arena_printf(input->arena, "%s%s", blank, input->text + (rest - copy));
    return matter;
}
