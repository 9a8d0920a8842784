/* What wheel names do not say: GPUs, drivers, glibc, pairings, dates. Each fact has a source.
 * Of two facts that apply to one question the later stands, and the user's come last.
 * Every look-up accepts NULL for `facts`, and returns NULL where the facts are silent. */
#pragma once

#include <stdbool.h>

#include "base/date.h"
#include "base/vec.h"
#include "model/site.h"

typedef struct VersionRange VersionRange;

typedef struct {
    const char *title;
    const char *url;  /* or NULL */
    bool second_hand; /* someone else's copy or extraction */
} Reference;

/* A compute capability times ten: 86 for 8.6. 0 is none. */
typedef unsigned Capability;

typedef enum {
    PTX_NO,
    PTX_YES,
    PTX_UNKNOWN,
} Ptx;

typedef struct {
    Capability capability;
    Ptx ptx;
} Architecture;

typedef enum {
    FACT_ARCHITECTURES,
    FACT_GPUS,
    FACT_DRIVER_FLOORS, /* the oldest driver that runs a CUDA at all */
    FACT_DRIVERS,       /* the driver released with a CUDA */
    FACT_GLIBC,
    FACT_CXX11_ABI,
    FACT_CUDA_STATUS,
    FACT_PYPI, /* what a plain `pip install torch` gives */
    FACT_PAIRINGS,
    FACT_GAPS, /* builds for which a package is known to have no wheel */
    FACT_GPU_FLOORS,
    FACT_PYTHONS,
    FACT_TABLES,
} FactTable;

/* Canonical values, as model/matrix/axis.h spells them. A fact that is limited on some axis does
 * not apply to a subject that leaves that axis NULL. */
typedef struct {
    const char *torch;
    const char *cuda;
    const char *python;
    const char *platform;
    const char *package; /* normalised: "flash-attn" */
    const char *release; /* the package's version */
} Subject;

typedef struct {
    /* What it applies to; NULL or empty for anything. */
    const VersionRange *torch;
    Strings cuda;
    Strings python;
    Strings platform;
    const char *package;
    const VersionRange *release;

    /* What it says. Each table uses only its own members. */
    bool withdrawn;                  /* "unknown": hides the earlier facts */
    const char *value;               /* a version, a channel, a status, a reason or a family */
    const VersionRange *paired;      /* the versions that a pairing takes */
    bool flag;                       /* the C++11 ABI; an embedded GPU */
    VEC(Architecture) architectures; /* lowest first */
    Capability capability;           /* of GPU models; a package's lowest */
    Capability ceiling;              /* the highest that a package is known to run on, or 0 */
    Strings models;
    Time end_of_life;
    const Reference *source; /* never NULL */
} Fact;

typedef struct {
    const char *name;
    const char *key; /* see gpu_key */
    const Fact *fact;
} GpuModel;

struct Facts {
    VEC(Fact) tables[FACT_TABLES];
    VEC(GpuModel) gpus; /* each once, in natural order of name */
    Time as_of;         /* the latest that a file gives, or TIME_UNKNOWN */
};

/* The fact of this table that stands for the subject. Development builds have no facts. */
const Fact *facts_find(const Facts *facts, FactTable table, Subject subject);

/* `python` is "3.12" or "3.13t". TIME_UNKNOWN if the facts do not say. */
Time facts_python_end_of_life(const Facts *facts, const char *python);
/* Whether that day lies before `today`, or before the facts' own date if `today` is unknown. */
bool facts_python_has_ended(const Facts *facts, const char *python, Time today);

typedef enum {
    TORCH_ABI_UNKNOWN,
    TORCH_ABI_OLD,
    TORCH_ABI_CXX11,
} TorchAbi;

/* Known for Linux builds only. */
TorchAbi facts_torch_abi(const Facts *facts, const char *torch, const char *cuda,
                         const char *platform);

/* The version of `package` made for this torch: "0.24.1", or "0.28.*" for a whole series. */
const char *facts_paired_version(const Facts *facts, const char *package, const char *torch);
/* Whether that pairing takes this version of the package. Its local part is ignored. */
bool facts_is_paired(const Facts *facts, const char *package, const char *version,
                     const char *torch);
/* Whether some pairing, for any torch, takes this version of the package. */
bool facts_version_has_pairing(const Facts *facts, const char *package, const char *version);
/* The packages that have pairings, sorted. */
Strings facts_paired_packages(const Facts *facts, Arena *arena);
