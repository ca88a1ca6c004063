// From an editor's level to one of a game's. The three steps run in this order.
#pragma once

#include <set>

#include "bake/atlas_builder.h"
#include "bake/level/legend.h"

namespace bestiary {

struct MapBake {
    SourceLevel& source;
    std::string file;    // That its lines count in, from the game's folder.
    std::string folder;  // That its paths are from.
    const GameDef& game;
    Legend& legend;
    CreatureTrees& creatures;
    Problems& problems;
    std::set<std::string>& warned;  // What the game's levels have been warned of.
    bool spawns = true;

    Level level;
    std::vector<std::size_t> spawning_layers;

    void refuse(int line, std::string message) const { problems.push_back({{file, line}, std::move(message)}); }
    void warn(int line, std::string message) const { problems.push_back({{file, line}, std::move(message), true}); }

    // Where a creature stands that fills this box.
    Vec2 standing_place(const Box& box) const {
        return {box.centre().x, game.view == View::side ? box.bottom() : box.centre().y};
    }
    void warn_once(const std::string& about, int line, std::string message) const {
        constexpr std::size_t most = 40;
        if (warned.size() < most && warned.insert(about).second) warn(line, std::move(message));
    }

    // These follow the order that docs/levels.md gives.
    std::optional<LevelGlyph> meaning_of(const Marks& marks) const;
    std::optional<LevelGlyph> meaning_of(const MapObject& object) const;
    // It has a property that would make it a wall, but is false.
    bool denies_wall(const Marks& marks) const;
};

// Fills the cells, and places the creatures that tiles stand for.
void bake_terrain(MapBake& map);
// Places the creatures that objects stand for, with their fields and routes.
void bake_objects(MapBake& map);
// `depths` is the level's key `layers`.
void bake_scenery(MapBake& map, const std::vector<Named<Depth>>& depths, AtlasBuilder& atlas);

}  // namespace bestiary
