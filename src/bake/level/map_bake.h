// The shared state and the four steps that convert a Tiled or LDtk map into a Level. The steps run in the order in
// which they are declared.
#pragma once

#include <map>
#include <set>

#include "bake/level/field_filter.h"
#include "bake/level/legend.h"
#include "bake/level/map_pictures.h"

namespace bestiary::baker {

// An LDtk entity, as a reference from another level finds it.
struct EntityPlace {
    std::string level;  // The level's name in its project.
    Box bounds;
};
// The entities of one LDtk project, by their ids.
using EntityPlaces = std::map<std::string, EntityPlace>;

// A variable of a placed creature that is to hold the name of a level. That name is known once all levels are baked.
struct LevelReference {
    std::size_t value = 0;  // An index into Level::initial_values.
    std::string level;      // As in EntityPlace, or empty for the creature's own level.
    std::string field;
};

struct MapBake {
    SourceLevel& source;
    std::string file;    // The file that line numbers refer to, relative to the game's folder.
    std::string folder;  // The folder that the map's paths are relative to.
    const GameFiles& files;
    const GameAssetsDef& game;
    Legend& legend;
    CreatureTrees& creatures;
    Problems& problems;
    std::set<std::string>& warned;  // The subjects of the warnings so far, shared by all levels.
    FieldFilter& filter;
    MapPictures& pictures;
    bool spawns = true;  // False if the map is only being viewed, and gets no creatures.
    const EntityPlaces* entities = nullptr;

    Level level;
    std::vector<LevelReference> level_references;
    std::vector<std::size_t> spawning_layers;  // The indexes of the layers that hold creatures.
    std::set<std::size_t> decorative_layers;   // The layers whose tiles never collide.
    std::vector<std::size_t> undrawn_cells;    // The cells of objects that collide, but whose tiles are missing.
    // The arguments that `warn_of_unknown_class` has already seen.
    std::set<std::pair<std::string, bool>> checked_classes;

    // Returns the position of a creature that fills this box: the bottom centre in the side view, and otherwise the
    // centre.
    Vec2 spawn_position(const Box& box) const {
        return {box.centre().x, game.view == View::side ? box.bottom() : box.centre().y};
    }
    // Returns the position of the creature that this object spawns.
    Vec2 spawn_position(const MapObject& object) const;
    // Returns the kind to place for a creature that a layer shows as `picture`, which is null if it shows nothing. A
    // creature without art wears that picture. `changes` are as in CreatureTrees::add_placed.
    std::uint32_t kind_to_place(const Placement& creature, const MapLayer& layer, const Stamp* picture,
                                std::vector<Node> changes, int line);
    // Warns only the first time for each subject `about`, and stops when the game has had too many warnings.
    void warn_once(const std::string& about, int line, std::string message) const {
        constexpr std::size_t limit = 40;
        if (warned.size() < limit && warned.insert(about).second)
            problems.push_back({{file, line}, std::move(message), true});
    }

    // Warns that the class of an object or a tile (its Tiled class or LDtk identifier) spawns no creature. If the class
    // may have another purpose, this warns only if it looks like a misspelt creature.
    void warn_of_unknown_class(const std::string& name, int line, bool may_have_other_use);

    // Looks up the tile or creature that a tile's or an object's names refer to, in the order that docs/levels.md
    // gives.
    std::optional<LegendEntry> meaning_of(const Labels& labels) const;
    std::optional<LegendEntry> meaning_of(const MapObject& object) const;
    // If a tile or an object has no class or property that Bestiary knows, its layer's name decides. For example, every
    // tile on a layer named "Collisions" is solid.
    std::optional<LegendEntry> meaning_from_layer(const Labels& own, const MapLayer& layer) const;
    // Tells whether a property such as `solid = false` rules out this type of collision.
    bool denies(const Labels& labels, Collision collision) const;
};

// Sets the collision tile of each cell, and places the creatures that are painted as tiles.
void bake_terrain(MapBake& map);
// Gives each cell the light of any tile or object on it, unless that is a creature.
void bake_tile_lights(MapBake& map);
// Places the creatures that are objects in the map, with their properties and patrol routes.
void bake_objects(MapBake& map);
// Adds the visible layers to the level, and their art to the atlas. `depths` is the level's key `layers`, which says
// whether a layer is drawn under, among or over the creatures.
void bake_scenery(MapBake& map, const std::vector<Named<Depth>>& depths);

// The last part of `bake_scenery` for a staggered or hexagonal map. It makes the layers sort as their cells lie.
void fit_scenery_to_stagger(MapBake& map);

}  // namespace bestiary::baker
