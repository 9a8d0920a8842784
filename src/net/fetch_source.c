#include "net/fetch_source.h"

#include <errno.h>

#include "base/escape.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "net/address.h"
#include "net/fetch_update.h"

enum {
    MOST_PAGES = 300, /* for all of a source's addresses */
    LONGEST_PROBLEM = 600,
};

const char *source_file(Arena *arena, SourceKind kind, const char *name) {
    if (kind == SOURCE_TORCH)
        return STORE_MATRIX;
    return arena_printf(arena, kind == SOURCE_WHEELS ? STORE_WHEELS "/%s.json" : STORE_CRATES "/%s",
                        name);
}

/* What a user of the crate would compile: not its dev-dependencies, nor another registry's. */
static void list_dependencies(Source *source) {
    Arena *arena = &source->run->arena;
    Snapshot current = source->reply;
    if (!current.crate || source->outcome == OUTCOME_FAILED) {
        Buf bytes = {0};
        source_read_stored(source, &bytes, &current);
        buf_free(&bytes);
    }
    const Release *latest = current.crate ? current.crate->latest : NULL;
    for (size_t i = 0; latest && i < latest->dep_count; i++) {
        const Dependency *dependency = latest->deps[i];
        if (dependency->kind != DEP_DEV && !dependency->registry)
            VEC_PUSH(arena, &source->dependencies,
                     arena_strdup(arena, dependency_package(dependency)));
    }
}

static void finish(Source *source) {
    FetchRun *run = source->run;
    if (source->outcome != OUTCOME_FAILED) {
        source->state.confirmed = run->options->now;
        source->state.problem = NULL;
    }
    if (source->list_dependencies && source->outcome != OUTCOME_ABSENT)
        list_dependencies(source);
    source->reply = (Snapshot){0};
    arena_free(&source->arena);
    run->finished++;
    if (run->options->progress)
        fprintf(run->options->progress, "\rFetching: %zu of %zu sources", run->finished,
                run->started);
}

/* A cause may quote a reply, and is shown on the site: it is made short, printable and free of
 * the token. */
static const char *presentable(Source *source, const char *cause) {
    const char *token = source->run->options->http.token;
    char *text = arena_strdup(&source->arena, cause);
    for (char *at = text; token && (at = strstr(at, token)); at += strlen(token))
        memset(at, '*', strlen(token));
    Buf visible = {0};
    escape_terminal(&visible, text);
    if (visible.len > LONGEST_PROBLEM) {
        visible.len = LONGEST_PROBLEM;
        while ((visible.data[visible.len] & 0xC0) == 0x80)
            visible.len--;
        buf_puts(&visible, "[...]");
    }
    return buf_finish(&visible, &source->run->arena);
}

static void report(Source *source, DiagLevel level, const char *text) {
    Place place = {.file = path_join(&source->arena, source->run->options->data, source->file)};
    diag_add(source->run->diag, level, place, "%s", text);
}

static const char *shown_address(Source *source) {
    return address_public(&source->arena, source->addresses.items[source->address_at]);
}

static void fail(Source *source, const char *cause) {
    source->state.problem = presentable(source, cause);
    source->outcome = OUTCOME_FAILED;
    report(source, DIAG_FAILURE,
           arena_printf(&source->arena, "not refreshed from %s: %s", shown_address(source),
                        source->state.problem));
    finish(source);
}

static void on_missing_crate(Source *source, const char *problem) {
    Arena *arena = &source->arena;
    if (source->has_file && source->run->options->accept_removals) {
        source_remove(source);
        report(source, DIAG_WARNING,
               source->is_dependency
                   ? "removed, since the index no longer has it"
                   : "removed, since the index no longer has it; take it out of site.json too");
    } else if (!source->has_file && source->is_dependency) {
        report(source, DIAG_WARNING, "another crate depends on this one, but the index lacks it");
    } else {
        fail(source,
             arena_printf(arena, "the index has no such crate (%s); %s", problem,
                          source->has_file ? "if it is really gone, fetch with --accept-removals"
                                           : "check its name in site.json, where - and _ differ"));
        return;
    }
    source->outcome = OUTCOME_ABSENT;
    finish(source);
}

static void on_reply(void *context, const HttpReply *reply);

static void request(Source *source, const char *url, Validators validators) {
    http_add(source->run->http, (HttpRequest){.url = url,
                                              .accept = source_format(source)->accept,
                                              .validators = validators,
                                              .done = on_reply,
                                              .context = source});
}

