// From an editor's level to one of a game's. The three steps run in this order.
#pragma once

#include <set>

#include "bake/level/field_filter.h"
#include "bake/level/legend.h"
#include "bake/sprite/atlas_builder.h"

namespace bestiary::baker {

struct MapBake {
    SourceLevel& source;
    std::string file;    // That its lines count in, from the game's folder.
    std::string folder;  // That its paths are from.
    const GameFiles& files;
    const GameAssetsDef& game;
    Legend& legend;
    CreatureTrees& creatures;
    Problems& problems;
    std::set<std::string>& warned;  // What the game's levels have been warned of.
    FieldFilter& filter;
    bool spawns = true;

    Level level;
    std::vector<std::size_t> spawning_layers;
    std::set<std::size_t> decorative_layers;                 // Those that the map has exempted from making walls.
    std::set<std::pair<std::string, bool>> checked_classes;  // What `warn_of_unknown_class` has been asked.

    void refuse(int line, std::string message) const { problems.push_back({{file, line}, std::move(message)}); }
    void warn(int line, std::string message) const { problems.push_back({{file, line}, std::move(message), true}); }

    // Where a creature stands that fills this box.
    Vec2 standing_place(const Box& box) const {
        return {box.centre().x, game.view == View::side ? box.bottom() : box.centre().y};
    }
    // Where the creature of this object stands.
    Vec2 standing_place(const MapObject& object) const;
    void warn_once(const std::string& about, int line, std::string message) const {
        constexpr std::size_t most = 40;
        if (warned.size() < most && warned.insert(about).second) warn(line, std::move(message));
    }

    // For a class that starts no creature. If it may have another use, only a near miss is reported.
    void warn_of_unknown_class(const std::string& name, int line, bool may_have_other_use);

    // These follow the order that docs/levels.md gives.
    std::optional<LevelGlyph> meaning_of(const Marks& marks) const;
    std::optional<LevelGlyph> meaning_of(const MapObject& object) const;
    // What a tile or an object whose own names mean nothing takes from its layer.
    std::optional<LevelGlyph> meaning_from_layer(const Marks& own, const MapLayer& layer) const;
    // Whether one of the properties that are false would give this collision if it were true.
    bool denies(const Marks& marks, Collision collision) const;
};

// Fills the cells, and places the creatures that tiles stand for.
void bake_terrain(MapBake& map);
// Places the creatures that objects stand for, with their fields and routes.
void bake_objects(MapBake& map);
// `depths` is the level's key `layers`.
void bake_scenery(MapBake& map, const std::vector<Named<Depth>>& depths, AtlasBuilder& atlas);

}  // namespace bestiary::baker
