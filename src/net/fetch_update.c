#include "net/fetch_update.h"

#include <inttypes.h>

#include "base/file.h"
#include "base/text.h"

const SourceFormat *source_format(const Source *source) {
    static const SourceFormat *const formats[SOURCE_KINDS] = {&torch_format, &wheels_format,
                                                              &crate_format};
    return formats[source->kind];
}

static const char *first_message(Arena *arena, const Diag *diag, DiagLevel lowest) {
    for (size_t i = 0; i < diag->messages.len; i++) {
        const Message *message = &diag->messages.items[i];
        if (message->level < lowest)
            continue;
        if (!message->place.line)
            return arena_strdup(arena, message->text);
        return arena_printf(arena, "line %zu: %s", message->place.line, message->text);
    }
    return NULL;
}

/* The history could not be read back with such a text in it. */
static bool has_overlong_entry(const Inventory *entries, size_t from) {
    for (size_t i = from; i < entries->len; i++)
        if (strlen(entries->items[i].version) > LIMIT_CHANGE_TEXT ||
            strlen(entries->items[i].item) > LIMIT_CHANGE_TEXT)
            return true;
    return false;
}

const char *source_parse(Source *source, Buf *bytes, const char *address, Snapshot *snapshot) {
    Diag diag = DIAG_INIT;
    Arena scratch = {0};
    size_t known = snapshot->entries.len;
    Input input = input_open(source->name, bytes, &source->arena, &scratch, &diag);
    if (input.text[strspn(input.text, " \t\n")] == '\0')
        input_report(&input, DIAG_ERROR, 0, 0, "it is empty");
    else
        source_format(source)->read(&input, source->name, address, snapshot);
    if (has_overlong_entry(&snapshot->entries, known))
        input_report(&input, DIAG_ERROR, 0, 0, "a version or name is longer than %d bytes",
                     LIMIT_CHANGE_TEXT);
    const char *error = first_message(&source->arena, &diag, DIAG_ERROR);
    snapshot->warning = first_message(&source->arena, &diag, DIAG_WARNING);
    snapshot->warning_count = diag.counts[DIAG_WARNING];
    arena_free(&scratch);
    diag_free(&diag);
    return error;
}

/* Leaves `bytes` as they are, and the entries settled. */
static const char *parse_file(Source *source, const Buf *bytes, Snapshot *snapshot) {
    Buf copy = {0};
    buf_add(&copy, bytes->data, bytes->len);
    const char *error = source_parse(source, &copy, NULL, snapshot);
    buf_free(&copy);
    if (error)
        *snapshot = (Snapshot){0};
    inventory_settle(&snapshot->entries);
    return error;
}

const char *source_digest(Source *source, const Buf *contents) {
    const char *address = source->addresses.items[0];
    /* The version counts too: a later program may make more of the same reply. */
    const char *context = arena_printf(&source->arena, COMPATDASH_VERSION " %s", address);
    uint64_t digest = hash_bytes(context, strlen(context)) ^
                      hash_bytes(contents->len ? contents->data : "", contents->len);
    return arena_printf(&source->run->arena, "%016" PRIx64, digest);
}

static Place file_place(Source *source) {
    return (Place){.file = path_join(&source->arena, source->run->options->data, source->file)};
}

bool source_read_stored(Source *source, Buf *bytes, Snapshot *stored) {
    *stored = (Snapshot){0};
    return store_read(&source->run->store, source->file, bytes) == 0 &&
           !parse_file(source, bytes, stored);
}

static const char *copy_text(Arena *arena, const char *text) {
    return text ? arena_strdup(arena, text) : NULL;
}

/* The first fetch of a source is a baseline, not news. */
static void record_changes(Source *source, const Inventory *before, const Inventory *after) {
    FetchRun *run = source->run;
    if (source->state.confirmed == TIME_UNKNOWN || before->len == 0)
        return;
    inventory_compare(&run->arena, source->kind, before, after, &source->changes);
    for (size_t i = 0; i < source->changes.len; i++)
        source->changes.items[i].seen = run->options->now;
}

static void remember(Source *source, const GuardVerdict *verdict, Validators validators,
                     const Buf *contents) {
    Arena *arena = &source->run->arena;
    SourceState *state = &source->state;
    state->losses = (Losses){0};
    for (size_t i = 0; i < verdict->pending.len; i++) {
        const Loss *loss = &verdict->pending.items[i];
        VEC_PUSH(arena, &state->losses, (Loss){arena_strdup(arena, loss->entry), loss->missed});
    }
    /* While entries are held, the file is not the reply, and only a full reply can confirm. */
    if (verdict->held.len)
        validators = (Validators){0};
    state->validators.etag = copy_text(arena, validators.etag);
    state->validators.modified = validators.etag ? NULL : copy_text(arena, validators.modified);
    state->digest = validators.etag || validators.modified ? source_digest(source, contents) : NULL;
}

