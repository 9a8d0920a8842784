#include "output/manifest.h"

#include <limits.h>

#include "base/text.h"

static const char HEADER[] = "compatdash files 1";

bool manifest_allows(const char *path) {
    if (text_starts(path, ".compatdash-"))
        return false;
    for (const char *part = path;; part++) {
        size_t len = 0;
        for (; part[len] && part[len] != '/'; len++)
            if ((unsigned char)part[len] < ' ')
                return false;
        bool dots = len <= 2 && strspn(part, ".") == len;
        if (dots || len > NAME_MAX || (len == 4 && text_starts(part, ".git")))
            return false;
        part += len;
        if (!*part)
            return true;
    }
}

bool manifest_parse(char *text, const char *file, Strings *paths, Arena *arena, Diag *diag) {
    if (!text_equal(text_next_line(&text), HEADER)) {
        diag_add(diag, DIAG_ERROR, (Place){file, 1},
                 "not a list of built files that this version can read (expected \"%s\"); "
                 "build into an empty folder",
                 HEADER);
        return false;
    }
    bool valid = true;
    size_t number = 2;
    for (const char *path; (path = text_next_line(&text)); number++) {
        if (!manifest_allows(path)) {
            diag_add(diag, DIAG_ERROR, (Place){file, number},
                     "\"%s\" is not a path that a build writes; remove the line", path);
            valid = false;
        }
        VEC_PUSH(arena, paths, path);
    }
    strings_sort_unique(paths);
    return valid;
}

void manifest_format(Strings paths, Buf *out) {
    buf_printf(out, "%s\n", HEADER);
    for (size_t i = 0; i < paths.len; i++) {
        buf_puts(out, paths.items[i]);
        buf_putc(out, '\n');
    }
}
