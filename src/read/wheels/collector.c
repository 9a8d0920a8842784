#include "read/wheels/collector.h"

#include "base/text.h"
#include "read/wheels/link.h"

enum {
    NOTE_MAX = 500 /* of a reason for yanking, or of Requires-Python */
};

/* sha256 leads because installers and lock files use it. */
const char *const wheel_hash_names[] = {"sha256", "sha512", "sha384", "sha224",
                                        "sha1",   "md5",    NULL};
static const size_t hash_lengths[] = {64, 128, 96, 56, 40, 32};

static const char *hash_in_fragment(Arena *arena, const char *link, const char *name) {
    size_t len = strlen(name);
    for (const char *at = link ? strchr(link, '#') : NULL; at; at = strchr(at, '&')) {
        at++;
        if (text_starts_nocase(at, name) && at[len] == '=')
            return arena_strndup(arena, at + len + 1, strcspn(at + len + 1, "&"));
    }
    return NULL;
}

static void set_hash(WheelCollector *collector, const ListEntry *entry, Wheel *wheel) {
    for (size_t i = 0; wheel_hash_names[i]; i++) {
        const char *name = wheel_hash_names[i];
        const char *hash = entry->hash && text_equal_nocase(entry->hash_name, name)
                               ? entry->hash
                               : hash_in_fragment(&collector->arena, entry->link, name);
        if (!hash)
            continue;
        if (strlen(hash) == hash_lengths[i] && !hash[strspn(hash, "0123456789abcdefABCDEF")]) {
            wheel->hash_name = name;
            wheel->hash = text_lower(collector->input->arena, hash);
            return;
        }
        input_report(collector->input, DIAG_WARNING, entry->line, 0,
                     "the %s of %s is not %zu hexadecimal digits; the wheel is kept without it",
                     name, wheel->file, hash_lengths[i]);
    }
}

/* pip ignores a Requires-Python that it cannot parse. */
static void set_requires_python(WheelCollector *collector, const char *text, Wheel *wheel) {
    Pep440Specifiers specifiers;
    if (text && strlen(text) <= NOTE_MAX &&
        pep440_parse_specifiers(&collector->arena, text, &specifiers) && specifiers.len)
        wheel->requires_python = arena_strdup(collector->input->arena, text);
}

static const char *shortened(Arena *arena, const char *text, size_t most) {
    static const char ellipsis[] = "…";
    if (strlen(text) <= most)
        return arena_strdup(arena, text);
    size_t len = most - strlen(ellipsis);
    while (len && ((unsigned char)text[len] & 0xC0) == 0x80)
        len--;
    return arena_printf(arena, "%.*s%s", (int)len, text, ellipsis);
}

static const char *make_wheel(WheelCollector *collector, const ListEntry *entry, const char *file,
                              Wheel *wheel) {
    Arena *brief = &collector->arena;
    Arena *lasting = collector->input->arena;
    const char *link = NULL;
    if (entry->link) {
        char *written = text_trim(arena_strndup(brief, entry->link, strcspn(entry->link, "#")));
        const char *fault = link_resolve(brief, written, collector->base, &link);
        if (fault)
            return fault;
        const char *linked = text_trim(link_file_name(brief, written));
        if (text_ends(linked, ".whl") && !text_equal(linked, file))
            return "its address names another wheel";
    }
    return wheel_init(wheel, lasting, arena_strdup(lasting, file),
                      link ? arena_strdup(lasting, link) : NULL);
}

static void add_wheel(WheelCollector *collector, const ListEntry *entry, const char *file) {
    Input *input = collector->input;
    Wheel wheel;
    const char *fault = make_wheel(collector, entry, file, &wheel);
    if (fault) {
        input_report(input, DIAG_WARNING, entry->line, 0, "\"%s\" is left out: %s",
                     shortened(&collector->arena, file, WHEEL_NAME_MAX), fault);
        return;
    }
    if (collector->list->wheels.len == LIMIT_WHEELS_PER_LIST) {
        input_report(input, DIAG_ERROR, entry->line, 0, "a list may hold at most %s wheels",
                     text_grouped(&collector->arena, LIMIT_WHEELS_PER_LIST));
        collector->full = true;
        return;
    }
    set_hash(collector, entry, &wheel);
    set_requires_python(collector, entry->requires_python, &wheel);
    wheel.line = entry->line;
    wheel.yanked = entry->yanked;
    if (entry->yanked && entry->yanked_reason && *entry->yanked_reason)
        wheel.yanked_reason = shortened(input->arena, entry->yanked_reason, NOTE_MAX);
    VEC_PUSH(input->arena, &collector->list->wheels, wheel);
}

void wheel_collector_add(WheelCollector *collector, const ListEntry *entry) {
    Arena *arena = &collector->arena;
    const char *file = text_trim(entry->file ? arena_strdup(arena, entry->file)
                                             : link_file_name(arena, entry->link));
    if (!collector->full && text_ends_nocase(file, ".whl"))
        add_wheel(collector, entry, file);
    arena_reset(arena);
}

bool wheel_collector_done(const WheelCollector *collector) {
    return collector->full || input_hopeless(collector->input);
}
