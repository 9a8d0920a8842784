#include "net/http.h"

#include <time.h>

#include "base/map.h"
#include "base/text.h"
#include "net/address.h"
#include "net/transfer.h"

enum {
    MOST_REDIRECTS = 10,
    FIRST_BACKOFF_MS = 500,
    LONGEST_WAIT_MS = 120 * 1000,
    /* After this many requests in a row have used up their retries, a host is taken to be down.
     * Without that, a thousand crates on a silent host would take hours to fail. */
    FAILURES_BEFORE_GIVING_UP = 16,
    POLL_MS = 200,
};

typedef struct {
    int64_t resume_ms; /* Retry-After holds back every request to the host */
    size_t failures;
} Host;

/* A request keeps its slot through redirects and waits, so a host in trouble gets less traffic. */
typedef struct {
    bool busy;
    HttpRequest request;
    const char *url; /* where the redirects have led */
    Host *host;
    size_t redirects;
    size_t attempts;
    int64_t start_ms; /* not before then */
    Transfer transfer;
} Slot;

struct Http {
    Arena arena;
    HttpOptions options;
    CURLM *multi;
    Slot *slots;
    VEC(HttpRequest) queue;
    size_t started; /* how many of the queue have had a slot */
    size_t finished;
    Map hosts; /* origin -> Host */
};

static int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void aim(Http *http, Slot *slot, const char *url) {
    const char *origin = address_origin(&http->arena, url);
    void **host = map_slot(&http->hosts, &http->arena, origin ? origin : "");
    if (!*host)
        *host = ARENA_NEW(&http->arena, Host);
    slot->url = url;
    slot->host = *host;
}

static void finish(Http *http, Slot *slot, long status, const char *problem) {
    Transfer *transfer = &slot->transfer;
    HttpReply reply = {.url = slot->url,
                       .status = status,
                       .problem = problem,
                       .body = &transfer->body,
                       .validators = transfer->validators,
                       .next_page = transfer->next_page};
    slot->request.done(slot->request.context, &reply);
    transfer_free(transfer);
    slot->busy = false;
    http->finished++;
}

/* Retry-After is a number of seconds or a date. 0 if it is absent or unreadable. */
static int64_t asked_wait_ms(const char *retry_after) {
    uint64_t seconds = 0;
    if (!retry_after)
        return 0;
    if (text_parse_uint(retry_after, (uint64_t)TIME_MAX, &seconds))
        return (int64_t)seconds * 1000;
    time_t until = curl_getdate(retry_after, NULL);
    return until < 0 ? 0 : MAX((int64_t)(until - time(NULL)), 0) * 1000;
}

/* For a failure that may pass. */
static void retry(Http *http, Slot *slot, long status, const char *problem) {
    Arena *arena = &slot->transfer.arena;
    int64_t asked = asked_wait_ms(slot->transfer.retry_after);
    if (asked > LONGEST_WAIT_MS) {
        problem = arena_printf(arena, "%s, and it asks for a wait of more than %d seconds", problem,
                               LONGEST_WAIT_MS / 1000);
    } else if (slot->attempts < http->options.retries) {
        int64_t backoff = MIN((int64_t)FIRST_BACKOFF_MS << slot->attempts, LONGEST_WAIT_MS);
        slot->host->resume_ms = MAX(slot->host->resume_ms, now_ms() + asked);
        slot->start_ms = now_ms() + backoff;
        slot->attempts++;
        slot->redirects = 0;
        aim(http, slot, slot->request.url);
        return;
    } else if (slot->attempts > 0) {
        problem = arena_printf(arena, "%s, after %zu attempts", problem, slot->attempts + 1);
    }
    slot->host->failures++;
    finish(http, slot, status, problem);
}

/* Redirects are followed here, not by libcurl, so that each hop is judged for the token. */
static void redirect(Http *http, Slot *slot, long status) {
    const char *target = address_resolve(&http->arena, slot->url, slot->transfer.location);
    if (!target)
        finish(http, slot, status, "it redirects to an address that is not http or https");
    else if (address_downgrades(slot->url, target))
        finish(http, slot, status, "it redirects from https to http");
    else if (++slot->redirects > MOST_REDIRECTS)
        finish(http, slot, status, "it redirects in a loop, or too many times");
    else
        aim(http, slot, target);
}

