// Compiles the keys that name levels and join them into a world of rooms.
#include <algorithm>
#include <cctype>

#include "language/keys/asset_keys.h"
#include "language/problems.h"
#include "language/rules/syntax.h"
#include "language/tables/steps.h"

namespace bestiary::language {
namespace {

std::string title_from_name(std::string name) {
    std::replace(name.begin(), name.end(), '_', ' ');
    if (!name.empty()) name.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(name.front())));
    return name;
}

}  // namespace

void declare_levels(const std::vector<LevelDef>& defs, const Scope& director, Problems& problems) {
    Game& game = director.game;
    Symbols& symbols = director.symbols;
    Names given;
    for (const LevelDef& def : defs) {
        if (!def.name) continue;
        const std::string name = lower_case(def.name->text);
        if (!is_plain_name(name) || given.find(name)) {
            add_error(problems, def.name->place,
                      R"(a level needs a name of its own, of letters, digits and _; rename "{}", or use `title`)",
                      def.name->text);
        }
        given.add(name);
    }
    const std::vector<std::string> names = distinct_level_names(game.package.levels);
    for (std::size_t i = 0; i < defs.size(); ++i) {
        const LevelDef& def = defs[i];
        const std::string& name = names[i];
        const std::string title = def.title ? def.title->text : title_from_name(name);
        symbols.levels.names.add(name);
        symbols.titles.names.add(title);
        LevelRules& rules = game.levels[i];
        rules.name = symbols.name(name);
        rules.title = symbols.name(title);
        rules.at = def.at;
        rules.depth = def.depth;
        game.has_rooms |= def.at.has_value();
    }
}

void compile_rooms(const std::vector<LevelDef>& levels, const std::vector<CreatureDef>& creatures, Game& game) {
    for (std::size_t i = 0; i < levels.size(); ++i)
        game.levels[i].remembers = levels[i].remember.value_or(game.has_rooms);
    const bool any_steers =
        std::any_of(game.kinds.begin(), game.kinds.end(), [](const Kind& kind) { return kind.uses.steers; });
    const std::vector<KindId>& followed = game.groups[game.followed_group];
    for (std::size_t i = 0; i < creatures.size(); ++i) {
        const auto id = static_cast<KindId>(i + 1);
        Kind& kind = game.kinds[i + 1];
        // A game that is played only by tapping has no kind that steers, so the camera tells who the player is.
        const bool is_player = any_steers ? kind.uses.steers : std::binary_search(followed.begin(), followed.end(), id);
        Value& travels = kind.variables[static_cast<std::size_t>(VariableId::travels)].initial;
        if (creatures[i].find(VariableId::travels) == nullptr) travels = is_player && !kind.physics.rides ? 1 : 0;
        kind.leads = is_player && travels != 0;
        if (kind.leads) game.leader_kinds.push_back(id);
    }
}

}  // namespace bestiary::language
