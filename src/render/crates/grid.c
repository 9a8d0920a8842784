#include "render/crates/grid.h"

#include "base/escape.h"
#include "base/text.h"

enum {
    MOST_COLUMNS = 200,
    COLUMN_MARKUP = 50,
    ROW_MARKUP = 80,
    LINK_MARKUP = 60 + 3 * CRATE_NAME_BYTES / 4,
    CELL_MARKUP = 36,
};

/* The columns and rows of one table. */
typedef struct {
    size_t left;
    size_t right;
    size_t top;
    size_t bottom;
} Window;

void row_set(Row *row, Arena *arena, size_t column, const char *text) {
    if (row->cells.len && row->cells.items[row->cells.len - 1].start == column)
        row->cells.len--;
    const char *last = row->cells.len ? row->cells.items[row->cells.len - 1].text : NULL;
    if (!text_equal(last, text))
        VEC_PUSH(arena, &row->cells, (Cell){column, text});
}

/* Walks the cells of a row that lie in a window, the blank before the first included. */
typedef struct {
    const Row *row;
    size_t next;
    size_t column;
    size_t right;
} Walk;

static Walk walk_start(const Row *row, Window window) {
    size_t low = 0;
    for (size_t high = row->cells.len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (row->cells.items[middle].start <= window.left)
            low = middle + 1;
        else
            high = middle;
    }
    return (Walk){row, low, window.left, window.right};
}

/* Returns the cell's width in columns, or 0 after the last. */
static size_t walk_next(Walk *walk, const char **text) {
    if (walk->column == walk->right)
        return 0;
    const Cell *cells = walk->row->cells.items;
    *text = walk->next ? cells[walk->next - 1].text : NULL;
    size_t start = walk->column;
    walk->column = walk->right;
    if (walk->next < walk->row->cells.len && cells[walk->next].start < walk->right)
        walk->column = cells[walk->next++].start;
    return walk->column - start;
}

/* 0 for a row that is blank throughout the window, which is left out. */
static size_t row_weight(const Row *row, Window window) {
    size_t weight = 0;
    bool filled = false;
    const char *text = NULL;
    for (Walk walk = walk_start(row, window); walk_next(&walk, &text);) {
        weight += CELL_MARKUP + html_length(text);
        filled |= text != NULL;
    }
    weight += ROW_MARKUP + html_length(row->name) + html_length(row->note);
    return filled ? weight + (row->crate ? LINK_MARKUP + 3 * strlen(row->crate->slug) : 0) : 0;
}

static size_t head_weight(const Grid *grid, Window window) {
    size_t weight = 0;
    for (size_t i = window.left; i < window.right; i++)
        weight += COLUMN_MARKUP + strlen(grid->columns.items[i].highest->version) +
                  strlen(grid->columns.items[i].lowest->version);
    return weight;
}

/* The rows from `top` on that fit, over the columns from `left` on. */
static Window fit(const Grid *grid, size_t left, size_t top, size_t room) {
    Window window = {left, MIN(grid->columns.len, left + MOST_COLUMNS), top, top};
    size_t weight = head_weight(grid, window);
    while (window.bottom < grid->rows.len) {
        weight += row_weight(&grid->rows.items[window.bottom], window);
        if (weight > room)
            break;
        window.bottom++;
    }
    return window;
}

static void add_row(Arena *arena, const Row *row, Window window, View *view) {
    Walk walk = walk_start(row, window);
    const char *text = NULL;
    size_t span = walk_next(&walk, &text);
    if (!text && walk.column == window.right)
        return;
    View *own = view_row(view, "ROWS");
    view_text(own, "ROW", row->name);
    view_text(own, "NOTE", row->note);
    view_text(own, "HREF", row->crate ? crate_href(arena, row->crate) : NULL);
    for (; span; span = walk_next(&walk, &text)) {
        View *cell = view_row(own, "CELLS");
        view_text(cell, "SPAN", span > 1 ? number_text(arena, span) : NULL);
        view_text(cell, "CELL", text);
    }
}

static void add_table(Arena *arena, const Grid *grid, Window window, View *view) {
    view_text(view, "CORNER", grid->corner);
    view_text(view, "BLANK", grid->blank);
    view_flag(view, "ANY", window.bottom > window.top);
    for (size_t i = window.left; window.bottom > window.top && i < window.right; i++) {
        Column column = grid->columns.items[i];
        View *own = view_row(view, "COLUMNS");
        view_text(own, "HIGHEST",
                  grid->marks_yanked ? marked_version(arena, column.highest)
                                     : column.highest->version);
        view_text(own, "LOWEST", column.lowest != column.highest ? column.lowest->version : NULL);
    }
    for (size_t i = window.top; i < window.bottom; i++)
        add_row(arena, &grid->rows.items[i], window, view);
}

void grid_write_pages(const CrateContext *context, const Grid *grid, SubPage page) {
    VEC(Window) windows = {0};
    for (size_t left = 0; left < grid->columns.len; left += MOST_COLUMNS) {
        for (size_t top = 0; top < grid->rows.len;) {
            Window window = fit(grid, left, top, ROOM_OWN_PAGE);
            /* The limits on texts keep any one row well below 1 MB. */
            top = window.bottom = MAX(window.bottom, top + 1);
            VEC_PUSH(context->arena, &windows, window);
        }
    }
    page.count = windows.len;
    for (page.number = 0; page.number < page.count; page.number++) {
        View *view = view_new(context->arena);
        add_table(context->arena, grid, windows.items[page.number], view);
        sub_page_render(context, page, view);
    }
}

void grid_show(const CrateContext *context, const Grid *grid, Overflow overflow, View *view) {
    Window window = fit(grid, 0, 0, overflow.room);
    add_table(context->arena, grid, window, view);
    bool whole = window.right == grid->columns.len && window.bottom == grid->rows.len;
    view_text(view, "WHOLE_HREF", whole ? NULL : sub_page_href(context, overflow.folder, 0));
    if (!whole)
        grid_write_pages(context, grid,
                         (SubPage){.folder = overflow.folder,
                                   .heading = overflow.heading,
                                   .template = "crates/grid.html"});
}
