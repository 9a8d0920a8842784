#include "version/wheel_target.h"

#include "base/text.h"

enum {
    MOST_NUMBERS = 3
};

typedef struct {
    Arena *arena;
    const char *at;
    WheelTarget target;
    bool skipped;       /* something was not understood */
    bool channel_clash; /* two channels were named */
} Scan;

typedef struct {
    const char *digits;
    int len;
} Number;

static bool is_separator(char c) {
    return c == '.' || c == '-' || c == '_' || c == '+';
}

static bool take_word(Scan *scan, const char *word) {
    if (!text_starts(scan->at, word))
        return false;
    scan->at += strlen(word);
    return true;
}

/* A word that is followed by a number, perhaps after a separator. */
static bool take_numbered_word(Scan *scan, const char *word) {
    if (!text_starts(scan->at, word))
        return false;
    const char *after = scan->at + strlen(word);
    after += is_separator(*after);
    if (!is_digit(*after))
        return false;
    scan->at = after;
    return true;
}

static Number take_digits(Scan *scan) {
    Number number = {scan->at, (int)MIN(strspn(scan->at, "0123456789"), (size_t)INT16_MAX)};
    scan->at += number.len;
    return number;
}

/* Whether ".7" follows, and not the start of a date or of a commit such as ".7a9db90". */
static bool version_goes_on(const char *at) {
    if (*at != '.')
        return false;
    size_t digits = strspn(at + 1, "0123456789");
    return digits >= 1 && digits <= 2 && strspn(at + 1, "0123456789abcdef") < 7;
}

static size_t take_numbers(Scan *scan, Number numbers[MOST_NUMBERS]) {
    size_t count = 0;
    numbers[count++] = take_digits(scan);
    while (count < MOST_NUMBERS && numbers[0].len <= 2 && version_goes_on(scan->at)) {
        scan->at++;
        numbers[count++] = take_digits(scan);
    }
    return count;
}

static const char *dotted(Scan *scan, const Number *numbers, size_t count) {
    const char *end = numbers[count - 1].digits + numbers[count - 1].len;
    return arena_strndup(scan->arena, numbers[0].digits, (size_t)(end - numbers[0].digits));
}

static void set_channel(Scan *scan, const char *channel) {
    scan->channel_clash |= scan->target.channel && !text_equal(scan->target.channel, channel);
    scan->target.channel = channel;
}

/* In cu92 and cu130 the last digit is the minor version. CUDA 1.2 never had a wheel, so cu12
 * is a major version alone. */
static void take_cuda(Scan *scan) {
    Number numbers[MOST_NUMBERS];
    size_t count = take_numbers(scan, numbers);
    const char *first = numbers[0].digits;
    int len = numbers[0].len;
    bool joined = len == 3 || (len == 2 && first[0] >= '7');
    if (first[0] != '0' && joined)
        set_channel(scan, arena_printf(scan->arena, "cu%.*s", len, first));
    else if (first[0] != '0' && count > 1 && numbers[1].len == 1)
        set_channel(scan, arena_printf(scan->arena, "cu%.*s%c", len, first, *numbers[1].digits));
    else if (count == 1 && len == 2)
        scan->target.cuda_major = (unsigned)(10 * (first[0] - '0') + first[1] - '0');
    else
        scan->skipped = true;
}

static void take_rocm(Scan *scan) {
    Number numbers[MOST_NUMBERS];
    size_t count = take_numbers(scan, numbers);
    if (count > 1)
        set_channel(scan, arena_printf(scan->arena, "rocm%s", dotted(scan, numbers, count)));
    else
        scan->skipped = true;
}

/* torch271 is 2.7.1 and torch2100 is 2.10.0, but torch210 may be 2.1.0 or 2.10. The `pt` of
 * PyG's wheels never has a patch number. */
static const char *undotted_torch(Arena *arena, Number number, bool has_patch) {
    const char *d = number.digits;
    if (number.len == 2 || (number.len == 3 && !has_patch))
        return arena_printf(arena, "%c.%.*s", d[0], number.len - 1, d + 1);
    if (has_patch && ((number.len == 3 && d[1] != '1') || (number.len == 4 && d[1] != '0')))
        return arena_printf(arena, "%c.%.*s.%c", d[0], number.len - 2, d + 1, d[number.len - 1]);
    return NULL;
}

