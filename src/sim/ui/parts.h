// Evaluates and measures what one element of the HUD or of a screen shows, in logical pixels.
#pragma once

#include <array>

#include "model/text.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

// Margins and gaps are measured in units of this many pixels, so that it suits any size of screen.
int spacing_unit(const Game& game);

// Returns the language that the player reads. Only drawing and the host may depend on it.
inline LanguageId language_of(const Simulation& sim) {
    return sim.game->language_named(sim.read(game_slot, VariableId::language));
}

bool is_shown(const Simulation& sim, const Element& element);
// Returns nothing if the element has no colour of its own.
std::optional<Color> color_of(const Simulation& sim, const Element& element);

// The sizes of an element's parts, which are drawn from left to right. A part that is missing has no width.
struct Parts {
    const Sprite* full_art = nullptr;
    const Sprite* empty_art = nullptr;
    int icons = 0;
    int full_icons = 0;
    Size icon;
    Size bar;                             // The size of the bar or of the map.
    const Wording* wording = nullptr;     // The element's own, or one of its variants.
    std::optional<std::uint32_t> shaped;  // The wording's text in the language asked for, from ShapedTexts::texts.
    Size text;
    std::array<PlaceholderValue, limits::placeholders> placeholders;
    int gap = 0;
    Size area;  // The least size of the whole.

    int icons_width() const { return icons * icon.width; }
    Size size() const;
};

// Measures an element. The placeholders in its text are evaluated for the creature `self`, which by default is the
// hidden one that runs the game's rules. If `stored` is given, they are not evaluated, and it has their values: see
// FloatingText::values.
Parts parts_of(const Simulation& sim, const Element& element, Slot self = game_slot,
               LanguageId language = source_language, const Value* stored = nullptr);

}  // namespace bestiary::sim
