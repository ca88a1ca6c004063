// Turns the key `world` of game.toml into one level for each room, as if the author had listed them with their places.
#pragma once

#include <functional>

#include "bake/game_files.h"
#include "import/level/source_level.h"

namespace bestiary::baker {

// Returns all the levels in a map file, or none after it has reported an error.
using MapReader = std::function<const std::vector<SourceLevel>&(const Located& file)>;

// `shared` has the keys for every room, and the world's file as its `map`. Each tree that is returned has a `map`.
std::vector<Node> read_world_rooms(const Node& shared, const GameFiles& files, const MapReader& read_maps,
                                   Problems& problems);

}  // namespace bestiary::baker
