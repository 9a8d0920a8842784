/* A line holds addresses or file names, perhaps as a shell, a spreadsheet, sha256sum or a
 * requirements file has them. */
#include "base/text.h"
#include "read/wheels/forms.h"
#include "read/wheels/link.h"

enum {
    SAMPLE_LINES = 20, /* how many lines a file is recognised by */
    SAMPLE_BYTES = 2 * LINK_MAX,
    SHA256_DIGITS = 64,
    SHOWN_BYTES = 80,
};

#define CELL_ENDS ",;\t|"
#define OPENERS " \"'`<("
#define CLOSERS " \"'`>)" CELL_ENDS

static bool is_remark(const char *line) {
    return !line[strspn(line, CLOSERS)] || *line == '#' || text_starts(line, "--");
}

static bool is_other_download(const char *line) {
    static const char *const endings[] = {".tar.gz", ".tar.bz2", ".tar.xz", ".tgz",    ".zip",
                                          ".egg",    ".exe",     ".asc",    ".sha256", ".metadata"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (strstr(line, endings[i]))
            return true;
    return false;
}

/* The first ".whl" that ends a name. */
static char *find_suffix(char *text) {
    for (char *at = text; *at; at++)
        if (*at == '.' && text_starts_nocase(at, ".whl") && strchr("#?" CLOSERS, at[4]))
            return at;
    return NULL;
}

/* Passes over earlier cells, a bullet, a digest and "name @". An address is never split. */
static char *find_start(char *text, const char *suffix, ListEntry *entry) {
    char *start = text;
    for (char *at = text;; at++) {
        if (at == start) {
            start = at += strspn(at, OPENERS);
            if (link_scheme_length(start) && !is_space(start[link_scheme_length(start) + 1]))
                return start;
        }
        if (at >= suffix)
            return start;
        bool bullet = at == start && strchr("-*", *at) && at[1] == ' ';
        if (at - start == SHA256_DIGITS && *at == ' ' &&
            strspn(start, "0123456789abcdefABCDEF") == SHA256_DIGITS) {
            *at = '\0';
            entry->hash = start;
            at += at[1] == '*';
            start = at + 1;
        } else if (bullet || strchr(CELL_ENDS, *at) || (*at == '@' && at > text && at[-1] == ' ')) {
            start = at + 1;
        }
    }
}

/* Cuts the next wheel off `*rest`, in place. */
static bool next_wheel(char **rest, ListEntry *entry) {
    char *suffix = find_suffix(*rest);
    if (!suffix)
        return false;
    *entry = (ListEntry){.hash_name = "sha256"};
    entry->link = find_start(*rest, suffix, entry);
    char *end = suffix + strcspn(suffix, CLOSERS);
    *rest = end + (*end != '\0');
    *end = '\0';
    *rest += strspn(*rest, CLOSERS);
    if (text_starts(*rest, "--hash=sha256:")) {
        char *hash = *rest + strlen("--hash=sha256:");
        end = hash + strcspn(hash, CLOSERS);
        *rest = end + (*end != '\0');
        *end = '\0';
        entry->hash = hash;
    }
    if (**rest == '#')
        **rest = '\0';
    return true;
}

/* Prose that mentions a wheel is not a list: its "name" would have spaces in it. */
static bool starts_with_wheel(Arena *arena, char *line) {
    ListEntry entry;
    return next_wheel(&line, &entry) && !strchr(link_file_name(arena, entry.link), ' ');
}

bool plain_list_recognise(const Input *input) {
    size_t wheels = 0;
    size_t others = 0;
    Arena arena = {0};
    for (const char *at = input->text; *at && wheels + others < SAMPLE_LINES;) {
        size_t len = strcspn(at, "\n");
        char *line = text_trim(arena_strndup(&arena, at, MIN(len, (size_t)SAMPLE_BYTES)));
        at += len + (at[len] != '\0');
        if (!is_remark(line) && (find_suffix(line) || !is_other_download(line)))
            ++*(starts_with_wheel(&arena, line) ? &wheels : &others);
        arena_reset(&arena);
    }
    arena_free(&arena);
    /* Two more lines than wheels leave room for a title and a header. */
    return wheels > 0 && others <= wheels + 2;
}

void plain_list_read(WheelCollector *collector) {
    Input *input = collector->input;
    char *rest = input->text;
    bool past_heading = false;
    size_t number = 1;
    for (char *line; !wheel_collector_done(collector) && (line = text_next_line(&rest)); number++) {
        line = text_trim(line);
        if (is_remark(line))
            continue;
        bool found = false;
        for (ListEntry entry; !wheel_collector_done(collector) && next_wheel(&line, &entry);) {
            entry.line = number;
            wheel_collector_add(collector, &entry);
            past_heading = found = true;
        }
        if (!found && (past_heading || link_scheme_length(line)) && !is_other_download(line))
            input_report(input, DIAG_WARNING, number, 0,
                         "\"%.*s%s\" is left out: it is not a wheel's address or file name",
                         SHOWN_BYTES, line, strlen(line) > SHOWN_BYTES ? "…" : "");
    }
}
