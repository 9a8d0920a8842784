/* The wheels that index pages and other lists name, torch's among them. */
#pragma once

#include "model/site.h"
#include "version/wheel_tags.h"
#include "version/wheel_target.h"

typedef struct {
    const char *file;     /* the file's name, not percent-encoded */
    WheelName name;       /* package and version */
    WheelSupport support; /* Pythons, platforms and glibc floor */
    /* The channel, torch and C++ ABI, from the local version or else the link's folders. The
     * page that holds the link is never asked. */
    WheelTarget target;

    /* Without its fragment, and percent-encoded so that it holds no space, quote or `$`.
     * It is relative if the list's own address is unknown, and NULL for a bare file name. */
    const char *link;
    const char *url;             /* `link` if that is an http or https address; or NULL */
    const char *hash_name;       /* "sha256"; or NULL */
    const char *hash;            /* lower-case hexadecimal; or NULL */
    const char *requires_python; /* specifiers as the list gives them; or NULL */
    bool yanked;                 /* never count or offer a yanked wheel */
    const char *yanked_reason;   /* or NULL */
    size_t line;                 /* in its list; 0 if unknown */
} Wheel;

/* One file of the data folder, or one reply. It is one source: it covers what it mentions. */
typedef struct {
    const char *path;  /* for messages */
    const char *name;  /* relative to the data folder */
    VEC(Wheel) wheels; /* sorted by package, version, file name and link; each link once */
} WheelList;

/* site->wheels. A file that one list yanks is yanked in all. */
struct WheelLists {
    VEC(const WheelList *) lists; /* by name */
    size_t wheel_count;
};

/* Fills in a wheel from its file's name and its link, which may be NULL; both must outlive it.
 * Returns NULL, or why pip would pass over the file. */
MUST_USE const char *wheel_init(Wheel *wheel, Arena *arena, const char *file, const char *link);

/* Sorts a list and merges repeats. A bare name repeats an entry that has its address. */
void wheel_list_settle(WheelList *list);

/* Takes over settled lists, given in order of name. */
const WheelLists *wheel_lists_unite(Arena *arena, WheelList *const *lists, size_t count);

bool wheel_is_torch(const Wheel *wheel);
/* Its Requires-Python, in `arena`. One that cannot be read admits every Python, as for pip. */
Pep440Specifiers wheel_requires_python(const Wheel *wheel, Arena *arena);
