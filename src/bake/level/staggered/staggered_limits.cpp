#include "bake/level/staggered/staggered_limits.h"

#include <algorithm>

#include "bake/toml_tree.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

const Node* first_use_of(const Node& tree, std::string_view word) {
    if (tree.text.find(word) != std::string::npos) return &tree;
    for (const Node& child : tree.children) {
        if (const Node* found = first_use_of(child, word)) return found;
    }
    return nullptr;
}

}  // namespace

void check_staggered_maps(const Game& game, const StaggeredMaps& maps, Problems& problems) {
    const auto is_staggered = [&](const Level& level) {
        const Node* map = level.definition.find("map");
        return map != nullptr && maps.contains(map->text);
    };
    const Package& package = game.package;
    // In a game that has square levels too, a kind that no staggered map places may be meant for those.
    const bool has_no_other_levels = std::ranges::all_of(package.levels, is_staggered);
    for (const Level& level : package.levels) {
        if (!is_staggered(level)) continue;
        const Node& map = *level.definition.find("map");
        const std::string& name = maps.at(map.text);
        std::vector<bool> may_be_there(package.creatures.size(), has_no_other_levels);
        for (const Placement& placement : level.placements) may_be_there[placement.kind] = true;

        std::vector<const Node*> trees{&level.definition};
        if (has_no_other_levels) trees.push_back(&package.game);
        for (std::size_t i = 0; i < may_be_there.size(); ++i) {
            // The game's first kind is its director, which has no tree among the creatures.
            const Kind& kind = game.kinds[i + 1];
            if (may_be_there[i]) trees.push_back(&package.creatures[i]);
            if (!kind.is_grid_body() || !(may_be_there[i] || kind.leads)) continue;
            add_error(problems, line_of(map),
                      R"("{}" is a {} map, where a grid body cannot move; give {} the key body.kind = "free")",
                      map.text, name, kind.name);
        }
        for (const Node* tree : trees) {
            if (const Node* rule = first_use_of(*tree, "set_tile(")) {
                add_warning(problems, line_of(*rule),
                            "in a {} map, set_tile changes a square of {} pixels, and not a whole cell of the map; "
                            "for a door or a wall that breaks, use a solid creature",
                            name, game.tile_size);
            }
        }
    }
}

}  // namespace bestiary::baker
