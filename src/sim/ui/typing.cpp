#include "sim/ui/typing.h"

#include <algorithm>

#include "model/text_walk.h"
#include "sim/rules/rules.h"
#include "sim/systems/effects.h"
#include "sim/ui/parts.h"

namespace bestiary::sim {
namespace {

constexpr int ticks_between_blips = 5;

Time time_to_type(const Simulation& sim, const Element& element) {
    const Parts parts = parts_of(sim, element);
    if (!parts.wording->text) return {};
    const ShapedTexts& shaped_texts = sim.game->package.shaped_texts;
    const FittedText fitted(shaped_texts, *parts.wording->text, parts.placeholders);
    const int letters =
        glyph_count(shaped_texts, shaped_texts.fonts[fitted.text().font], fitted.text().lines, fitted.values());
    return Time::seconds(Number(letters) / element.typing);
}

}  // namespace

Typing typing_in(const Simulation& sim, const OpenScreen& open) {
    const Screen& screen = sim.game->interface.screens[open.id];
    Time elapsed{std::max(open.age.raw - screen.delay.raw, 0)};
    for (const Element& element : screen.show) {
        if (element.typing == 0 || !is_shown(sim, element)) continue;
        const Time length = time_to_type(sim, element);
        if (elapsed < length) return {&element, elapsed, length};
        elapsed.raw -= length.raw;
    }
    return {};
}

Fixed typed_share(const Simulation& sim, const Element& element) {
    for (std::size_t i = 0; element.typing > 0 && i < sim.screens.size(); ++i) {
        const Typing typing = typing_in(sim, sim.screens[i]);
        if (typing.element == &element) return (Number(typing.elapsed.raw) / typing.length.raw).to_fixed();
    }
    return 1;
}

void run_typing(Simulation& sim, OpenScreen& open, PlayerInput& input) {
    const Typing typing = typing_in(sim, open);
    if (typing.element == nullptr) return;
    // A player who was walking as the screen opened does not skip its text by changing direction.
    std::uint32_t passed_on = 0;
    for (const Action action : {Action::left, Action::right, Action::up, Action::down, Action::strafe_left,
                                Action::strafe_right, Action::pause})
        passed_on |= PlayerInput::bit(action);
    if (input.tapped != 0 || (input.pressed & ~passed_on) != 0) {
        open.age = open.age + Time{typing.length.raw - typing.elapsed.raw};
        input.pressed &= passed_on;
        input.tapped = 0;
    } else if (typing.elapsed.raw / one_tick.raw % ticks_between_blips == 1) {
        play_sound(sim, game_slot, static_cast<SoundId>(evaluate(sim, typing.element->voice, lane_of(game_slot))));
    }
}

}  // namespace bestiary::sim
