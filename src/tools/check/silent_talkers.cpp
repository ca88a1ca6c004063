// Finds the creatures that a map places to be talked to, but that have nothing to say.
#include <map>

#include <fmt/core.h>

#include "core/text.h"
#include "sim/systems/tiles.h"
#include "tools/check/level_check.h"

namespace bestiary::tools {

void check_talkers_have_conversations(const Game& game, const RuleIndex& rules, Problems& problems) {
    const auto found = std::ranges::find(game.variables, "conversation", &Variable::name);
    if (found == game.variables.end() || game.dialogue.blocks.empty()) return;
    const auto conversation = static_cast<VariableId>(found - game.variables.begin());
    for (std::size_t kind = 0; kind < game.kinds.size(); ++kind) {
        const auto sets_it = [&](const Rule& rule) { return rule.assigns({conversation}); };
        if (std::ranges::any_of(rules.of(static_cast<KindId>(kind)), sets_it)) return;
    }
    each_map(game.package, [&](const Level& map) {
        std::map<std::size_t, bool> is_given;
        for (const InitialValueDef& given : map.initial_values) {
            if (given.value.key == "conversation") is_given[given.placement] = lower_case(given.value.text) != "none";
        }
        std::set<std::string> reported;
        for (std::size_t i = 0; i < map.placements.size(); ++i) {
            const Placement& placement = map.placements[i];
            const Kind& kind = game.kinds[placement.kind + 1];
            const VariableSlot& own = kind.variables[static_cast<std::size_t>(conversation)];
            const Node* tags = game.package.creatures[placement.kind].find("tags");
            const bool is_talkable =
                own.declared && tags != nullptr && std::ranges::count(tags->children, "talkable", &Node::text) > 0;
            if (!is_talkable || (is_given.contains(i) ? is_given[i] : own.initial != no_name) ||
                !reported.insert(kind.name).second)
                continue;
            const Point tile = cell_of_position(placement.at, map.size_in_tiles, game);
            problems.push_back(problem_in_map(
                map, tile.y,
                fmt::format(
                    R"(the {} on tile {}, {} has nothing to say; give it the title of a node, as in vars.conversation = "Elder")",
                    kind.name, tile.x, tile.y),
                true));
        }
    });
}

}  // namespace bestiary::tools
