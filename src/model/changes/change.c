#include "model/changes/change.h"

const char *event_word(Event event) {
    static const char *const words[EVENT_KINDS] = {"added", "removed", "yanked", "unyanked"};
    return words[event];
}

Time change_time(const Change *change) {
    return change->published != TIME_UNKNOWN ? change->published : change->seen;
}

size_t change_size(const Change *change) {
    return change->kind == SOURCE_CRATE ? 1 : change->items.len;
}

const char *change_noun(SourceKind kind) {
    static const char *const nouns[SOURCE_KINDS] = {"build", "wheel", "release"};
    return nouns[kind];
}
