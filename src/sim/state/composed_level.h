// A level with rooms laid into it: a generated one, or one that a rule has stamped. It is a cache, which
// sim/generation/composition.h builds from WorldState::placed_rooms.
#pragma once

#include "model/game.h"
#include "sim/layer.h"

namespace bestiary::sim {

struct ComposedLevel {
    // What it was built from. Holding the content keeps another version from taking the same address.
    Content content;
    std::uint32_t index = 0;  // An index into Package::levels.
    RoomLayout rooms;

    Level level;
    LevelRules rules;
    // For each of Package::rooms, where its tile art begins in the level's scenery, once it has been added.
    std::vector<std::optional<std::uint32_t>> first_tile_art;
    // How many of the scenery's layers belong to the level itself. Stamps are drawn in the layers after those.
    std::size_t own_layers = 0;
};

}  // namespace bestiary::sim