static void request_next_page(Source *source, const HttpReply *reply) {
    Arena *arena = &source->arena;
    const char *next = address_resolve(arena, reply->url, reply->next_page);
    if (!next || !text_equal(address_origin(arena, next), address_origin(arena, reply->url)))
        fail(source, "its next page is on another host");
    else if (source->pages >= MOST_PAGES || text_equal(next, reply->url))
        fail(source, "its pages do not end");
    else
        request(source, next, (Validators){0});
}

static const char *describe_emptiness(Source *source) {
    const char *text = arena_printf(&source->arena, "the reply holds no %s of %s",
                                    change_noun(source->kind), source->name);
    const char *other = source->reply.other_package;
    return other ? arena_printf(&source->arena, "%s, but some of %s", text, other) : text;
}

static void on_last_page(Source *source, const HttpReply *reply) {
    if (source->reply.entries.len == source->entries_before) {
        fail(source, describe_emptiness(source));
    } else if (source->address_at + 1 < source->addresses.len) {
        source->entries_before = source->reply.entries.len;
        request(source, source->addresses.items[++source->address_at], (Validators){0});
    } else {
        /* One page's validators say nothing of another page. */
        const char *refusal =
            source_update(source, source->pages == 1 ? reply->validators : (Validators){0});
        if (refusal)
            fail(source, refusal);
        else
            finish(source);
    }
}

/* A crate is stored as it came, so a build tells its faults. What a wheel list passes over is not
 * stored, and would go unnoticed. */
static void warn_of_passed_over(Source *source) {
    const Snapshot *reply = &source->reply;
    if (reply->warning && source->kind != SOURCE_CRATE)
        report(source, DIAG_WARNING,
               arena_printf(&source->arena, "%s for the reply from %s, starting with %s",
                            text_count(&source->arena, reply->warning_count, "warning"),
                            shown_address(source), presentable(source, reply->warning)));
}

static void on_page(Source *source, const HttpReply *reply) {
    Arena *arena = &source->arena;
    source->pages++;
    source->bytes += reply->body->len;
    /* Links are stored and published, so they must not inherit a password from the address. */
    const char *error =
        source->bytes > LIMIT_FILE_BYTES
            ? "its pages together are too large"
            : source_parse(source, reply->body, address_public(arena, reply->url), &source->reply);
    if (error) {
        fail(source, arena_printf(arena, "the reply is not usable: %s", error));
        return;
    }
    warn_of_passed_over(source);
    if (reply->next_page && source_format(source)->paged)
        request_next_page(source, reply);
    else
        on_last_page(source, reply);
}

static void on_reply(void *context, const HttpReply *reply) {
    Source *source = context;
    bool gone = reply->status == 404 || reply->status == 410 || reply->status == 451;
    if (gone && source->kind == SOURCE_CRATE)
        on_missing_crate(source, reply->problem);
    else if (reply->problem)
        fail(source, reply->problem);
    else if (reply->status == 304)
        finish(source);
    else
        on_page(source, reply);
}

static const char *describe_obstacle(Source *source, int error) {
    if (error == ENOTDIR)
        return "its folder is a link or a file, and fetch writes through no link";
    if (error == EINVAL)
        return "something that is not a file stands in its place";
    return arena_printf(&source->arena, "the stored file cannot be read: %s", strerror(error));
}

void source_start(FetchRun *run, Source *source) {
    const SourceState *known = freshness_find(run->remembered, source->kind, source->name);
    source->run = run;
    source->file = source_file(&run->arena, source->kind, source->name);
    source->state = known ? *known : (SourceState){source->kind, source->name, run->options->now};
    source->state.is_dependency = source->is_dependency;
    source->refused = source->state.refused;
    source->state.refused = TIME_UNKNOWN; /* any other outcome ends a run of refusals */
    run->started++;

    Buf stored = {0};
    int error = store_read(&run->store, source->file, &stored);
    bool current = !error && source->addresses.len == 1 &&
                   text_equal(source->state.digest, source_digest(source, &stored));
    buf_free(&stored);
    arena_free(&source->arena); /* thousands of sources may wait at once */
    source->has_file = !error;
    if (error && error != ENOENT)
        fail(source, describe_obstacle(source, error));
    else
        request(source, source->addresses.items[0],
                current ? source->state.validators : (Validators){0});
}
