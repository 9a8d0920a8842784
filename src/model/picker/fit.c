#include "model/picker/fit.h"

#include <limits.h>

#include "base/buf.h"
#include "base/text.h"
#include "model/facts/dotted.h"
#include "model/facts/gpu.h"
#include "model/matrix/axis.h"

/* The Linux x86-64 build of the same torch and CUDA, or else any of the nearest CUDA. */
static const Fact *similar_architectures(const Facts *facts, Subject build) {
    build.platform = "linux_x86_64";
    const Fact *similar = facts_find(facts, FACT_ARCHITECTURES, build);
    if (similar || !facts)
        return similar;
    unsigned cuda = channel_cuda(build.cuda);
    unsigned least = UINT_MAX;
    for (size_t i = 0; i < facts->tables[FACT_ARCHITECTURES].len; i++) {
        const Fact *fact = &facts->tables[FACT_ARCHITECTURES].items[i];
        const char *channel = fact->cuda.items[0];
        if (fact->withdrawn || text_ends(channel, "x") ||
            !text_equal(fact->platform.items[0], build.platform))
            continue;
        unsigned distance = MAX(cuda, channel_cuda(channel)) - MIN(cuda, channel_cuda(channel));
        if (distance <= least) {
            least = distance;
            similar = fact;
        }
    }
    return similar;
}

Needs fit_needs(const Facts *facts, Subject build) {
    if (channel_kind(build.cuda) != CHANNEL_CUDA)
        return (Needs){0};
    const Fact *architectures = facts_find(facts, FACT_ARCHITECTURES, build);
    return (Needs){
        .uses_cuda = true,
        .on_arm = text_equal(build.platform, "linux_aarch64"),
        .architectures = architectures,
        .similar = architectures ? NULL : similar_architectures(facts, build),
        .driver_floor = facts_find(facts, FACT_DRIVER_FLOORS, build),
        .driver = facts_find(facts, FACT_DRIVERS, build),
    };
}

/* Code for X.y runs on X.z where z >= y. A newer major needs PTX. */
static GpuFit fit_architecture(Architecture code, Capability gpu, bool embedded) {
    if (code.capability > gpu)
        return GPU_NO;
    if (code.capability == gpu)
        return GPU_NATIVE;
    bool same_major = code.capability / 10 == gpu / 10;
    if (!same_major && code.ptx == PTX_NO)
        return GPU_NO;
    if (embedded)
        return GPU_UNKNOWN;
    if (same_major)
        return GPU_NATIVE;
    return code.ptx == PTX_YES ? GPU_PTX : GPU_UNKNOWN;
}

static GpuFit fit_architectures(const Fact *fact, Capability gpu, bool embedded) {
    GpuFit best = GPU_NO;
    for (size_t i = 0; i < fact->architectures.len; i++) {
        GpuFit fit = fit_architecture(fact->architectures.items[i], gpu, embedded);
        best = MIN(best, fit);
    }
    return best;
}

GpuFit fit_gpu(const Needs *needs, Capability capability, bool embedded) {
    if (!needs->uses_cuda || (embedded && !needs->on_arm))
        return GPU_NO;
    if (needs->architectures)
        return fit_architectures(needs->architectures, capability, embedded);
    if (needs->similar && fit_architectures(needs->similar, capability, embedded) == GPU_NO)
        return GPU_DOUBTFUL;
    return GPU_UNKNOWN;
}

DriverFit fit_driver(const Needs *needs, const char *driver, bool through_ptx) {
    if (!needs->uses_cuda)
        return DRIVER_NO;
    if (needs->driver_floor && !dotted_reaches(driver, needs->driver_floor->value))
        return DRIVER_NO;
    if (needs->driver && dotted_reaches(driver, needs->driver->value))
        return DRIVER_SUFFICIENT;
    if (through_ptx)
        return needs->driver ? DRIVER_NO : DRIVER_UNKNOWN;
    if (!needs->driver_floor)
        return DRIVER_UNKNOWN;
    return needs->driver ? DRIVER_MINOR : DRIVER_ABOVE_FLOOR;
}

GpuFit fit_package_gpu(const Fact *floor, Capability capability) {
    if (!floor || (floor->ceiling && capability > floor->ceiling))
        return GPU_UNKNOWN;
    return capability >= floor->capability ? GPU_NATIVE : GPU_NO;
}

const char *fit_architectures_text(Arena *arena, const Fact *fact) {
    static const char *const suffixes[] = {"", "+PTX", " (PTX unknown)"};
    Buf text = {0};
    for (size_t i = 0; i < fact->architectures.len; i++) {
        Architecture code = fact->architectures.items[i];
        buf_printf(&text, "%s%s%s", i ? " " : "", capability_text(arena, code.capability),
                   suffixes[code.ptx]);
    }
    return buf_finish(&text, arena);
}

FitName gpu_fit_name(GpuFit fit) {
    static const FitName names[] = {
        [GPU_NATIVE] = {"native", "runs natively"},
        [GPU_PTX] = {"ptx", "runs through PTX only"},
        [GPU_UNKNOWN] = {"unknown", "unknown"},
        [GPU_DOUBTFUL] = {"unknown", "unknown, unlikely"},
        [GPU_NO] = {"no", "does not run"},
    };
    return names[fit];
}

FitName driver_fit_name(DriverFit fit) {
    static const FitName names[] = {
        [DRIVER_SUFFICIENT] = {"sufficient", "sufficient"},
        [DRIVER_ABOVE_FLOOR] = {"above-floor", "sufficient, perhaps with limits"},
        [DRIVER_MINOR] = {"minor-version", "minor-version compatibility only"},
        [DRIVER_UNKNOWN] = {"unknown", "unknown"},
        [DRIVER_NO] = {"too-old", "too old"},
    };
    return names[fit];
}
