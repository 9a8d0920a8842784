/* Install commands. static/js/picker-install.js assembles the same pieces in other forms.
 *
 * A word holds no quote, dollar, backslash or other character that a shell expands within double
 * quotes, whatever the data says. So one quoting serves sh, cmd, PowerShell and TOML. */
#pragma once

#include "model/matrix/matrix.h"

typedef struct {
    const char *package;
    const char *version; /* what follows ==, without a local version; NULL if none is known */
    const char *url;     /* the wheel's own address, if PyTorch's index does not serve it */
    bool unlabelled;     /* may lack a local version, so that pip could prefer PyPI's wheel */
} Requirement;

/* PyTorch's index, or the mirror that site.json names. It ends with a slash. */
const char *install_index_base(Arena *arena, const Site *site);
/* "https://download.pytorch.org/whl/cu128" */
const char *install_index(Arena *arena, const Site *site, const Build *build);

/* What a source says of a wheel; any of these may be NULL. */
typedef struct {
    const char *file;
    const char *url;
    const char *sha256;
    bool off_index; /* a pin would not find it; without `url` it is asked for as "./file" */
} WheelAddress;

/* How to ask for one wheel beside `build`. */
Requirement install_requirement(Arena *arena, const Site *site, const Build *build,
                                const char *package, const char *version, WheelAddress wheel);
Requirement install_torch(Arena *arena, const Site *site, const Build *build);

/* One line that installs all of them. Those with no version and no address are left out. */
const char *install_pip_line(Arena *arena, const char *index, const Requirement *requirements,
                             size_t count);
/* "pip install torch==2.9.1 --index-url https://download.pytorch.org/whl/cu128". Also for
 * development builds. */
const char *install_pip_command(Arena *arena, const Site *site, const Build *build);