/* A wheel built against torch 2.6.0a0 or a nightly is not known to load in the release. */
static bool take_prerelease(Scan *scan) {
    Scan ahead = *scan;
    ahead.at += *ahead.at == '.';
    bool joined = ahead.at == scan->at;
    if (!take_word(&ahead, "dev") && !take_numbered_word(&ahead, "rc") &&
        !(joined && (take_numbered_word(&ahead, "a") || take_numbered_word(&ahead, "b"))))
        return false;
    take_digits(&ahead);
    scan->at = ahead.at;
    return true;
}

static void take_torch(Scan *scan, bool has_patch) {
    Number numbers[MOST_NUMBERS];
    size_t count = take_numbers(scan, numbers);
    const char *text = count > 1 ? dotted(scan, numbers, count)
                                 : undotted_torch(scan->arena, numbers[0], has_patch);
    WheelTarget *target = &scan->target;
    Pep440 version;
    if (take_prerelease(scan) || !text || !pep440_parse(scan->arena, text, &version) ||
        (target->torch && !text_equal(target->torch, version.text)))
        target->torch_unclear = true;
    else
        target->torch = version.text;
}

static void take_abi(Scan *scan) {
    scan->at += is_separator(*scan->at);
    bool old = take_word(scan, "false") || take_word(scan, "0");
    if (!old && !take_word(scan, "true"))
        take_word(scan, "1");
    scan->target.abi = old ? TARGET_ABI_OLD : TARGET_ABI_CXX11;
}

static void skip_unknown(Scan *scan) {
    scan->skipped = true;
    if (!is_alpha(*scan->at++))
        return;
    while (is_alpha(*scan->at))
        scan->at++;
}

static void take_next(Scan *scan) {
    if (is_separator(*scan->at))
        scan->at++;
    else if (take_numbered_word(scan, "cuda") || take_numbered_word(scan, "cu"))
        take_cuda(scan);
    else if (take_numbered_word(scan, "rocm"))
        take_rocm(scan);
    else if (take_numbered_word(scan, "torch") || take_numbered_word(scan, "pytorch"))
        take_torch(scan, true);
    else if (take_numbered_word(scan, "pt"))
        take_torch(scan, false);
    else if (take_word(scan, "cpu"))
        set_channel(scan, "cpu");
    else if (take_word(scan, "xpu"))
        set_channel(scan, "xpu");
    else if (take_word(scan, "andhigher"))
        scan->target.and_higher = true;
    else if (take_word(scan, "cxx11abi") || take_word(scan, "cxx11.abi"))
        take_abi(scan);
    else
        skip_unknown(scan);
}

static Scan scan_label(Arena *arena, const char *label) {
    Scan scan = {.arena = arena, .at = text_lower(arena, label)};
    while (*scan.at)
        take_next(&scan);
    WheelTarget *target = &scan.target;
    if (target->channel)
        target->cuda_major = 0;
    if (scan.channel_clash)
        target->channel = NULL;
    if (target->torch_unclear)
        target->torch = NULL;
    target->and_higher &= target->torch != NULL;
    return scan;
}

WheelTarget wheel_target_parse(Arena *arena, const char *label) {
    return label ? scan_label(arena, label).target : (WheelTarget){0};
}

WheelTarget wheel_target_of_folder(Arena *arena, const char *folder) {
    Scan scan = scan_label(arena, folder);
    return scan.skipped ? (WheelTarget){0} : scan.target;
}

void wheel_target_complete(WheelTarget *target, const WheelTarget *more) {
    if (!target->channel && !target->cuda_major) {
        target->channel = more->channel;
        target->cuda_major = more->cuda_major;
    }
    if (!target->torch) {
        target->torch = more->torch;
        target->and_higher = more->and_higher;
        target->torch_unclear = !more->torch && (target->torch_unclear || more->torch_unclear);
    }
    if (target->abi == TARGET_ABI_UNSTATED)
        target->abi = more->abi;
}
