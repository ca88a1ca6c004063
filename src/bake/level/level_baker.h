// Bakes the levels that game.toml names in `world` and `levels`, from text files and from Tiled and LDtk maps.
#pragma once

#include "bake/cache/work_cache.h"
#include "bake/level/map_bake.h"
#include "bake/level/staggered/staggered_limits.h"

namespace bestiary::baker {

class LevelBaker {
public:
    LevelBaker(const GameFiles& files, WorkCache& cache, AtlasBuilder& atlas, FieldFilter& filter, Problems& problems)
        : files_(files), cache_(cache), atlas_(atlas), filter_(filter), problems_(problems) {}

    // Reads the levels' definitions. If the first level is a Tiled or LDtk map, it supplies the `tile` and, if it is
    // isometric, the `view` that game.toml does not set. These are set in both `assets` and `game`. `also` is the path
    // of an extra map to add if it is not listed.
    void prepare(GameAssetsDef& assets, Node& game, const std::string& also);
    // Bakes every level. If `spawns` is false, the maps are only for viewing, and get no creatures.
    std::vector<Level> bake(const GameAssetsDef& game, Legend& legend, CreatureTrees& creatures, bool spawns);
    // Bakes the maps that a level's tree names, without making them levels of the game. `levels` is the result of
    // `bake`.
    std::vector<Level> bake_apart(const Node& tree, const std::vector<Level>& levels, const GameAssetsDef& game,
                                  Legend& legend, CreatureTrees& creatures);

    const StaggeredMaps& staggered_maps() const { return staggered_maps_; }

private:
    // Returns all the levels in a map file. They stay in `open_files_`, so that picking several levels with "#NAME"
    // reads the file only once.
    std::vector<SourceLevel>& all_in(const Located& file);
    std::vector<SourceLevel> read_maps(const Located& map);
    void add_levels(const Node& tree, const GameAssetsDef& game, Legend& legend, CreatureTrees& creatures);
    // Returns a tree for each room of the key `world`, with the room's map and place.
    std::vector<Node> read_world(const Node& item);
    // Adds a level's tree. One that has the map of a room of the world adds its keys to that room.
    void add_tree(Node tree);
    void resolve_level_references(const std::vector<Level>& destinations);
    void choose_first_level(const GameAssetsDef& game, const CreatureTrees& creatures);
    std::optional<Level> bake_map(MapBake& map, const LevelAssetsDef& def, Node& tree);
    void add(std::optional<Level> level, Node tree, const LevelAssetsDef& def, const GameAssetsDef& game);
    Backdrop backdrop(const Located& path);

    const GameFiles& files_;
    WorkCache& cache_;
    AtlasBuilder& atlas_;
    MapPictures pictures_{atlas_};
    FieldFilter& filter_;
    Problems& problems_;
    std::vector<Node> trees_;
    std::map<std::string, std::size_t> rooms_by_map_;  // For each room of `world`, its index in `trees_`.
    std::map<std::string, EntityPlaces> entities_;     // By the project's file.
    std::vector<std::pair<std::size_t, LevelReference>> level_references_;  // With the index of the referring level.
    std::optional<std::vector<SourceLevel>> first_maps_;  // The maps that `prepare` has read, which `bake` then uses.
    std::map<std::string, std::vector<SourceLevel>> open_files_;
    std::set<std::string> warned_;
    std::map<std::string, Backdrop> backdrops_;
    std::vector<Level> levels_;
    std::int64_t cells_ = 0;  // The approximate memory use of all levels, in cells, which is limited.
    bool spawns_ = true;
    bool is_baking_apart_ = false;
    StaggeredMaps staggered_maps_;
};

}  // namespace bestiary::baker
