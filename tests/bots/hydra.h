// Plays Hydra by the keyboard's actions alone, seeing no more than a person would.
#pragma once

#include <algorithm>
#include <cmath>

#include <bestiary/world.h>

#include "way.h"

namespace bestiary::bot::hydra {

// Off the line on which `threat` is coming, if it is coming this way.
inline Way sidestep(const CreatureView& threat, Way to_hydra, double within) {
    const Way ahead = way_between({}, unit_vector(threat.facing));
    const double along = ahead.x * to_hydra.x + ahead.y * to_hydra.y,
                 beside = ahead.x * to_hydra.y - ahead.y * to_hydra.x;
    if (along < 0 || along > within || std::abs(beside) > 55) return {};
    return beside > 0 ? Way{-ahead.y * 100, ahead.x * 100} : Way{ahead.y * 100, -ahead.x * 100};
}

inline std::uint32_t fight(const World& world, const CreatureView& hydra) {
    Way way;
    bool dashes = false;
    for (const CreatureId id : world.creatures()) {
        const CreatureView other = *world.view(id);
        const Way away = way_between(other.position, hydra.position);
        const bool attacks = other.state == "attack";
        if (other.kind == "berry" && hydra.health < 4) way.add(away, -2);
        if (other.kind == "venom") way.add(sidestep(other, away, 220), 4);
        if (other.kind == "hunter" && attacks) way.add(sidestep(other, away, 220), 4);
        if (other.kind == "biter" && attacks && other.frame >= 2 && away.length() < 90) way.add(away, 2);
        if (other.kind == "queen" && attacks && other.frame < 4 && away.length() < 230) {
            way.add(away, 6);
            dashes = other.frame == 2;
        }
    }
    const std::optional<CreatureView> prey = world.view(hydra.target);
    const Way to_prey = way_between(hydra.position, prey ? prey->position : Vec2{640, 360});
    if (to_prey.length() > (prey && prey->kind == "queen" ? 95 : 55)) way.add(to_prey, 1);

    const auto bit_if = [](bool wanted, Action action) { return wanted ? PlayerInput::bit(action) : 0; };
    const double lean = std::max(way.length() * 0.38, 0.1);
    const bool fires = prey && to_prey.length() > 130 && to_prey.length() < 380 && way.length() < 2.5;
    return bit_if(way.x > lean, Action::right) | bit_if(way.x < -lean, Action::left) |
           bit_if(way.y > lean, Action::down) | bit_if(way.y < -lean, Action::up) | bit_if(dashes, Action::jump) |
           bit_if(fires && world.tick() % 60 < 6, Action::attack);
}

// The actions to hold now.
inline std::uint32_t decide(const World& world) {
    const bool has_practised = world.level() == 0 && world.tick() > 900;
    if (!world.screen().empty() || has_practised)
        return world.tick() % 90 < 6 && world.tick() > 80 ? PlayerInput::bit(Action::confirm) : 0;
    for (const CreatureId id : world.creatures()) {
        if (world.view(id)->kind == "hydra") return fight(world, *world.view(id));
    }
    return 0;
}

}  // namespace bestiary::bot::hydra
