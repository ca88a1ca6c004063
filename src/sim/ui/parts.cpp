#include "sim/ui/parts.h"

#include <algorithm>

#include "sim/rules/rules.h"

namespace bestiary::sim {
namespace {

constexpr int max_icons = 100;

int icon_count(const Simulation& sim, ExprId count) {
    const Value value = std::clamp<Value>(evaluate_pure(sim, count, game_slot), 0, max_icons * Number::one);
    return static_cast<int>((value + Number::one - 1) / Number::one);
}

const Sprite* art_of(const Simulation& sim, const Icon& icon) {
    if (icon.cell == no_expr) return icon.sprite;
    const Value index = sim.game->interface.cell_art(evaluate_pure(sim, icon.cell, game_slot));
    return index == not_found ? nullptr : &sim.game->package.sprites[static_cast<std::size_t>(index)];
}

// A screen that only adds some elements to the running game, with nothing dimmed, does not cover the notice.
bool shows_notice(const Simulation& sim) {
    const auto covers = [&](const OpenScreen& open) {
        const Screen& screen = sim.game->interface.screens[open.id];
        return screen.pauses || !screen.menu.empty() || screen.dim.a != 0;
    };
    return sim.read(game_slot, VariableId::notice_time) > 0 &&
           sim.read(game_slot, VariableId::notice_text) != no_name &&
           std::none_of(sim.screens.begin(), sim.screens.end(), covers);
}

}  // namespace

int spacing_unit(const Game& game) { return model::spacing_unit(game.size); }

Size Parts::size() const {
    Size whole{-gap, 0};
    for (const Size part : {Size{icons_width(), icon.height}, bar, text}) {
        if (part.width > 0) whole = {whole.width + gap + part.width, std::max(whole.height, part.height)};
    }
    return {std::max(whole.width, area.width), std::max(whole.height, area.height)};
}

Parts parts_of(const Simulation& sim, const Element& element, Slot self, LanguageId language, const Value* stored) {
    const Package& package = sim.game->package;
    const ShapedTexts& shaped_texts = package.shaped_texts;
    const auto value_of = [&](ExprId expression, std::size_t index) {
        return stored != nullptr ? stored[index] : evaluate_pure(sim, expression, self);
    };
    const Wording& wording =
        element.variant_key == no_expr ? element : element.wording_for(value_of(element.variant_key, 0));
    Parts parts{.full_art = art_of(sim, element.icon),
                .empty_art = art_of(sim, element.empty),
                .wording = &wording,
                .gap = spacing_unit(*sim.game),
                .area = element.area};
    if (parts.full_art != nullptr) {
        const Rect& figure = parts.full_art->figure;
        const auto scaled = [&](int side) { return std::min((element.scale * side).floor(), limits::image_side); };
        parts.full_icons = element.count == no_expr ? 1 : icon_count(sim, element.count);
        const bool has_empties = element.count != no_expr && element.of != no_expr;
        parts.icons = std::max(parts.full_icons, has_empties ? icon_count(sim, element.of) : 0);
        parts.icon = {scaled(figure.width) + (element.count == no_expr ? 0 : (parts.gap + 1) / 2),
                      scaled(figure.height)};
    }
    if (element.bar != no_expr || element.map > 0) parts.bar = element.size;
    if (!wording.text) return parts;
    const std::uint32_t font = package.font_in(language, element.font);
    parts.shaped = wording.text;
    if (const Text& text = shaped_texts.texts[*wording.text]; language != source_language)
        parts.shaped = find_text(shaped_texts, font, text.source, text.wrap).value_or(*wording.text);
    for (std::size_t i = 0; i < std::min(wording.placeholders.size(), parts.placeholders.size()); ++i) {
        if (const std::optional<std::size_t> hint = wording.placeholders[i].key_hint) {
            parts.placeholders[i].label = sim.game->interface.key_hints[*hint + language].widest;
            continue;
        }
        const Value value = value_of(wording.placeholders[i].value, i + 1);
        if (wording.placeholders[i].is_plural_count) {
            const std::size_t form = package.languages[language].plural_form(Number::from_raw(value));
            parts.placeholders[i].text = find_text(shaped_texts, font, plural_form_source(form));
        } else if (wording.placeholders[i].is_name) {
            parts.placeholders[i].text = find_text(shaped_texts, font, sim.game->named(value).text);
            if (!parts.placeholders[i].text) parts.placeholders[i].text = find_text(shaped_texts, font, "");
        } else {
            parts.placeholders[i].number = Number::from_raw(value);
        }
    }
    parts.text = measure(shaped_texts, *parts.shaped, parts.placeholders);
    return parts;
}

bool is_shown(const Simulation& sim, const Element& element) {
    if (element.is_notice && !shows_notice(sim)) return false;
    return element.when == no_expr || evaluate_pure(sim, element.when, game_slot) != 0;
}

std::optional<Color> color_of(const Simulation& sim, const Element& element) {
    if (element.computed_color == no_expr) return element.color;
    // A row that has no cell in a column of colours gives 0.
    const Value value = evaluate_pure(sim, element.computed_color, game_slot);
    return value != 0 ? std::optional(to_color(value)) : std::nullopt;
}

}  // namespace bestiary::sim
