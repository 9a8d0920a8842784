#include "model/facts/facts.h"

#include "base/text.h"
#include "model/facts/range.h"

/* A version that is parsed when a range first asks for it. */
typedef struct {
    const char *text;
    bool tried;
    bool usable;
    Pep440 parsed;
} LazyVersion;

static bool in_range(const VersionRange *range, LazyVersion *version, Arena *scratch) {
    if (!range)
        return true;
    if (!version->tried)
        version->usable = version->text && pep440_parse(scratch, version->text, &version->parsed) &&
                          !pep440_is_prerelease(&version->parsed);
    version->tried = true;
    return version->usable && pep440_satisfies(&version->parsed, &range->specifiers);
}

/* "cu12x" stands for every CUDA 12. */
static bool is_family_of(const char *family, const char *channel) {
    size_t len = strlen(family);
    return text_starts(family, "cu") && family[len - 1] == 'x' && strlen(channel) == len &&
           strncmp(family, channel, len - 1) == 0;
}

static bool in_list(const Strings *list, const char *value) {
    for (size_t i = 0; value && i < list->len; i++)
        if (text_equal(list->items[i], value) || is_family_of(list->items[i], value))
            return true;
    return !list->len;
}

const Fact *facts_find(const Facts *facts, FactTable table, Subject subject) {
    Arena scratch = {0};
    LazyVersion torch = {.text = subject.torch};
    LazyVersion release = {.text = subject.release};
    const Fact *found = NULL;
    for (size_t i = facts ? facts->tables[table].len : 0; i-- && !found;) {
        const Fact *fact = &facts->tables[table].items[i];
        if ((!fact->package || text_equal(fact->package, subject.package)) &&
            in_list(&fact->cuda, subject.cuda) && in_list(&fact->platform, subject.platform) &&
            in_list(&fact->python, subject.python) && in_range(fact->torch, &torch, &scratch) &&
            in_range(fact->release, &release, &scratch))
            found = fact;
    }
    arena_free(&scratch);
    return found && !found->withdrawn ? found : NULL;
}

/* A free-threaded Python has the dates of the ordinary one. */
Time facts_python_end_of_life(const Facts *facts, const char *python) {
    char ordinary[TEXT_INT_SIZE] = "";
    size_t len = strcspn(python, "t");
    memcpy(ordinary, python, MIN(len, sizeof ordinary - 1));
    const Fact *fact = facts_find(facts, FACT_PYTHONS, (Subject){.python = ordinary});
    return fact ? fact->end_of_life : TIME_UNKNOWN;
}

bool facts_python_has_ended(const Facts *facts, const char *python, Time today) {
    Time end = facts_python_end_of_life(facts, python);
    return end != TIME_UNKNOWN && end < (today == TIME_UNKNOWN ? facts->as_of : today);
}

TorchAbi facts_torch_abi(const Facts *facts, const char *torch, const char *cuda,
                         const char *platform) {
    const Fact *fact = facts_find(facts, FACT_CXX11_ABI,
                                  (Subject){.torch = torch, .cuda = cuda, .platform = platform});
    if (!fact)
        return TORCH_ABI_UNKNOWN;
    return fact->flag ? TORCH_ABI_CXX11 : TORCH_ABI_OLD;
}

static const Fact *pairing(const Facts *facts, const char *package, const char *torch) {
    return facts_find(facts, FACT_PAIRINGS, (Subject){.torch = torch, .package = package});
}

const char *facts_paired_version(const Facts *facts, const char *package, const char *torch) {
    const Fact *fact = pairing(facts, package, torch);
    return fact ? fact->paired->pin : NULL;
}

bool facts_is_paired(const Facts *facts, const char *package, const char *version,
                     const char *torch) {
    const Fact *fact = pairing(facts, package, torch);
    Arena scratch = {0};
    bool paired = fact && in_range(fact->paired, &(LazyVersion){.text = version}, &scratch);
    arena_free(&scratch);
    return paired;
}

bool facts_version_has_pairing(const Facts *facts, const char *package, const char *version) {
    Arena scratch = {0};
    LazyVersion lazy = {.text = version};
    bool paired = false;
    for (size_t i = 0; facts && i < facts->tables[FACT_PAIRINGS].len && !paired; i++) {
        const Fact *fact = &facts->tables[FACT_PAIRINGS].items[i];
        paired = !fact->withdrawn && text_equal(fact->package, package) &&
                 in_range(fact->paired, &lazy, &scratch);
    }
    arena_free(&scratch);
    return paired;
}

Strings facts_paired_packages(const Facts *facts, Arena *arena) {
    Strings packages = {0};
    for (size_t i = 0; facts && i < facts->tables[FACT_PAIRINGS].len; i++)
        VEC_PUSH(arena, &packages, facts->tables[FACT_PAIRINGS].items[i].package);
    strings_sort_unique(&packages);
    return packages;
}