static const char *describe_loss(Source *source, const GuardVerdict *verdict, size_t stored) {
    Arena *arena = &source->arena;
    return arena_printf(arena, "the reply lacks %s of the %s stored, such as %s",
                        text_grouped(arena, verdict->missing),
                        text_count(arena, stored, change_noun(source->kind)), verdict->example);
}

/* When a large loss that has lasted until now is believed; TIME_MAX for never. */
static Time acceptance_time(const Source *source) {
    const FetchOptions *options = source->run->options;
    Time since = source->refused != TIME_UNKNOWN ? source->refused : options->now;
    Time days = (Time)options->accept_after_days;
    return days ? MIN((since / SECONDS_PER_DAY + days) * SECONDS_PER_DAY, TIME_MAX) : TIME_MAX;
}

/* Returns NULL, or why the reply is refused. */
static const char *judge(Source *source, const Snapshot *stored, GuardVerdict *verdict) {
    const FetchOptions *options = source->run->options;
    Arena *arena = &source->arena;
    GuardCase asked = {.stored = &stored->entries,
                       .reply = &source->reply.entries,
                       .pending = source->state.losses,
                       .now = options->now,
                       .accept_removals = options->accept_removals};
    *verdict = guard_judge(arena, &asked);
    if (!verdict->refused)
        return NULL;
    const char *loss = describe_loss(source, verdict, stored->entries.len);
    Time due = acceptance_time(source);
    if (options->now < due) {
        source->state.refused = source->refused != TIME_UNKNOWN ? source->refused : options->now;
        return arena_printf(arena, "%s; if they are really gone, fetch with --accept-removals%s%s",
                            loss, due < TIME_MAX ? " or wait until " : "",
                            due < TIME_MAX ? time_day_text(arena, due) : "");
    }
    diag_add(source->run->diag, DIAG_WARNING, file_place(source),
             "%s; believed, since a loss has lasted from %s", loss,
             time_day_text(arena, source->refused));
    asked.accept_removals = true;
    *verdict = guard_judge(arena, &asked);
    return NULL;
}

static const char *apply(Source *source, Validators validators, const Buf *old, Snapshot *stored,
                         Buf *new) {
    FetchRun *run = source->run;
    Arena *arena = &source->arena;
    const SourceFormat *format = source_format(source);
    inventory_settle(&source->reply.entries);
    if (format->reconcile)
        format->reconcile(arena, &stored->entries, &source->reply.entries);
    GuardVerdict verdict;
    const char *refusal = judge(source, stored, &verdict);
    if (refusal)
        return refusal;

    /* The history tells what a build will read, so the new file is read back. */
    Snapshot result = {0};
    format->write(new, arena, source->name, &source->reply, stored, &verdict.held);
    const char *error = parse_file(source, new, &result);
    if (error)
        return arena_printf(arena, "the reply cannot be stored: %s", error);
    if (verdict.missing)
        diag_add(run->diag, DIAG_WARNING, file_place(source),
                 "%s; kept until a fetch on a later day confirms the loss",
                 describe_loss(source, &verdict, stored->entries.len));
    record_changes(source, &stored->entries, &result.entries);
    remember(source, &verdict, validators, new);
    if (old->len != new->len || memcmp(old->data, new->data, new->len) != 0) {
        store_put(&run->store, source->file, new);
        source->outcome = OUTCOME_CHANGED;
    }
    source->reply = result;
    return NULL;
}

const char *source_update(Source *source, Validators validators) {
    Buf old = {0};
    Buf new = {0};
    Snapshot stored = {0};
    bool damaged = !source_read_stored(source, &old, &stored) && old.len > 0;
    const char *refusal = apply(source, validators, &old, &stored, &new);
    if (damaged && !refusal)
        diag_add(source->run->diag, DIAG_WARNING, file_place(source),
                 "it could not be read, so the reply replaces it as a new baseline");
    buf_free(&old);
    buf_free(&new);
    return refusal;
}

void source_remove(Source *source) {
    Buf old = {0};
    Snapshot stored = {0};
    if (source_read_stored(source, &old, &stored))
        record_changes(source, &stored.entries, &(Inventory){0});
    buf_free(&old);
    store_put(&source->run->store, source->file, &(Buf){0});
}
