// Decides what the camera should show: whom, within which area, and at which zoom. Boxes and positions are in the level
// as it is drawn, which differs from the ground in the isometric view.
#pragma once

#include <optional>

#include "sim/state/simulation.h"

namespace bestiary::sim {

struct Framing {
    Slot leader = 0;  // The creature that the camera follows, or the oldest member of the group.
    // The group that is kept in view. It has no value if the camera follows only the leader.
    std::optional<GroupId> group;
    Box bounds;                 // Encloses the figures of the group, or that of the leader.
    std::uint32_t subject = 0;  // The sum of their serials, which changes when one of them joins or leaves.
    std::optional<Slot> zone;
    Box area;  // The camera shows nothing beyond this box, which is the zone's or else the level's.
    Number zoom;
    Number min_zoom;  // How far the camera may zoom out for the group. Without a group, it equals `zoom`.
};

// Returns nothing if there is no creature to follow.
std::optional<Framing> framing_of(const Simulation& sim, const CameraRules& rules);
// Returns the zoom, between the framing's two, that shows its group with `margin` pixels on each side.
Number zoom_to_fit(const Simulation& sim, const Framing& framing, Fixed margin);

// Returns the part of the picture that the camera may show.
Box level_area(const Simulation& sim);
// Returns the box that a creature's art covers, or that of its body if it has no art.
Box figure_of(const Simulation& sim, Slot slot);

// Returns how many pixels of the level this many pixels of the screen show.
inline Fixed unzoomed(int pixels, Number zoom) { return zoom == 1 ? pixels : (Number(pixels) / zoom).to_fixed(); }

// Calls `visit(slot)` for each member of a group that the camera keeps in view. Weapons and shots are often on their
// owner's team, and are left out.
template <typename Visit>
void each_framed(const Simulation& sim, GroupId group, Visit visit) {
    for (const KindId kind : sim.game->groups[group]) {
        const Physics& physics = sim.game->kind(kind).physics;
        if (physics.rides || !physics.slides) continue;
        for (const Slot slot : sim.all(kind)) {
            if (!sim.is_dead(slot)) visit(slot);
        }
    }
}

}  // namespace bestiary::sim
