#include "model/picker/addon.h"

#include "base/text.h"
#include "model/wheels/companion.h"

static const Fact *gpu_floor(const Site *site, const char *package, const char *release) {
    return facts_find(site->facts, FACT_GPU_FLOORS,
                      (Subject){.package = package, .release = release});
}

static bool has_like(const AddonWays *ways, const AddonWay *way) {
    for (size_t i = 0; i < ways->len; i++)
        if (text_equal(ways->items[i].glibc, way->glibc) &&
            ways->items[i].gpu_floor == way->gpu_floor)
            return true;
    return false;
}

static AddonWays listed_ways(Arena *arena, const Site *site, const CompanionFit *fit,
                             const Build *build) {
    AddonWays ways = {0};
    for (size_t i = 0; i < fit->candidates.len; i++) {
        const Candidate *candidate = &fit->candidates.items[i];
        const Wheel *wheel = candidate->wheel;
        const char *package = wheel->name.package;
        const char *version = wheel->name.version.public_text;
        AddonWay way = {.glibc = wheel->support.glibc,
                        .gpu_floor = gpu_floor(site, package, version)};
        if (has_like(&ways, &way))
            continue;
        WheelAddress address = {wheel->file, wheel->url,
                                text_equal(wheel->hash_name, "sha256") ? wheel->hash : NULL,
                                candidate->route != ROUTE_INDEX};
        way.requirement = install_requirement(arena, site, build, package, version, address);
        if (candidate->doubts)
            way.doubt = arena_printf(arena, "The wheel of %s %s does not say %s.", package, version,
                                     companion_doubts_text(candidate->doubts));
        VEC_PUSH(arena, &ways, way);
    }
    return ways;
}

static AddonWay unlisted_way(Arena *arena, const Site *site, const char *package,
                             const Build *build) {
    const char *version = facts_paired_version(site->facts, package, build->combo.torch);
    if (!version)
        return (AddonWay){
            .requirement = {package},
            .doubt = arena_printf(arena,
                                  "This data says nothing of %s for this build, so the command "
                                  "leaves it out.",
                                  package),
        };
    return (AddonWay){
        .requirement = install_requirement(arena, site, build, package, version, (WheelAddress){0}),
        .gpu_floor = gpu_floor(site, package, version),
        .doubt = arena_printf(arena,
                              "%s %s is the version made for this torch, but no list here shows "
                              "its wheel for this build.",
                              package, version),
    };
}

AddonWays addon_ways(Arena *arena, const Site *site, const char *package, const Build *build) {
    const Companion *companion = companions_find(site->companions, package);
    CompanionFit fit = companion ? companion_fit(companion, build, arena)
                                 : (CompanionFit){.verdict = COMPANION_UNKNOWN};
    if (fit.verdict != COMPANION_UNKNOWN)
        return listed_ways(arena, site, &fit, build);
    Subject subject = build_subject(build);
    subject.package = package;
    AddonWays ways = {0};
    if (!facts_find(site->facts, FACT_GAPS, subject))
        VEC_PUSH(arena, &ways, unlisted_way(arena, site, package, build));
    return ways;
}

Strings addon_names(Arena *arena, const Site *site) {
    Strings names = facts_paired_packages(site->facts, arena);
    for (size_t i = 0; site->companions && i < site->companions->packages.len; i++)
        VEC_PUSH(arena, &names, site->companions->packages.items[i].name);
    strings_sort_unique(&names);
    return names;
}