static void on_answer(Http *http, Slot *slot, long status) {
    const Transfer *transfer = &slot->transfer;
    const Validators *sent = &slot->request.validators;
    const char *problem = arena_printf(&slot->transfer.arena, "HTTP %ld", status);
    /* GitHub signals its secondary rate limit as 403 with Retry-After. */
    if (status >= 500 || status == 429 || status == 408 ||
        (status == 403 && transfer->retry_after)) {
        retry(http, slot, status, problem);
        return;
    }
    slot->host->failures = 0;
    if (status == 200 || (status == 304 && (sent->etag || sent->modified)))
        finish(http, slot, status, NULL);
    else if (status / 100 == 3 && status != 304 && transfer->location)
        redirect(http, slot, status);
    else
        finish(http, slot, status, problem);
}

static void on_error(Http *http, Slot *slot, CURLcode code) {
    Transfer *transfer = &slot->transfer;
    if (transfer->too_large || code == CURLE_FILESIZE_EXCEEDED)
        finish(http, slot, 0,
               arena_printf(&transfer->arena, "the reply is larger than %zu MiB (see --max-size)",
                            http->options.max_bytes >> 20));
    else if (code == CURLE_OPERATION_TIMEDOUT)
        retry(http, slot, 0, "the connection timed out");
    else if (code == CURLE_PARTIAL_FILE)
        retry(http, slot, 0, "the reply was cut short");
    else
        retry(http, slot, 0, curl_easy_strerror(code));
}

static void collect(Http *http) {
    int left = 0;
    for (CURLMsg *message; (message = curl_multi_info_read(http->multi, &left));) {
        if (message->msg != CURLMSG_DONE)
            continue;
        CURLcode code = message->data.result;
        Slot *slot = http->slots;
        while (slot->transfer.handle != message->easy_handle)
            slot++;
        long status = 0;
        curl_easy_getinfo(slot->transfer.handle, CURLINFO_RESPONSE_CODE, &status);
        curl_multi_remove_handle(http->multi, slot->transfer.handle);
        transfer_close(&slot->transfer);
        if (code == CURLE_OK)
            on_answer(http, slot, status);
        else
            on_error(http, slot, code);
    }
}

static void start(Http *http, Slot *slot) {
    Transfer *transfer = &slot->transfer;
    if (slot->attempts == 0 && slot->host->failures >= FAILURES_BEFORE_GIVING_UP)
        finish(http, slot, 0, "not tried, since its host keeps failing");
    else if (!transfer_open(transfer, &http->options, &slot->request, slot->url) ||
             curl_multi_add_handle(http->multi, transfer->handle) != CURLM_OK)
        finish(http, slot, 0, "libcurl cannot start the request");
}

/* Starts what may start. Returns how long nothing more can. */
static int64_t fill_slots(Http *http) {
    int64_t wait = POLL_MS;
    for (size_t i = 0; i < http->options.connections; i++) {
        Slot *slot = &http->slots[i];
        if (!slot->busy && http->started < http->queue.len) {
            *slot = (Slot){.busy = true, .request = http->queue.items[http->started++]};
            aim(http, slot, slot->request.url);
        }
        if (!slot->busy || slot->transfer.handle)
            continue;
        int64_t left = MAX(slot->start_ms, slot->host->resume_ms) - now_ms();
        if (left <= 0)
            start(http, slot);
        wait = MIN(wait, MAX(left, 0));
    }
    return wait;
}

void http_run(Http *http) {
    while (http->finished < http->queue.len) {
        int running = 0;
        curl_multi_poll(http->multi, NULL, 0, (int)fill_slots(http), NULL);
        curl_multi_perform(http->multi, &running);
        collect(http);
    }
}

void http_add(Http *http, HttpRequest request) {
    VEC_PUSH(&http->arena, &http->queue, request);
}

Http *http_new(const HttpOptions *options) {
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return NULL;
    Arena arena = {0};
    Http *http = ARENA_NEW(&arena, Http);
    http->slots = ARENA_ARRAY(&arena, Slot, options->connections);
    http->arena = arena;
    http->options = *options;
    http->multi = curl_multi_init();
    if (http->multi)
        return http;
    http_free(http);
    return NULL;
}

void http_free(Http *http) {
    curl_multi_cleanup(http->multi);
    curl_global_cleanup();
    Arena arena = http->arena;
    arena_free(&arena);
}
