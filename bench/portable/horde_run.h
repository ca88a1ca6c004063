// The part of the horde workloads that is timed. bestiary-bench and the browser's benchmark both play it.
#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include <bestiary/creature.h>
#include <bestiary/world.h>

#include "../horde_inputs.h"

namespace bestiary::bench {

inline constexpr int tile_pixels = 16;

inline Vec2 in_pixels(TilePoint place) {
    const auto along = [](double tiles) { return Fixed::from_raw(std::llround(tiles * tile_pixels * Fixed::one)); };
    return {along(place.x), along(place.y)};
}

struct HordeRun {
    HordeRun(const Content& content, HordeInputs given) : inputs(std::move(given)), world(content) {
        player = world.spawn({content.kind("player").or_exit(), in_pixels(inputs.path.front())});
        const KindId kind = content.kind("enemy").or_exit();
        for (const Start& start : inputs.starts) {
            const CreatureId id = enemies.emplace_back(world.spawn({kind, in_pixels(start.place)}));
            world.creature(id).set("delay", Time::ticks(start.delay).in_seconds());
        }
    }

    void play(int frame) {
        world.creature(player).place(in_pixels(inputs.path[static_cast<std::size_t>(frame)]));
        world.step();
        for (const Event& event : world.events()) {
            attacks += event.type == Event::Type::state && event.name == "attack" ? 1 : 0;
            hits += event.type == Event::Type::hit ? 1 : 0;
        }
    }

    HordeInputs inputs;
    World world;
    CreatureId player;
    std::vector<CreatureId> enemies;
    int attacks = 0;
    int hits = 0;
};

}  // namespace bestiary::bench
