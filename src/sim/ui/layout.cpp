#include "sim/ui/layout.h"

#include <algorithm>

#include "sim/rules/rules.h"

namespace bestiary::sim {
namespace {

constexpr int max_icons = 100;

int icon_count(const Simulation& sim, ExprId count) {
    const Value value = std::clamp<Value>(evaluate_pure(sim, count, game_slot), 0, max_icons * Number::one);
    return static_cast<int>((value + Number::one - 1) / Number::one);
}

void add(const Simulation& sim, const Element& element, int choice, Layout& layout) {
    const Size size = parts_of(sim, element).size();
    const bool has_plate = choice >= 0 || element.is_button();
    const int margin = has_plate ? spacing_unit(*sim.game) : 0;
    layout.all[layout.count++] = {.element = &element,
                                  .box = {0, 0, size.width + 8 * margin, size.height + 2 * margin},
                                  .inner = {0, 0, size.width, size.height},
                                  .choice = choice,
                                  .has_plate = has_plate};
}

// Positions the elements that share one anchor, in rows from top to bottom.
void arrange(const Game& game, Anchor anchor, Layout& layout) {
    const int unit = spacing_unit(game), gap = 2 * unit, edge = 3 * unit;
    const auto aligned = [&](int side, int room, int size) { return edge + (room - 2 * edge - size) * side / 2; };
    std::array<Placed*, 2 * limits::elements> items;
    std::size_t count = 0;
    for (std::size_t i = 0; i < layout.count; ++i) {
        if (layout.all[i].element->at == anchor) items[count++] = &layout.all[i];
    }
    int top = 0;
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        Size row{-gap, 0};
        for (end = first; end < count && (end == first || items[end]->element->beside); ++end) {
            row = {row.width + gap + items[end]->box.width, std::max(row.height, items[end]->box.height)};
        }
        if (first > 0) top += items[first]->choice >= 0 && items[first - 1]->choice < 0 ? 2 * gap : unit;
        int left = aligned(column_of(anchor), game.size.width, row.width);
        for (std::size_t i = first; i < end; ++i) {
            Rect& box = items[i]->box;
            box.x = std::exchange(left, left + box.width + gap);
            box.y = top + (row.height - box.height) / 2;
        }
        top += row.height;
    }
    for (std::size_t i = 0; i < count; ++i) {
        Placed& item = *items[i];
        item.box.x += item.element->offset.x;
        item.box.y += item.element->offset.y + aligned(row_of(anchor), game.size.height, top);
        item.inner.x = item.box.x + (item.box.width - item.inner.width) / 2;
        item.inner.y = item.box.y + (item.box.height - item.inner.height) / 2;
    }
}

void arrange(const Game& game, Layout& layout) {
    for (int anchor = 0; anchor <= static_cast<int>(Anchor::bottom_right); ++anchor) {
        arrange(game, static_cast<Anchor>(anchor), layout);
    }
}

}  // namespace

int spacing_unit(const Game& game) { return std::max(1, std::min(game.size.width, game.size.height) / 90); }

Size Parts::size() const {
    Size whole{-gap, 0};
    for (const Size part : {Size{icons_width(), icon.height}, bar, text}) {
        if (part.width > 0) whole = {whole.width + gap + part.width, std::max(whole.height, part.height)};
    }
    return {std::max(whole.width, 0), whole.height};
}

Parts parts_of(const Simulation& sim, const Element& element, Slot self) {
    const ShapedTexts& shaped_texts = sim.game->package.shaped_texts;
    Parts parts{.gap = spacing_unit(*sim.game)};
    if (element.icon != nullptr) {
        const Rect& figure = element.icon->figure;
        const auto scaled = [&](int side) { return std::min((element.scale * side).floor(), limits::image_side); };
        parts.full_icons = element.count == no_expr ? 1 : icon_count(sim, element.count);
        const bool has_empties = element.count != no_expr && element.of != no_expr;
        parts.icons = std::max(parts.full_icons, has_empties ? icon_count(sim, element.of) : 0);
        parts.icon = {scaled(figure.width) + (element.count == no_expr ? 0 : (parts.gap + 1) / 2),
                      scaled(figure.height)};
    }
    if (element.bar != no_expr || element.map > 0) parts.bar = element.size;
    if (!element.text) return parts;
    for (std::size_t i = 0; i < std::min(element.placeholders.size(), parts.placeholders.size()); ++i) {
        if (const std::optional<std::size_t> hint = element.placeholders[i].key_hint) {
            parts.placeholders[i].label = sim.game->interface.key_hints[*hint].widest;
            continue;
        }
        const Value value = evaluate_pure(sim, element.placeholders[i].value, self);
        if (element.placeholders[i].is_name) {
            parts.placeholders[i].text = find_text(shaped_texts, element.font, sim.game->named(value).text);
            if (!parts.placeholders[i].text) parts.placeholders[i].text = find_text(shaped_texts, element.font, "");
        } else {
            parts.placeholders[i].number = Number::from_raw(value);
        }
    }
    parts.text = measure(shaped_texts, *element.text, parts.placeholders);
    return parts;
}

bool is_shown(const Simulation& sim, const Element& element) {
    return element.when == no_expr || evaluate_pure(sim, element.when, game_slot) != 0;
}

bool shows_hud(const Simulation& sim) {
    return std::all_of(sim.screens.begin(), sim.screens.end(),
                       [&](const OpenScreen& open) { return sim.game->interface.screens[open.id].shows_hud; });
}

Layout lay_out_hud(const Simulation& sim) {
    Layout layout;
    for (const Element& element : sim.game->interface.hud) {
        if (is_shown(sim, element)) add(sim, element, -1, layout);
    }
    arrange(*sim.game, layout);
    return layout;
}

Layout lay_out_screen(const Simulation& sim, const OpenScreen& open) {
    const Screen& screen = sim.game->interface.screens[open.id];
    Layout layout;
    for (const Element& element : screen.show) {
        if (is_shown(sim, element)) add(sim, element, -1, layout);
    }
    const std::size_t first_choice = layout.count;
    int widest = sim.game->size.width / 4;
    for (std::size_t i = 0; i < screen.menu.size(); ++i) {
        if (screen.offer > 0 ? (open.offered >> i & 1) == 0 : !is_shown(sim, screen.menu[i])) continue;
        add(sim, screen.menu[i], static_cast<int>(i), layout);
        widest = std::max(widest, layout.all[layout.count - 1].box.width);
    }
    for (std::size_t i = first_choice; i < layout.count; ++i) layout.all[i].box.width = widest;
    arrange(*sim.game, layout);
    return layout;
}

}  // namespace bestiary::sim
