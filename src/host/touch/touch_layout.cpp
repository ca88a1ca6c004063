#include "host/touch/touch_layout.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "core/sort.h"
#include "draw/key_hints.h"
#include "host/touch/free_space.h"

namespace bestiary::host {
namespace {

constexpr double clearance = 4;  // In points, between an element and an obstacle or the edge of the safe area.
constexpr double hud_band = 64;  // In points. An enlarged HUD uses this much of the black bar above or below the game.
constexpr double narrowest_cell = 64;  // In points. A grid does not squeeze its cells to less.

int times(int length, double scale) { return static_cast<int>(std::lround(length * scale)); }

// Returns the least scale at which every font of the HUD and the screens is readable, or 0 if they have no text. They
// all share one scale, so that text keeps its size from one to the next.
double least_scale_of(const Game& game, double point) {
    double scale = 0;
    const auto include = [&](const std::vector<Element>& elements) {
        for (const Element& element : elements) {
            if (element.text) scale = std::max(scale, readable_scale(game, element.font, point));
        }
    };
    include(game.interface.hud);
    for (const Screen& screen : game.interface.screens) {
        include(screen.show);
        include(screen.menu);
    }
    return scale;
}

void shift(std::span<SizedElement> elements, int across, int down) {
    for (SizedElement& element : elements) {
        element.box.x += across;
        element.box.y += down;
    }
}

// Gives the cells of each grid the size of its largest.
void equalise_cells(std::span<SizedElement> all) {
    for (auto first = all.begin(), end = first; first != all.end(); first = end) {
        end = std::find_if(first + 1, all.end(), [&](const SizedElement& next) {
            return !next.simulated.shares_grid_with(first->simulated);
        });
        Size cell = first->size;
        for (auto one = first; one != end; ++one)
            cell = {std::max(cell.width, one->size.width), std::max(cell.height, one->size.height)};
        for (auto one = first; one != end; ++one) resize(*one, cell);
    }
}

// Puts the elements back into the order in which the game lists them, which decides what is drawn in front.
void restore_order(std::vector<SizedElement>& elements) {
    const auto rank = [](const SizedElement& sized) {
        return std::pair(sized.simulated.choice, sized.simulated.element);
    };
    compact_sort(elements.begin(), elements.end(),
                 [&](const SizedElement& a, const SizedElement& b) { return rank(a) < rank(b); });
}

}  // namespace

TouchLayouter::TouchLayouter(const Simulation& sim, const TouchScreen& device, const Viewport& viewport,
                             const DevicesInUse& in_use)
    : sim_(sim),
      device_(device),
      viewport_(viewport),
      in_use_(in_use),
      picture_scale_(static_cast<double>(viewport.destination.width) / viewport.view.width),
      least_scale_(least_scale_of(*sim.game, device.pixels_per_point)),
      scale_(
          std::max(least_scale_, sim.game->smooth || picture_scale_ < 1 ? picture_scale_ : std::floor(picture_scale_))),
      safe_(grown(device.safe, -points(clearance), -points(clearance))) {
    if (least_scale_ == 0) least_scale_ = scale_;
}

int TouchLayouter::points(double length) const {
    return static_cast<int>(std::ceil(length * device_.pixels_per_point));
}

std::vector<Rect> TouchLayouter::obstacles(bool with_controls) const {
    std::vector<Rect> boxes = device_.page_buttons;
    if (with_controls) boxes.insert(boxes.end(), device_.controls.begin(), device_.controls.end());
    for (Rect& box : boxes) box = grown(box, points(clearance), points(clearance));
    return boxes;
}

// Moves the backdrops into `layout`, and returns the other elements that the device in use shows.
std::vector<Placed> TouchLayouter::take_backdrops(Layout simulated, TouchLayout& layout) const {
    const Size screen = viewport_.screen;
    const Point middle = middle_of(viewport_.destination);
    std::vector<Placed> others;
    layout.simulated_list = simulated.list;
    fit_to_labels(sim_, simulated, in_use_);
    int rows_left_out = 0;
    for (Placed placed : simulated) {
        if (!placed.element->is_on_touch_screens && in_use_.players[0] == Device::touch) {
            layout.left_out.push_back(placed);
            rows_left_out += placed.list_row >= 0 && !placed.beside ? 1 : 0;
            continue;
        }
        if (placed.list_row >= 0) placed.list_row = std::max(placed.list_row - rows_left_out, 0);
        if (placed.element->text || placed.panel != nullptr || placed.box.width < screen.width) {
            others.push_back(placed);
            continue;
        }
        const Rect box{middle.x + times(2 * placed.box.x - screen.width, picture_scale_ / 2),
                       middle.y + times(2 * placed.box.y - screen.height, picture_scale_ / 2),
                       times(placed.box.width, picture_scale_), times(placed.box.height, picture_scale_)};
        layout.backdrops.push_back({placed,
                                    content_of(sim_, *placed.element, in_use_),
                                    {placed.box.width, placed.box.height},
                                    picture_scale_,
                                    box});
    }
    return others;
}

// Sizes the items and puts them in rows from the origin down, with the simulation's spacing. An item that is `beside`
// another starts a new row if there is no room for it.
TouchLayouter::Group TouchLayouter::stack(std::span<const Placed> items, double scale, Size room) const {
    Group group;
    std::vector<SizedElement>& all = group.elements;
    const int unit = times(spacing_unit(*sim_.game), scale);
    for (const Placed& placed : items) {
        // The cells of a grid share the width. If that would make them too narrow to read, a row has fewer of them.
        const int columns = std::max(placed.element->columns, 1);
        const int width = std::max((room.width + unit) / columns - unit, std::min(room.width, points(narrowest_cell)));
        all.push_back(size_element(sim_, placed, content_of(sim_, *placed.element, in_use_), scale,
                                   {width, room.height}, device_.pixels_per_point));
    }
    equalise_cells(all);
    std::vector<std::pair<std::span<SizedElement>, int>> rows;  // Each with its width.
    for (std::size_t first = 0, end = 0; first < all.size(); first = end) {
        const int gap = items[first].element->grid != 0 ? unit : 2 * unit;
        const auto continues = [&](int width) {
            const Element& next = *items[end].element;
            const bool is_beside = items[end].shares_grid_with(items[first])
                                       ? end - first < static_cast<std::size_t>(next.columns)
                                       : items[end].beside;
            return is_beside && next.at == items[first].element->at && width + gap + all[end].box.width <= room.width;
        };
        Size row{-gap, 0};
        for (end = first; end < all.size() && (end == first || continues(row.width)); ++end) {
            all[end].box.x = row.width + gap;
            row = {right_of(all[end].box), std::max(row.height, all[end].box.height)};
        }
        if (first > 0)
            group.box.height += (items[first].choice >= 0) != (items[first - 1].choice >= 0) ? 4 * unit : unit;
        // The rows of a grid line up with its first, even if the last is short.
        if (first > 0 && items[first].shares_grid_with(items[first - 1]))
            row.width = std::max(row.width, rows.back().second);
        rows.emplace_back(std::span(all).subspan(first, end - first), row.width);
        for (SizedElement& sized : rows.back().first)
            sized.box.y = group.box.height + (row.height - sized.box.height) / 2;
        group.box = {0, 0, std::max(group.box.width, row.width), group.box.height + row.height};
    }
    for (const auto& [row, width] : rows)
        shift(row, (group.box.width - width) * column_of(row.front().simulated.element->at) / 2, 0);
    return group;
}

// Stacks items that share an anchor, at most `width` wide, and puts them where the anchor and their offsets ask.
TouchLayouter::Group TouchLayouter::anchor(std::span<const Placed> items, const Frame& frame, int width) const {
    Group group = stack(items, frame.scale, {width, frame.area.height * width / frame.area.width});
    const Anchor at = items.front().element->at;
    // The middle is that of the game's picture, where a crosshair belongs, even if the safe area is lopsided.
    const Point middle = middle_of(viewport_.destination);
    const std::array lefts{frame.area.x, middle.x - group.box.width / 2, right_of(frame.area) - group.box.width};
    const std::array tops{frame.area.y, middle.y - group.box.height / 2, bottom_of(frame.area) - group.box.height};
    shift(group.elements, lefts[column_of(at)], tops[row_of(at)]);
    // A large offset stands for a place on the screen, so it must not grow more than the screen has.
    const double across = std::min(frame.scale, static_cast<double>(frame.area.width) / viewport_.screen.width);
    const double down = std::min(frame.scale, static_cast<double>(frame.area.height) / viewport_.screen.height);
    for (SizedElement& sized : group.elements) {
        const Point offset = sized.simulated.element->offset;
        shift({&sized, 1}, times(offset.x, across), times(offset.y, down));
        group.box = &sized == group.elements.data() ? sized.box : bounding_box(group.box, sized.box);
    }
    return group;
}

// Finds the best free place for items that share an anchor. It tries narrower and narrower forms of them, because a
// text that wraps to fit between the on-screen controls hides less of the game than one that moves above them.
std::optional<TouchLayouter::Group> TouchLayouter::place(std::span<const Placed> items, const Frame& frame,
                                                         std::span<const Rect> obstacles) const {
    constexpr int steps = 16, narrowest = 4;
    std::optional<Group> best;
    int least_cost = std::numeric_limits<int>::max(), last_width = least_cost;
    Rect widest;
    const int margin = times(frame.margin, frame.scale);
    for (int step = steps; step >= narrowest && least_cost > 0; --step) {
        const int width = std::max(frame.area.width * step / steps, 1);
        if (width >= last_width) continue;
        Group group = anchor(items, frame, width);
        last_width = group.box.width;
        if (step == steps) widest = group.box;
        const std::optional<Rect> free = nearest_free(group.box, grown(safe_, -margin, -margin), obstacles);
        if (!free) continue;
        const int across = free->x - group.box.x, down = free->y - group.box.y;
        const int cost = std::abs(across) / 2 + std::abs(down) + std::abs(group.box.height - widest.height) +
                         std::abs(widest.width - group.box.width) / 8;
        if (cost >= least_cost) continue;
        least_cost = cost;
        shift(group.elements, across, down);
        group.box = *free;
        best = std::move(group);
    }
    return best;
}

// Places the items anchor by anchor. Returns false if some found no free place, and so overlap something.
bool TouchLayouter::arrange(std::span<const Placed> items, const Frame& frame, bool centre_first,
                            TouchLayout& layout) const {
    std::array order{Anchor::top_left, Anchor::top_right, Anchor::bottom_left, Anchor::bottom_right, Anchor::top,
                     Anchor::bottom,   Anchor::left,      Anchor::right,       Anchor::centre};
    if (centre_first) std::rotate(order.begin(), order.end() - 1, order.end());
    layout.elements.clear();
    layout.scale = frame.scale;
    bool all_fit = true;
    for (const Anchor at : order) {
        std::vector<Placed> members;
        std::copy_if(items.begin(), items.end(), std::back_inserter(members),
                     [&](const Placed& placed) { return placed.element->at == at; });
        if (members.empty()) continue;
        // An element that the game itself puts on top of another, such as a label on a panel, may stay there.
        std::vector<Rect> taken = frame.obstacles;
        for (const SizedElement& other : layout.elements) {
            const auto is_layered = [&](const Placed& placed) {
                const Placed& under = other.simulated;
                if (placed.is_scrolled_out || under.is_scrolled_out) return false;
                return (!under.element->text && is_inside(middle_of(placed.box), under.box)) ||
                       (!placed.element->text && is_inside(middle_of(under.box), placed.box));
            };
            if (std::none_of(members.begin(), members.end(), is_layered))
                taken.push_back(grown(other.box, points(2 * clearance), points(clearance / 2)));
        }
        std::optional<Group> group = place(members, frame, taken);
        all_fit = all_fit && group;
        if (!group) group = place(members, frame, frame.obstacles);
        if (!group) group = anchor(members, frame, frame.area.width);
        std::move(group->elements.begin(), group->elements.end(), std::back_inserter(layout.elements));
    }
    restore_order(layout.elements);
    return all_fit;
}

// Arranges a screen with as many rows of its list as fit, up to `list.shown`. Returns false if none does. `kept_row`
// must be among them, unless it is -1.
bool TouchLayouter::arrange_with_list(std::span<const Placed> items, const Frame& frame, ScrollList list, int kept_row,
                                      TouchLayout& layout) const {
    const auto fits = [&](int count) {
        layout.list = {list.rows, count, list.first};
        layout.list.bring_into_view(kept_row);
        std::vector<Placed> in_view;
        std::copy_if(items.begin(), items.end(), std::back_inserter(in_view), [&](const Placed& placed) {
            return placed.list_row < 0 ||
                   (placed.list_row >= layout.list.first && placed.list_row < layout.list.first + count);
        });
        return arrange(in_view, frame, false, layout);
    };
    if (!fits(list.shown)) {
        int fitting = 0;
        for (int too_many = list.shown; fitting + 1 < too_many;) {
            const int count = (fitting + too_many) / 2;
            (fits(count) ? fitting : too_many) = count;
        }
        if (fitting == 0 || !fits(fitting)) return false;
    }
    Rect& box = layout.list.box;
    for (const SizedElement& sized : layout.elements) {
        if (sized.simulated.list_row >= 0) box = box.width == 0 ? sized.box : bounding_box(box, sized.box);
    }
    layout.list.track = {right_of(box) + points(1), box.y, points(3), box.height};
    return true;
}

void TouchLayouter::arrange_in_column(std::vector<Placed> items, const Frame& frame, TouchLayout& layout) const {
    compact_stable_sort(items.begin(), items.end(),
                        [](const Placed& a, const Placed& b) { return a.element->at < b.element->at; });
    const Rect area = without_obstacles(frame.area, frame.obstacles);
    Group group = stack(items, frame.scale, {std::max(area.width, 1), std::max(area.height / 2, 1)});
    const Point middle = middle_of(frame.area);
    const Rect box = moved_into(
        {middle.x - group.box.width / 2, middle.y - group.box.height / 2, group.box.width, group.box.height}, area);
    shift(group.elements, box.x, box.y);
    layout.elements = std::move(group.elements);
    layout.list = {};
    layout.scroll_area = {box.x, area.y, box.width, area.height};
    layout.overflow = std::max(box.height - area.height, 0);
    restore_order(layout.elements);
}

TouchLayout TouchLayouter::hud() const {
    TouchLayout layout;
    const std::vector<Placed> items = take_backdrops(lay_out_hud(sim_, language_of(sim_)), layout);
    const Rect picture = grown(viewport_.destination, 0, scale_ > 1.25 * picture_scale_ ? points(hud_band) : 0);
    const int edge = times(3 * spacing_unit(*sim_.game), std::min(scale_, picture_scale_));
    Rect area = grown(intersection(picture, device_.safe), -edge, -edge);
    area = {area.x, area.y, std::max(area.width, 1), std::max(area.height, 1)};
    // If the HUD does not fit at the preferred scale, it is arranged again at the least readable one.
    if (!arrange(items, {area, scale_, obstacles(true)}, true, layout))
        arrange(items, {area, least_scale_, obstacles(true)}, true, layout);
    return layout;
}

TouchLayout TouchLayouter::screen(const OpenScreen& open, ListPosition position) const {
    const Screen& screen = sim_.game->interface.screens[open.id];
    TouchLayout layout;
    const std::vector<Placed> items = take_backdrops(lay_out_screen(sim_, open, language_of(sim_)), layout);
    int kept_row = -1, listed_rows = 0;
    for (const Placed& placed : items) {
        listed_rows = std::max(listed_rows, placed.list_row + 1);
        if (position.shows_selection && placed.choice == open.selected) kept_row = placed.list_row;
    }
    const int rows = screen.has_repeats || screen.rows > 0 ? listed_rows : 0;
    const int most_rows =
        std::min({rows, screen.rows > 0 ? screen.rows : rows, std::max(safe_.height / points(min_target_size), 1)});
    Frame frame{.obstacles = obstacles(screen.menu.empty()), .margin = screen_margin(*sim_.game, screen.panel)};
    for (const double scale : {scale_, least_scale_}) {
        const int margin = times(frame.margin, scale);
        const Rect area = grown(safe_, -points(2 * clearance) - margin, -points(clearance) - margin);
        frame.area = {area.x, area.y, std::max(area.width, 1), std::max(area.height, 1)};
        frame.scale = scale;
        if (rows == 0 ? !arrange(items, frame, false, layout)
                      : !arrange_with_list(items, frame, {rows, most_rows, position.first_row}, kept_row, layout))
            continue;
        // The larger scale is kept only if it shows as much of a list as the game's own layout does.
        if (rows == 0 || scale == least_scale_ || layout.list.shown >= std::min(most_rows, layout.simulated_list.shown))
            return layout;
    }
    arrange_in_column(items, frame, layout);
    return layout;
}

SizedElement TouchLayouter::bubble(Slot speaker, Point anchor, const TouchLayout& hud) const {
    const Element& speech = speech_of(sim_, speaker);
    ElementContent content = content_of(sim_, speech, in_use_, speaker);
    content.align = Align::center;
    const double scale = std::max(scale_, readable_scale(*sim_.game, speech.font, device_.pixels_per_point));
    SizedElement sized =
        size_element(sim_, {.element = &speech, .panel = &sim_.game->interface.style.plate}, std::move(content), scale,
                     {std::max(safe_.width, 1), std::max(safe_.height, 1)}, device_.pixels_per_point);
    sized.box.x = viewport_.destination.x + times(anchor.x, picture_scale_) - sized.box.width / 2;
    sized.box.y = viewport_.destination.y + times(anchor.y, picture_scale_) - sized.box.height - points(clearance);
    std::vector<Rect> taken = obstacles(true);
    for (const SizedElement& element : hud.elements) taken.push_back(element.box);
    sized.box = nearest_free(sized.box, safe_, taken).value_or(moved_into(sized.box, safe_));
    return sized;
}

}  // namespace bestiary::host
