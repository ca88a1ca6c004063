#include "sim/ui/layout.h"

#include <algorithm>
#include <span>

#include "sim/ui/typing.h"

namespace bestiary::sim {
namespace {

// Returns the smallest box around both. A box without a width counts as nothing.
Rect around(Rect a, Rect b) {
    if (a.width == 0) return b;
    const int left = std::min(a.x, b.x), top = std::min(a.y, b.y);
    return {left, top, std::max(a.x + a.width, b.x + b.width) - left, std::max(a.y + a.height, b.y + b.height) - top};
}

void add(const Simulation& sim, const Element& element, int choice, LanguageId language, Layout& layout) {
    const Size inner = parts_of(sim, element, game_slot, language).size();
    Placed placed{
        .element = &element, .inner = {0, 0, inner.width, inner.height}, .choice = choice, .beside = element.beside};
    if (placed.is_target()) placed.panel = &sim.game->interface.style.plate;
    if (element.panel) placed.panel = &*element.panel;
    if (!layout.all.empty() && placed.shares_grid_with(layout.all.back())) {
        placed.column = (layout.all.back().column + 1) % element.columns;
        placed.beside = placed.column > 0;
    }
    const Size size = size_with_margins(*sim.game, placed, inner);
    placed.box = {0, 0, size.width, size.height};
    layout.all.push_back(placed);
}

// Gives the cells of each grid the size of its largest.
void equalise_cells(std::span<Placed> all) {
    for (auto first = all.begin(), end = first; first != all.end(); first = end) {
        end = std::find_if(first + 1, all.end(), [&](const Placed& next) { return !next.shares_grid_with(*first); });
        Rect cell = first->box;
        for (auto one = first; one != end; ++one)
            cell = {0, 0, std::max(cell.width, one->box.width), std::max(cell.height, one->box.height)};
        for (auto one = first; one != end; ++one) one->box = cell;
    }
}

// Gives the menu's items one width, apart from the cells of grids. The content of a table's items gets one width too,
// if they have icons, so that the icons line up.
void equalise_items(const Game& game, std::span<Placed> items) {
    const auto lines_up = [](const Element& item) { return item.is_repeated && item.grid == 0 && item.icon.exists(); };
    int widest = game.size.width / 4, widest_content = 0;
    for (const Placed& item : items) {
        if (item.element->grid == 0) widest = std::max(widest, item.box.width);
        if (lines_up(*item.element)) widest_content = std::max(widest_content, item.inner.width);
    }
    for (Placed& item : items) {
        if (lines_up(*item.element)) item.inner.width = widest_content;
        if (item.element->grid == 0) item.box.width = with_whole_tiles(*item.panel, {widest, 0}).width;
    }
}

// Positions the elements in view that share one anchor, in rows from y = 0 down, and returns their height. `edge` is
// the room that is kept free at the screen's edges.
int stack(const Game& game, Anchor anchor, int edge, std::span<Placed> all) {
    const int unit = spacing_unit(game);
    const auto next_member = [&](std::size_t i) {
        while (i < all.size() && (all[i].element->at != anchor || all[i].is_scrolled_out)) ++i;
        return i;
    };
    const auto gap_after = [&](const Placed& placed) { return placed.element->grid != 0 ? unit : 2 * unit; };
    int top = 0, grid_left = 0;
    const Placed* above = nullptr;
    for (std::size_t first = next_member(0), end = first; first < all.size(); first = end) {
        Size row;
        const Placed* last = nullptr;
        for (end = first; end < all.size() && (end == first || all[end].beside); end = next_member(end + 1)) {
            row.width += last != nullptr ? gap_after(*last) : 0;
            all[end].box.x = row.width;
            row = {row.width + all[end].box.width, std::max(row.height, all[end].box.height)};
            last = &all[end];
        }
        if (above != nullptr) top += all[first].choice >= 0 && above->choice < 0 ? 4 * unit : unit;
        // The rows of a grid line up with its first, even if the last is short.
        const int left = above != nullptr && all[first].shares_grid_with(*above)
                             ? grid_left
                             : edge + (game.size.width - 2 * edge - row.width) * column_of(anchor) / 2;
        for (std::size_t i = first; i < end; i = next_member(i + 1)) {
            all[i].box.x += left;
            all[i].box.y = top + (row.height - all[i].box.height) / 2;
            if (all[i].element->grid != 0 && all[i].column == 0) grid_left = all[i].box.x;
        }
        top += row.height;
        above = last;
    }
    return top;
}

void arrange(const Game& game, int edge, Layout& layout) {
    for (int index = 0; index <= static_cast<int>(Anchor::bottom_right); ++index) {
        const auto anchor = static_cast<Anchor>(index);
        const int height = stack(game, anchor, edge, layout.all);
        for (Placed& item : layout.all) {
            if (item.element->at != anchor) continue;
            item.box.x += item.element->offset.x;
            item.box.y += item.element->offset.y + edge + (game.size.height - 2 * edge - height) * row_of(anchor) / 2;
            item.inner = centred_on(item.box, {item.inner.width, item.inner.height});
        }
    }
}

// Numbers the rows of the menu's ScrollList, and returns its first item, or null. All its items have that one's anchor.
const Placed* find_list(const Screen& screen, std::span<Placed> items, ScrollList& list) {
    const auto is_listed = [&](const Placed& item) { return item.element->is_repeated == screen.has_repeats; };
    const auto first = std::find_if(items.begin(), items.end(), is_listed);
    if (first == items.end()) return nullptr;
    const auto end = std::find_if(items.rbegin(), items.rend(), is_listed).base();
    for (auto item = first; item != end; ++item) {
        if (item->element->at != first->element->at) continue;
        list.rows += item == first || !item->beside ? 1 : 0;
        item->list_row = list.rows - 1;
    }
    list.shown = list.rows;
    return &*first;
}

// Returns the height that the elements of other anchors take from a list: those above it and those below it. Corners
// count only for a list on their side.
int height_beyond(const Game& game, Anchor anchor, int edge, Layout& layout) {
    const auto height_in = [&](int row) {
        if (row == row_of(anchor)) return 0;
        const int height = stack(game, static_cast<Anchor>(3 * row + column_of(anchor)), edge, layout.all);
        return height > 0 ? height + spacing_unit(game) : 0;
    };
    return row_of(anchor) == 1 ? 2 * std::max(height_in(0), height_in(2)) : height_in(0) + height_in(2);
}

// Decides which rows of the menu are in view. The rows of a list that scrolls all get one height, so that nothing
// around it moves as it does.
void scroll_menu(const Game& game, const OpenScreen& open, int edge, std::span<Placed> items, Layout& layout) {
    const Screen& screen = game.interface.screens[open.id];
    ScrollList& list = layout.list;
    const Placed* first = find_list(screen, items, list);
    if (first == nullptr) return;
    const Anchor anchor = first->element->at;
    const int room = game.size.height - 2 * edge - height_beyond(game, anchor, edge, layout);
    arrange(game, edge, layout);
    // A menu whose items are all written out may reach the screen's edges, since its author has seen how it fits. One
    // that has `rows` is meant to scroll.
    const auto is_on_screen = [&](const Placed& item) {
        return item.list_row < 0 || (item.box.y >= 0 && item.box.y + item.box.height <= game.size.height);
    };
    const bool fits = screen.has_repeats || screen.rows > 0 ? stack(game, anchor, edge, layout.all) <= room
                                                            : std::all_of(items.begin(), items.end(), is_on_screen);
    const int wanted = screen.rows > 0 ? std::min(screen.rows, list.rows) : list.rows;
    if (fits && wanted == list.rows) return;

    int row_height = 1, selected_row = -1;
    for (const Placed& item : items) {
        if (item.list_row >= 0) row_height = std::max(row_height, item.box.height);
        if (item.choice == open.selected) selected_row = item.list_row;
    }
    for (Placed& item : items) {
        if (item.list_row >= 0) item.box.height = row_height;
        item.is_scrolled_out = item.list_row > 0;
    }
    const int spare = room - stack(game, anchor, edge, layout.all);
    list.shown = std::clamp(1 + spare / (row_height + spacing_unit(game)), 1, wanted);
    list.first = open.scroll;
    list.bring_into_view(selected_row);
    for (Placed& item : items)
        item.is_scrolled_out =
            item.list_row >= 0 && (item.list_row < list.first || item.list_row >= list.first + list.shown);
}

// Places the scroll bar to the right of the list, and the screen's panel around everything.
void frame_screen(const Game& game, const Panel& panel, Layout& layout) {
    const int unit = spacing_unit(game), margin = screen_margin(game, panel);
    ScrollList& list = layout.list;
    Rect content;
    for (const Placed& placed : layout) {
        if (placed.is_scrolled_out) continue;
        content = around(content, placed.box);
        if (placed.list_row >= 0) list.box = around(list.box, placed.box);
    }
    const int left = std::min(list.box.x + list.box.width + unit, game.size.width - 2 * unit);
    list.track = {left, list.box.y, 2 * unit, list.box.height};
    if (list.scrolls()) content = around(content, centred_on(list.box, {list.box.width + 6 * unit, list.box.height}));
    if (content.width > 0)
        layout.panel =
            centred_on(content, with_whole_tiles(panel, {content.width + 2 * margin, content.height + 2 * margin}));
}

void clear(Layout& layout) {
    layout.all.clear();
    layout.list = {};
    layout.panel = {};
}

}  // namespace

Rect ScrollList::thumb() const {
    const int height = std::min(std::max(track.height * shown / rows, 2 * track.width), track.height);
    return {track.x, track.y + (track.height - height) * first / (rows - shown), track.width, height};
}

void ScrollList::bring_into_view(int row) {
    if (row >= 0) first = std::clamp(first, row - shown + 1, row);
    first = std::clamp(first, 0, rows - shown);
}

Rect centred_on(Rect box, Size size) {
    return {box.x + (box.width - size.width) / 2, box.y + (box.height - size.height) / 2, size.width, size.height};
}

Size with_whole_tiles(const Panel& panel, Size size) {
    if (panel.slices == nullptr || !panel.tiles) return size;
    const int borders = 2 * panel.scaled_border();
    const auto rounded = [&](int length, int tile) {
        return borders + std::max((length - borders + tile - 1) / tile, 0) * tile;
    };
    return {rounded(size.width, panel.tile_size().width), rounded(size.height, panel.tile_size().height)};
}

Size size_with_margins(const Game& game, const Placed& placed, Size inner) {
    if (placed.panel == nullptr || (!placed.panel->exists() && !placed.is_target())) return inner;
    const int unit = spacing_unit(game);
    // A menu item has the same size whether or not it is selected.
    const int border = std::max(placed.panel->scaled_border(),
                                placed.choice >= 0 ? game.interface.style.chosen_plate.scaled_border() : 0);
    const int across = std::max(placed.element->grid != 0 ? unit : 4 * unit, border + unit),
              down = std::max(placed.element->area.width > 0 ? 2 * unit : unit, border);
    return with_whole_tiles(*placed.panel, {inner.width + 2 * across, inner.height + 2 * down});
}

int screen_margin(const Game& game, const Panel& panel) {
    return panel.exists() ? panel.scaled_border() + 2 * spacing_unit(game) : 0;
}

bool shows_hud(const Simulation& sim) {
    return std::all_of(sim.screens.begin(), sim.screens.end(),
                       [&](const OpenScreen& open) { return sim.game->interface.screens[open.id].shows_hud; });
}

void lay_out_hud(const Simulation& sim, Layout& layout, LanguageId language) {
    clear(layout);
    layout.all.reserve(sim.game->interface.hud.size());
    for (const Element& element : sim.game->interface.hud) {
        if (is_shown(sim, element)) add(sim, element, -1, language, layout);
    }
    equalise_cells(layout.all);
    arrange(*sim.game, 3 * spacing_unit(*sim.game), layout);
}

void lay_out_screen(const Simulation& sim, const OpenScreen& open, Layout& layout, LanguageId language) {
    const Game& game = *sim.game;
    const Screen& screen = game.interface.screens[open.id];
    clear(layout);
    layout.all.reserve(screen.show.size() + screen.menu.size());
    for (const Element& element : screen.show) {
        if (is_shown(sim, element)) add(sim, element, -1, language, layout);
    }
    const std::size_t first_choice = layout.all.size();
    for (std::size_t i = 0; i < screen.menu.size(); ++i) {
        const Element& item = screen.menu[i];
        if (screen.draws_for(item) ? open.offers(i) : is_shown(sim, item))
            add(sim, item, static_cast<int>(i), language, layout);
    }
    const std::span<Placed> items = std::span<Placed>(layout.all).subspan(first_choice);
    const int edge = 3 * spacing_unit(game) + screen_margin(game, screen.panel);
    equalise_cells(layout.all);
    equalise_items(game, items);
    scroll_menu(game, open, edge, items, layout);
    arrange(game, edge, layout);
    frame_screen(game, screen.panel, layout);
    // What follows a text that is being typed is left out only now, so that nothing moves when it appears.
    if (const Element* typed = typing_in(sim, open).element) {
        while (layout.all.back().element != typed) layout.all.pop_back();
        layout.list = {};
    }
}

Layout lay_out_hud(const Simulation& sim, LanguageId language) {
    Layout layout;
    lay_out_hud(sim, layout, language);
    return layout;
}

Layout lay_out_screen(const Simulation& sim, const OpenScreen& open, LanguageId language) {
    Layout layout;
    lay_out_screen(sim, open, layout, language);
    return layout;
}

}  // namespace bestiary::sim
