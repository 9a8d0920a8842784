#include "model/picker/explain.h"

#include "base/buf.h"
#include "base/text.h"

/* The names of those parts, as a list after `lead`; "" for none. */
static const char *named(const Trial *trial, const char *lead, PartSet parts) {
    Arena *arena = trial->arena;
    Strings names = {0};
    for (unsigned part = 0; part < PART_COUNT; part++)
        if ((parts & PART_BIT(part)) && trial->question->parts[part])
            VEC_PUSH(arena, &names, part_name(arena, part, trial->question->parts[part]));
    if (!names.len)
        return "";
    return arena_printf(arena, "%s%s", lead, text_list(arena, names.items, names.len, "and"));
}

static const char *package_clash(const Trial *trial, PartSet clash) {
    PartSet packages = clash & ADDON_PARTS;
    bool several = packages & (packages - 1);
    return arena_printf(trial->arena, "%s %s%s wheel%s%s.", named(trial, "", packages),
                        several ? "have no matching" : "has no",
                        named(trial, " ", clash & PART_BIT(AXIS_PLATFORM)),
                        named(trial, " for ", clash & AXIS_PARTS & ~PART_BIT(AXIS_PLATFORM)),
                        named(trial, " that runs on ", clash & MACHINE_PARTS));
}

const char *explain_clash(const Trial *trial, PartSet clash) {
    if (clash & ADDON_PARTS)
        return package_clash(trial, clash);
    const PartSet torch = PART_BIT(AXIS_TORCH);
    const PartSet channel = PART_BIT(AXIS_CHANNEL);
    /* What is missing is a platform's wheel, or failing that a channel's. */
    PartSet kind = clash & PART_BIT(AXIS_PLATFORM) ? PART_BIT(AXIS_PLATFORM) : clash & channel;
    const char *subject = clash & torch     ? named(trial, "", torch)
                          : clash & channel ? "torch"
                                            : "In this data, torch";
    return arena_printf(trial->arena, "%s%s has no%s wheel%s%s.", subject,
                        named(trial, " with ", clash & channel & ~kind), named(trial, " ", kind),
                        named(trial, " for ", clash & PART_BIT(AXIS_PYTHON)),
                        named(trial, " that runs on ", clash & MACHINE_PARTS));
}

const char *explain_silence(const Trial *trial, PartSet parts) {
    return arena_printf(trial->arena,
                        "This data does not cover%s, so such a wheel may still exist.",
                        parts ? named(trial, " ", parts) : " the question");
}

const char *explain_unverified(const Trial *trial, const Verdict *best) {
    return arena_printf(trial->arena, "No build%s is known to work with%s, %s.",
                        named(trial, " for ", AXIS_PARTS),
                        named(trial, " ", best->doubted | MACHINE_PARTS),
                        best->gpu == GPU_DOUBTFUL ? "and none is likely to" : "but some may");
}

/* Whether the trouble is a missing torch wheel, and each change simply leads to one. */
static bool is_plain(PartSet clash, Changes changes) {
    PartSet involved = clash;
    for (size_t i = 0; i < changes.len; i++) {
        const Verdict *verdict = &changes.items[i].verdict;
        if (verdict->doubted || (verdict->failed & (verdict->failed - 1)))
            return false;
        involved |= verdict->failed;
    }
    return clash && !(involved & ~AXIS_PARTS);
}

const char *explain_changes(Arena *arena, PartSet clash, Changes changes) {
    if (!changes.len)
        return "";
    Buf text = {0};
    if (is_plain(clash, changes)) {
        buf_printf(&text, " %s has one", changes.items[0].text);
        for (size_t i = 1; i < changes.len; i++)
            buf_printf(&text, "%s %s",
                       i > 1              ? " and"
                       : changes.len == 2 ? ", and so has"
                                          : ", and so have",
                       changes.items[i].text);
    } else {
        for (size_t i = 0; i < changes.len; i++)
            buf_printf(&text, "%s %s", i ? "; or" : " Try", changes.items[i].text);
    }
    buf_putc(&text, '.');
    return buf_finish(&text, arena);
}
