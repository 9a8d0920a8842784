#include "render/crates/follow.h"

#include "base/escape.h"
#include "base/text.h"
#include "render/crates/describe.h"

enum {
    FEED_ENTRIES = 30,
    ITEMS_PER_ENTRY = 40,
    BADGE_CHAR_WIDTH = 7,
    BADGE_PADDING = 12,
};

static const char *own_path(const CrateContext *context, const char *name) {
    return text_concat(context->arena, "crates/", context->crate->slug, "/", name, NULL);
}

/* Each text is stretched to a stated length, so the badge is right in any font. */
static void write_badge(const CrateContext *context, const char *name, const char *label,
                        const char *value, const char *tone) {
    int64_t label_width = (int64_t)strlen(label) * BADGE_CHAR_WIDTH;
    int64_t value_width = (int64_t)strlen(value) * BADGE_CHAR_WIDTH;
    int64_t split = label_width + BADGE_PADDING;
    View *view = view_new(context->arena);
    view_text(view, "LABEL", label);
    view_text(view, "VALUE", value);
    view_flag(view, tone, true);
    view_int(view, "LABEL_WIDTH", label_width);
    view_int(view, "VALUE_WIDTH", value_width);
    view_int(view, "SPLIT", split);
    view_int(view, "VALUE_X", split + BADGE_PADDING / 2);
    view_int(view, "WIDTH", split + value_width + BADGE_PADDING);
    render_template(context->render, own_path(context, name), "crates/badge.svg", view);
}

static void write_badges(const CrateContext *context) {
    const Release *latest = context->crate->latest;
    write_badge(context, "version.svg", "crate", marked_version(context->arena, latest),
                latest->yanked || latest->prerelease ? "CAUTION" : "KNOWN");
    write_badge(context, "rust.svg", "min Rust",
                latest->rust_version ? latest->rust_version : "unknown",
                latest->rust_version ? "KNOWN" : "UNKNOWN");
}

static void add_entry(const CrateContext *context, const Release *release, View *view) {
    Arena *arena = context->arena;
    const Changes *step = &context->steps[release - context->crate->releases];
    view_release(view, arena, (CrateRelease){context->crate, release});
    view_text(view, "PUBLISHED", time_text(arena, release->published));
    view_text(view, "PREVIOUS", step->from ? step->from->version : NULL);
    view_flag(view, "YANKED", release->yanked);
    view_flag(view, "RISKY", step->risk_count > 0);
    Listing listing = {0};
    describe_changes(context, step, &listing);
    size_t shown = MIN(listing.items.len, (size_t)ITEMS_PER_ENTRY);
    listing_add_rows(arena, listing.items.items, shown, view);
    if (shown < listing.items.len)
        view_text(view, "MORE", text_grouped(arena, listing.items.len - shown));
}

static void write_feed(const CrateContext *context) {
    Arena *arena = context->arena;
    const Crate *crate = context->crate;
    View *view = view_new(arena);
    view_text(view, "CRATE", crate->name);
    view_text(view, "SLUG", url_encode(arena, crate->slug));
    view_text(view, "UPDATED", time_text(arena, crate->updated));
    const char *base_url = context->render->site->config.base_url;
    view_text(view, "HOME", base_url ? base_url : "../../");
    ReleaseList dated = crate_by_time(arena, crate);
    for (size_t i = 0; i < MIN(dated.len, (size_t)FEED_ENTRIES); i++)
        add_entry(context, dated.items[dated.len - 1 - i], view_row(view, "ENTRIES"));
    render_template(context->render, own_path(context, "feed.xml"), "crates/feed.xml", view);
}

const char *follow_show(const CrateContext *context, View *view) {
    const char *href = crate_href(context->arena, context->crate);
    const char *base_url = context->render->site->config.base_url;
    write_badges(context);
    view_flag(view, "BADGES", true);
    view_text(view, "ADDRESS", text_concat(context->arena, base_url ? base_url : "", href, NULL));
    if (context->crate->updated == TIME_UNKNOWN)
        return NULL;
    write_feed(context);
    view_flag(view, "HAS_FEED", true);
    return text_concat(context->arena, href, "feed.xml", NULL);
}
