#include "net/transfer.h"

#include "base/text.h"
#include "net/address.h"

enum {
    LONGEST_VALIDATOR = 500,
    SLOWEST_BYTES_PER_SECOND = 100,
    TIMEOUTS_PER_TRANSFER = 20, /* ends a reply that trickles for ever */
    MOST_HEADER_BYTES = 1 << 20,
};

static size_t on_body(char *bytes, size_t size, size_t count, void *context) {
    Transfer *transfer = context;
    size_t len = size * count;
    /* Counted after decompression, so that a small reply cannot unpack into a huge one. */
    if (len > transfer->max_bytes - transfer->body.len) {
        transfer->too_large = true;
        return 0;
    }
    buf_add(&transfer->body, bytes, len);
    return len;
}

/* Whether a text can be stored, and sent in a header as it is. */
static bool is_plain(const char *text) {
    for (const char *at = text; *at; at++)
        if (*at < ' ' || *at > '~')
            return false;
    return *text && strlen(text) <= LONGEST_VALIDATOR;
}

static void keep_header(Transfer *transfer, const char *name, const char *value) {
    if (text_equal_nocase(name, "etag") && is_plain(value))
        transfer->validators.etag = value;
    else if (text_equal_nocase(name, "last-modified") && is_plain(value))
        transfer->validators.modified = value;
    else if (text_equal_nocase(name, "location"))
        transfer->location = value;
    else if (text_equal_nocase(name, "retry-after"))
        transfer->retry_after = value;
    else if (text_equal_nocase(name, "link") && !transfer->next_page)
        transfer->next_page = address_next_page(&transfer->arena, value);
}

static size_t on_header(char *bytes, size_t size, size_t count, void *context) {
    Transfer *transfer = context;
    size_t len = size * count;
    transfer->header_bytes += len;
    if (transfer->header_bytes > MOST_HEADER_BYTES)
        return 0;
    char *line = arena_strndup(&transfer->arena, bytes, len);
    char *colon = strchr(line, ':');
    if (colon) {
        *colon = '\0';
        keep_header(transfer, line, text_trim(colon + 1));
    }
    return len;
}

static void add_header(Transfer *transfer, const char *name, const char *value) {
    if (!value || !is_plain(value))
        return;
    const char *line = arena_printf(&transfer->arena, "%s: %s", name, value);
    struct curl_slist *longer = curl_slist_append(transfer->headers, line);
    transfer->headers = longer ? longer : transfer->headers;
}

static bool is_trusted(Transfer *transfer, const HttpOptions *options, const char *url) {
    return options->token && options->token_origin &&
           text_equal(address_origin(&transfer->arena, url), options->token_origin);
}

static void add_headers(Transfer *transfer, const HttpOptions *options, const HttpRequest *request,
                        const char *url) {
    add_header(transfer, "Accept", request->accept);
    if (request->validators.etag)
        add_header(transfer, "If-None-Match", request->validators.etag);
    else
        add_header(transfer, "If-Modified-Since", request->validators.modified);
    /* Another host cannot redirect the token's rights to an address of its choosing, either. */
    if (is_trusted(transfer, options, url) && is_trusted(transfer, options, request->url))
        add_header(transfer, "Authorization",
                   arena_printf(&transfer->arena, "Bearer %s", options->token));
}

static bool allow_web_only(CURL *handle) {
#if LIBCURL_VERSION_NUM >= 0x075500
    return curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https") == CURLE_OK;
#else
    return curl_easy_setopt(handle, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS)) ==
           CURLE_OK;
#endif
}

bool transfer_open(Transfer *transfer, const HttpOptions *options, const HttpRequest *request,
                   const char *url) {
    transfer_free(transfer);
    transfer->max_bytes = options->max_bytes;
    add_headers(transfer, options, request, url);
    CURL *handle = transfer->handle = curl_easy_init();
    if (!handle)
        return false;
    long timeout = (long)options->timeout_seconds;
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "compatdash/" COMPATDASH_VERSION);
    curl_easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "gzip");
    curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, timeout);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, timeout);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, (long)SLOWEST_BYTES_PER_SECOND);
    curl_easy_setopt(handle, CURLOPT_TIMEOUT, timeout * TIMEOUTS_PER_TRANSFER);
    curl_easy_setopt(handle, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)options->max_bytes);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(handle, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(handle, CURLOPT_HEADERDATA, transfer);
    curl_easy_setopt(handle, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    if (allow_web_only(handle) && curl_easy_setopt(handle, CURLOPT_URL, url) == CURLE_OK)
        return true;
    transfer_close(transfer);
    return false;
}

void transfer_close(Transfer *transfer) {
    curl_easy_cleanup(transfer->handle);
    curl_slist_free_all(transfer->headers);
    transfer->handle = NULL;
    transfer->headers = NULL;
}

void transfer_free(Transfer *transfer) {
    transfer_close(transfer);
    arena_free(&transfer->arena);
    buf_free(&transfer->body);
    *transfer = (Transfer){0};
}
