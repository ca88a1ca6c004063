// Bodies of one crowd keep apart: they push each other, slow down in a press, and step round whoever is in front.
#pragma once

#include "sim/hot.h"
#include "sim/simulation.h"
#include "sim/terrain.h"

namespace bestiary {

// From the positions before any body moves, so that the order in which they move does not matter.
void measure_pressures(Simulation& sim);

struct Jostled {
    Vec2 walk;
    Vec2 shove;
};

// What the pressures do to the walks of one kind's creatures.
class Jostler {
public:
    Jostler(const Simulation& sim, const Kind& kind);

    Pressure pressure_on(Slot slot) const { return pressures_ == nullptr ? Pressure{} : pressures_[places_[slot]]; }

    BESTIARY_HOT Jostled operator()(Slot slot, Pressure pressure, Vec2 walk) const {
        if (pressure.crowding >= 2 * jam_) pressure = scatter(slot, pressure);
        const std::int64_t x = walk.x.raw, y = walk.y.raw;
        // Shares of Fixed::one. It turns aside by as much as it is slowed, towards where it is pushed; from dead
        // ahead, to its right.
        const std::int64_t pace =
            std::min<std::int64_t>(std::max(jam_ - pressure.crowding, 0) * per_jam_ >> 32, Fixed::one);
        const std::int64_t is_opposed = (x * pressure.x + y * pressure.y) >> 63,
                           is_leftward = (x * pressure.y - y * pressure.x) >> 63;
        const std::int64_t aside = (pace * (Fixed::one - pace) >> Fixed::fraction_bits) & is_opposed;
        const std::int64_t rightward = (aside ^ is_leftward) - is_leftward;
        const auto shove = [&](std::int32_t push) {
            return unchecked(std::min(std::max(push / 4, -furthest_), furthest_));
        };
        return {
            {unchecked((x * pace - y * rightward) / Fixed::one), unchecked((y * pace + x * rightward) / Fixed::one)},
            {shove(pressure.x), shove(pressure.y)}};
    }

private:
    // Bodies on one spot feel the same pressure and would never part, so each gets a nudge of its own.
    Pressure scatter(Slot slot, Pressure pressure) const;

    const Simulation& sim_;
    const Pressure* pressures_ = nullptr;
    const std::uint32_t* places_;
    std::int32_t jam_;       // The crowding at which it stops walking.
    std::int64_t per_jam_;   // Fixed::one / jam_, with 32 bits of fraction.
    std::int32_t furthest_;  // That it is shoved in a tick, along an axis.
};

// Whether it has met one who faces it where the walls leave no room to pass. Those two slip through each other.
bool must_squeeze(const Simulation& sim, const Terrain& terrain, Slot slot, Vec2 walk);

}  // namespace bestiary
