// Bakes the maps that are laid into levels during play: those of game.toml's `stamps`, and of each level's `generate`.
#pragma once

#include <functional>

#include "bake/game_files.h"
#include "bake/level/legend.h"

namespace bestiary::baker {

struct RoomSources {
    const GameAssetsDef& game;
    const GameFiles& files;
    Legend& legend;
    std::function<std::vector<Level>(const Node&)> bake_maps;  // Bakes the maps that a level's tree names.
    Problems& problems;
};

// Fills in Package::rooms and each Level::generator, and reports a pool that cannot make a level. Call it after the
// levels are baked.
void bake_rooms(const RoomSources& sources, Package& package);

}  // namespace bestiary::baker
