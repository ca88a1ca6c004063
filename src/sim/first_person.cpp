#include "sim/first_person.h"

#include <algorithm>

#include "sim/animation.h"
#include "sim/steering.h"

namespace bestiary {
namespace {

Number degrees_by_mouse(const Simulation& sim, Slot slot) {
    return Number(45 * sim.input_of(slot).axis(Axis::look)) / PlayerInput::axis_full *
           sim.number(game_slot, VariableId::look_speed) / 100;
}

Angle free_turn(const Simulation& sim, Slot slot) {
    const Fixed push = push_of(sim.input_of(slot), Action::left, Action::right, Axis::turn);
    return Angle::degrees(Number(push * sim.kind_of(slot).turn_speed) + degrees_by_mouse(sim, slot));
}

// A quarter for each press, and for each eighth of a turn by mouse or stick.
Angle quarter_turn(Simulation& sim, Slot slot) {
    constexpr int quarter = 16384;
    const PlayerInput& input = sim.input_of(slot);
    const auto presses = [&](Action action) { return (input.pressed & PlayerInput::bit(action)) != 0 ? 1 : 0; };
    const Number by_stick = Number(sim.kind_of(slot).turn_speed) * input.axis(Axis::turn) / PlayerInput::axis_full;
    std::int16_t& twist = sim.creatures.gridwork[slot].twist;
    const int total = twist + static_cast<std::int16_t>(Angle::degrees(by_stick + degrees_by_mouse(sim, slot)).raw);
    const int twisted = std::clamp(total / (quarter / 2), -1, 1);
    twist = static_cast<std::int16_t>(twisted == 0 ? total : 0);
    return {static_cast<std::uint16_t>((twisted + presses(Action::right) - presses(Action::left)) * quarter)};
}

Fixed eased(Fixed value, Fixed to, Fixed by) { return value + std::clamp(to - value, -by, by); }

}  // namespace

void look_around(Simulation& sim) {
    if (sim.game->view != View::first_person) return;
    for (std::size_t index = 1; index <= sim.game->package.creatures.size(); ++index) {
        if (!sim.game->kinds[index].steers) continue;
        for (const Slot slot : sim.roster[index]) {
            if (sim.number(slot, VariableId::health) <= 0) continue;
            const int raw = sim.creatures.heading[slot].raw +
                            (sim.kind_of(slot).stepping ? quarter_turn(sim, slot) : free_turn(sim, slot)).raw;
            turn(sim, slot, Angle{static_cast<std::uint16_t>(raw)});
        }
    }
}

void snap_gaze(Simulation& sim, Slot viewer) {
    const Creatures& c = sim.creatures;
    sim.globals.gaze = {c.id(viewer), c.position[viewer], c.position[viewer], c.heading[viewer], c.heading[viewer]};
}

void move_gaze(Simulation& sim, Slot viewer) {
    const Creatures& c = sim.creatures;
    Gaze& gaze = sim.globals.gaze;
    if (gaze.viewer != c.id(viewer)) return snap_gaze(sim, viewer);
    // The creature's own, so that one who is put somewhere else is not drawn on the way there.
    gaze.previous_at = c.previous[viewer];
    gaze.at = c.position[viewer];

    constexpr Time quarter_turn_lag = Time::ms(50);
    const Time lag = std::max(sim.game->camera.lag, sim.kind_of(viewer).stepping ? quarter_turn_lag : Time{});
    const int behind = static_cast<std::int16_t>(c.heading[viewer].raw - gaze.facing.raw);
    gaze.facing.raw =
        static_cast<std::uint16_t>(c.heading[viewer].raw - std::int64_t{behind} * lag.raw / (lag + one_tick).raw);
    gaze.sway = eased(gaze.sway, c.velocity[viewer] != Vec2{} && gaze.at != gaze.previous_at ? 1 : 0, 0.1);
    gaze.sunk = eased(gaze.sunk, sim.number(viewer, VariableId::health) <= 0 ? 1 : 0, 0.03);
}

}  // namespace bestiary
