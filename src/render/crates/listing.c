#include "render/crates/listing.h"

#include "base/escape.h"
#include "base/text.h"

enum {
    LONGEST_TEXT = 8192,
    ITEM_MARKUP = 40,
    GROUP_MARKUP = 100,
    LINK_MARKUP = 70,
};

/* A slug's bytes may each be percent-encoded, but real ones never are. */
static size_t link_weight(const Crate *crate) {
    size_t weight = LINK_MARKUP;
    for (const char *at = crate->slug; *at; at++)
        weight += (unsigned char)*at < 0x80 ? 1 : 3;
    return weight;
}

static void push(Listing *listing, Arena *arena, Item item, size_t text_weight) {
    size_t len = listing->items.len;
    item.weight = ITEM_MARKUP + html_length(item.name) + text_weight;
    if (len == 0 || listing->items.items[len - 1].group != item.group)
        item.weight += GROUP_MARKUP;
    if (item.flag)
        item.weight += ITEM_MARKUP + strlen(item.flag);
    if (item.crate)
        item.weight += link_weight(item.crate);
    if (item.release.release)
        item.weight += link_weight(item.release.crate) + 2 * strlen(item.release.release->version);
    listing->weight += item.weight;
    VEC_PUSH(arena, &listing->items, item);
}

void listing_add(Listing *listing, Arena *arena, Item item) {
    size_t weight = html_length(item.text);
    while (weight > LONGEST_TEXT && strnlen(item.text, LONGEST_TEXT) == LONGEST_TEXT) {
        const char *comma = memrchr(item.text, ',', LONGEST_TEXT);
        if (!comma)
            break;
        Item part = item;
        part.text = arena_strndup(arena, item.text, (size_t)(comma + 1 - item.text));
        size_t part_weight = html_length(part.text);
        push(listing, arena, part, part_weight);
        item.text = comma + 1;
        weight -= part_weight;
    }
    push(listing, arena, item, weight);
}

/* The end of the items from `start` on that fit. */
static size_t fit(const Listing *listing, size_t start, size_t room) {
    size_t end = start;
    for (; end < listing->items.len && listing->items.items[end].weight <= room; end++)
        room -= listing->items.items[end].weight;
    return end;
}

void listing_add_rows(Arena *arena, const Item *items, size_t count, View *view) {
    View *group = NULL;
    view_flag(view, "ANY", count > 0);
    for (size_t i = 0; i < count; i++) {
        const Item *item = &items[i];
        if (!group || item->group != item[-1].group) {
            group = view_row(view, "GROUPS");
            view_text(group, "LABEL", item->group->label);
            view_text(group, "STYLE", item->group->style);
        }
        View *row = view_row(group, "ITEMS");
        bool noted = item->release.release || item->flag;
        if (noted) {
            view_release(row, arena, item->release);
            view_text(row, "FLAG", item->flag);
        }
        view_flag(row, "NOTED", noted);
        view_text(row, "ITEM", item->name);
        view_text(row, "TEXT", item->text);
        view_text(row, "HREF", item->crate ? crate_href(arena, item->crate) : NULL);
    }
}

static void write_pages(const CrateContext *context, const Listing *listing, Overflow overflow) {
    SubPage page = {overflow.folder, overflow.heading, "crates/listing.html", 0, 0};
    for (size_t start = 0; start < listing->items.len; page.count++)
        start = fit(listing, start, ROOM_OWN_PAGE);
    for (size_t start = 0, end = 0; start < listing->items.len; start = end) {
        end = fit(listing, start, ROOM_OWN_PAGE);
        View *view = view_new(context->arena);
        listing_add_rows(context->arena, listing->items.items + start, end - start, view);
        sub_page_render(context, page, view);
        page.number++;
    }
}

void listing_show(const CrateContext *context, const Listing *listing, Overflow overflow,
                  View *view) {
    size_t len = listing->items.len;
    size_t shown = listing->weight <= overflow.room ? len : fit(listing, 0, overflow.room);
    listing_add_rows(context->arena, listing->items.items, shown, view);
    view_text(view, "MORE", shown < len ? text_grouped(context->arena, len - shown) : NULL);
    if (shown == len)
        return;
    view_text(view, "MORE_HREF", sub_page_href(context, overflow.folder, 0));
    write_pages(context, listing, overflow);
}
