#include "model/crates/rust.h"

ReleaseList newest_for_each_rust(Arena *arena, const Crate *crate) {
    ReleaseList list = {0};
    const char *lowest = NULL;
    for (size_t i = crate->release_count; i-- > 0;) {
        const Release *release = &crate->releases[i];
        if (!release->rust_version || release->yanked || release->flaw ||
            (release->prerelease && !crate->latest->prerelease))
            continue;
        if (!lowest || rust_version_compare(release->rust_version, lowest) < 0) {
            lowest = release->rust_version;
            VEC_PUSH(arena, &list, release);
        }
    }
    return list;
}
