// Fills in the lookups that let a variable stand for a state, a clip, a sound or the like, as in `play(pose)`.
#include <utility>

#include "language/problems.h"
#include "language/rules/vocabulary.h"
#include "language/tables/steps.h"

namespace bestiary::language {

void fill_pending_lookups(std::vector<Scope>& scopes, Problems& problems) {
    Game& game = scopes.front().game;
    Symbols& symbols = scopes.front().symbols;
    // A name that is no group stands for this one, which has no members.
    const auto empty_group = static_cast<Value>(symbols.groups.all().size());
    game.groups.resize(symbols.groups.all().size() + 1);
    for (const auto& [id, type, kind, state, choices, place] : std::exchange(symbols.pending_lookups, {})) {
        Scope& scope = scopes[static_cast<std::size_t>(kind)];
        const std::vector<std::string>& names = (choices != nullptr ? choices->names : symbols.names).all();
        symbols.expansion_left -= static_cast<std::int64_t>(names.size());
        if (symbols.expansion_left < 0) {
            if (!has_errors(problems))
                add_error(problems, place,
                          "too many rules choose among too many names; give the variables lists of names");
            return;
        }
        Lookup& lookup = game.lookups[id];
        lookup.otherwise = type == Type::group ? empty_group : type == Type::sound ? no_sound : not_found;
        // The states, kinds and screens of the whole game cannot all be expected to have a clip or a sound.
        const bool must_all_exist = choices != nullptr && choices != &symbols.states && choices != &symbols.kinds &&
                                    choices != &symbols.screens && choices != &symbols.tiles &&
                                    choices != &symbols.levels && !scope.art_failed;
        scope.compiling = state;
        for (std::size_t i = 0, count = names.size(); i < count; ++i) {
            const std::string name = names[i];
            if (name.empty() || name == "none" || (!must_all_exist && !scope.find(type, name))) continue;
            std::string why_not;
            const std::optional<Value> value = scope.resolve(type, name, why_not);
            if (!value) {
                add_error(problems, place, R"(this can be the {} "{}", but there is {})", choices->what, name, why_not);
                break;
            }
            // A state that has been taken away counts as not found, so a `go` to it does nothing.
            if (type == Type::own_state && *value == no_state) continue;
            lookup.add(symbols.name(name), *value);
            if (type == Type::own_state) scope.transitions.emplace(state, static_cast<StateId>(*value));
        }
        scope.compiling = no_state;
    }
}

}  // namespace bestiary::language
