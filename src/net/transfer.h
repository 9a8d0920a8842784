/* One HTTP request and its answer, as a libcurl handle. net/http.h is built on it. */
#pragma once

#include <curl/curl.h>

#include "net/http.h"

typedef struct {
    CURL *handle; /* NULL unless it is under way */
    struct curl_slist *headers;
    size_t max_bytes;
    size_t header_bytes;
    bool too_large;
    /* The answer so far. The texts are NULL for a header that was not sent. */
    Arena arena;
    Buf body;
    Validators validators;
    const char *location;
    const char *next_page; /* from a Link header */
    const char *retry_after;
} Transfer;

/* Forgets the last answer and makes a handle for `url`, which follows no redirect. The transfer
 * must not move until it is closed. False if libcurl refuses. */
MUST_USE bool transfer_open(Transfer *transfer, const HttpOptions *options,
                            const HttpRequest *request, const char *url);
/* Releases the handle and keeps the answer. */
void transfer_close(Transfer *transfer);
void transfer_free(Transfer *transfer);
