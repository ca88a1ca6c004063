// The key `levels`: text levels and editors' maps, with their definitions.
#pragma once

#include "bake/cache/work_cache.h"
#include "bake/level/map_bake.h"

namespace bestiary::baker {

class LevelBaker {
public:
    LevelBaker(const GameFiles& files, WorkCache& cache, AtlasBuilder& atlas, FieldFilter& filter, Problems& problems)
        : files_(files), cache_(cache), atlas_(atlas), filter_(filter), problems_(problems) {}

    // Reads the levels' definitions. Where game.toml is silent on `tile` and `view`, it adds those of the first level.
    // `also` is a map to add after the others, unless it is among them.
    void prepare(GameAssetsDef& assets, Node& game, const std::string& also);
    // Unless it `spawns`, the maps are only to be looked at.
    std::vector<Level> bake(const GameAssetsDef& game, Legend& legend, CreatureTrees& creatures, bool spawns);

private:
    // Each file is read once, however many of its levels are picked.
    std::vector<SourceLevel>& all_in(const Located& file);
    std::vector<SourceLevel> read_maps(const Located& map);
    void add_levels(const Node& tree, const GameAssetsDef& game, Legend& legend, CreatureTrees& creatures);
    std::optional<Level> bake_map(MapBake& map, const LevelAssetsDef& def, Node& tree);
    void add(std::optional<Level> level, Node tree, const LevelAssetsDef& def, const GameAssetsDef& game);
    Backdrop backdrop(const Located& path);

    const GameFiles& files_;
    WorkCache& cache_;
    AtlasBuilder& atlas_;
    FieldFilter& filter_;
    Problems& problems_;
    std::vector<Node> trees_;
    std::optional<std::vector<SourceLevel>> first_maps_;
    std::map<std::string, std::vector<SourceLevel>> open_files_;
    std::set<std::string> warned_;
    std::map<std::string, Backdrop> backdrops_;
    std::vector<Level> levels_;
    std::int64_t cells_ = 0;
    bool spawns_ = true;
};

// Without the "#" that picks one level of a project, and what follows it.
std::string map_file_of(const std::string& map);

}  // namespace bestiary::baker
