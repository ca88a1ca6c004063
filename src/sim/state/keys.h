// Gives one creature's settings. Each is its kind's constant, unless a rule can change the keys behind it.
#pragma once

#include "model/key_settings.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

inline KeyReader keys_of(const Simulation& sim, Slot slot) {
    return {sim.kind_of(slot), sim.variables.data() + sim.creatures.block[slot]};
}

// These are not inline, so that the code for the rare case stays out of the loops over crowds.
DrawSettings own_draw_settings(const Simulation& sim, Slot slot);
BodySettings own_body_settings(const Simulation& sim, Slot slot);
Solidity own_solidity(const Simulation& sim, Slot slot);

inline DrawSettings draw_settings_of(const Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    return kind.varies.drawing ? own_draw_settings(sim, slot) : static_cast<const DrawSettings&>(kind.appearance);
}

// Returns one of the body's settings, as in `body_setting(sim, slot, &BodySettings::drag)`.
template <typename T>
T body_setting(const Simulation& sim, const Kind& kind, Slot slot, T BodySettings::* setting) {
    return kind.varies.body ? own_body_settings(sim, slot).*setting : kind.physics.*setting;
}
template <typename T>
T body_setting(const Simulation& sim, Slot slot, T BodySettings::* setting) {
    return body_setting(sim, sim.kind_of(slot), slot, setting);
}

inline Through through_of(const Simulation& sim, Slot slot) { return body_setting(sim, slot, &BodySettings::through); }
inline bool slides_along_walls(const Simulation& sim, Slot slot) {
    return body_setting(sim, slot, &BodySettings::slides);
}
inline bool lets_paths_through(const Simulation& sim, Slot slot) {
    return body_setting(sim, slot, &BodySettings::paths_through);
}
// Tells whether pathfinding treats the creature as a wall while it is solid.
inline bool is_obstacle(const Simulation& sim, Slot slot) {
    return model::is_obstacle(sim.kind_of(slot)) && !lets_paths_through(sim, slot);
}

inline Solidity solidity_of(const Simulation& sim, Slot slot) {
    const State& state = sim.state_of(slot);
    return state.solid_varies ? own_solidity(sim, slot) : state.solid;
}

inline bool is_visible(const Simulation& sim, Slot slot) {
    const State& state = sim.state_of(slot);
    return state.visible_varies ? sim.read(slot, VariableId::visible) != 0 : state.visible;
}

inline Fixed scale_of(const Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    return kind.varies.scale ? keys_of(sim, slot).fixed(VariableId::scale) : kind.appearance.scale;
}

// Scales a length or a box that was made for the `scale` in the creature's file to the scale that the creature has now.
Fixed rescaled(const Simulation& sim, Slot slot, Fixed length);
Box rescaled(const Simulation& sim, Slot slot, const Box& box);

// Returns how far the creature's body or any hurtbox reaches from its position, along x or y.
inline Fixed extent_of(const Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    const Fixed extent = kind.physics.extent;
    return kind.varies.scale ? std::max(extent, rescaled(sim, slot, extent) + 1) : extent;
}

inline CameraRules camera_rules_of(const Simulation& sim) {
    return sim.game->kind(director_kind).varies.camera ? camera_rules_from(keys_of(sim, game_slot)) : sim.game->camera;
}

}  // namespace bestiary::sim
