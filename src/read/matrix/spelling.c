#include "read/matrix/spelling.h"

#include "base/text.h"

enum {
    MAX_HEADING = 32,
    MAX_QUOTED = 60,
};

static const struct {
    const char *word;
    size_t field;
} HEADINGS[] = {
    {"cuda", AXIS_CHANNEL},      {"torch", AXIS_TORCH},      {"python", AXIS_PYTHON},
    {"platform", AXIS_PLATFORM}, {"pytorch", AXIS_TORCH},    {"channel", AXIS_CHANNEL},
    {"py", AXIS_PYTHON},         {"os", AXIS_PLATFORM},      {"file", FIELD_FILE},
    {"url", FIELD_URL},          {"sha256", FIELD_SHA256},   {"glibc", FIELD_GLIBC},
    {"yanked", FIELD_YANKED},    {"state", FIELD_STATE},     {"exists", FIELD_STATE},
    {"available", FIELD_STATE},  {"supported", FIELD_STATE},
};

size_t spelling_field(const char *heading) {
    char word[MAX_HEADING];
    size_t len = 0;
    for (; *heading; heading++) {
        if (len + 1 == sizeof word)
            return FIELD_COUNT;
        if (is_alnum(*heading))
            word[len++] = to_lower(*heading);
    }
    word[len] = '\0';
    if (text_ends(word, "version"))
        word[len - strlen("version")] = '\0';
    for (size_t i = 0; i < COUNT_OF(HEADINGS); i++)
        if (strcmp(word, HEADINGS[i].word) == 0)
            return HEADINGS[i].field;
    return FIELD_COUNT;
}

bool spelling_answer(const char *text, State *answer) {
    static const struct {
        const char *word;
        State state;
    } answers[] = {
        {"yes", STATE_YES}, {"true", STATE_YES}, {"y", STATE_YES},
        {"1", STATE_YES},   {"no", STATE_NO},    {"false", STATE_NO},
        {"n", STATE_NO},    {"0", STATE_NO},     {"unknown", STATE_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        if (text_equal_nocase(text, answers[i].word)) {
            *answer = answers[i].state;
            return true;
        }
    }
    return false;
}

/* Depending on its locale, a spreadsheet makes 02.09.2001, 2/9/2001 or 2001-09-02 of 2.9.1. */
static bool looks_like_a_date(const char *text) {
    if (!is_digit(text[0]) || text[strspn(text, "0123456789./-")])
        return false;
    const char *separator = strpbrk(text, "/-");
    bool two_separators = separator && strchr(separator + 1, *separator);
    return two_separators || (text[0] == '0' && is_digit(text[1]));
}

static const char *lost_zero(Arena *arena, const char *what, const char *text) {
    return arena_printf(arena,
                        "%s %s is ambiguous: as a number, %s0 loses its zero and becomes %s too; ",
                        what, text, text, text);
}

const char *spelling_ambiguity(Arena *arena, Axis axis, const char *text) {
    size_t len = strlen(text);
    if (axis == AXIS_PYTHON && (text_equal(text, "3.1") || text_equal(text, "3.2")))
        return arena_printf(arena, "%swrite \"%s0\" as text, or cp3%c0",
                            lost_zero(arena, "Python", text), text, text[2]);
    if (axis == AXIS_TORCH && len == 3 && is_digit(text[0]) && text_ends(text, ".1"))
        return arena_printf(arena, "%swrite %s.0 or %s0.0", lost_zero(arena, "torch", text), text,
                            text);
    if (axis == AXIS_CHANNEL && len == 2 && is_digit(text[0]) && is_digit(text[1]))
        return arena_printf(arena,
                            "CUDA %s is ambiguous: it may be %s.0 that lost its zero as a number, "
                            "or any %s.x; write it as a channel, such as cu%s0",
                            text, text, text, text);
    if (len <= MAX_QUOTED && looks_like_a_date(text))
        return arena_printf(arena,
                            "%s looks like a version that a spreadsheet turned into a date; format "
                            "the column as text and enter it again",
                            text);
    return NULL;
}

/* torch has no 32-bit x86 wheels, so "linux_x86" is more likely a line that was cut short. */
static bool is_familiar_processor(const char *processor) {
    static const char *const familiar[] = {"x86_64",  "aarch64", "arm64", "s390x",
                                           "ppc64le", "riscv64", "armv7l"};
    for (size_t i = 0; i < COUNT_OF(familiar); i++)
        if (text_equal(processor, familiar[i]))
            return true;
    return false;
}

static bool is_one_word(const char *text) {
    while (is_alpha(*text))
        text++;
    return !*text;
}

const char *spelling_doubt(Arena *arena, Axis axis, const char *text, const char *value) {
    if (axis == AXIS_PYTHON && text_equal(value, "3.1"))
        return "no torch was built for Python 3.1; was this 3.10, once stored as a number?";
    if (axis != AXIS_PLATFORM)
        return NULL;
    if (!is_familiar_processor(platform_processor(value)))
        return arena_printf(arena, "%s names an unfamiliar processor; it is kept as %s",
                            spelling_quote(arena, text), value);
    if (text_equal_nocase(text, platform_processor(value)))
        return arena_printf(arena, "%s names no system; it is read as %s",
                            spelling_quote(arena, text), value);
    if (platform_system(value) != SYSTEM_WINDOWS && is_one_word(text))
        return arena_printf(arena, "%s names no processor; it is read as %s",
                            spelling_quote(arena, text), value);
    return NULL;
}

const char *spelling_quote(Arena *arena, const char *text) {
    size_t len = strnlen(text, MAX_QUOTED);
    while (len > 0 && ((unsigned char)text[len] & 0xC0) == 0x80)
        len--;
    return arena_printf(arena, "\"%.*s%s\"", (int)len, text, text[len] ? "..." : "");
}
