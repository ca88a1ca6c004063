// What the names in one kind's rules can mean.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "content/game.h"
#include "content/names.h"

namespace bestiary {

// The names that all of a game's rules share.
struct Symbols {
    Names variables;    // By VariableId.
    Names state_names;  // By State::name_id, less 1.
    Names kinds;        // In lower case; by KindId, less 1.
    Names groups;       // In lower case; by GroupId.
    std::set<VariableId> written_by_others;
};

struct Scope {
    Game& game;
    Symbols& symbols;
    Kind& kind;
    bool is_director = false;
    bool art_failed = false;  // Its clips are unknown, so they cause no further messages.
    Names states;
    std::set<VariableId> written;

    // A name of one of the types that are constants. With no such name, `why_not` says so and offers the nearest.
    std::optional<Value> resolve(Type type, const std::string& name, std::string& why_not) const;

    std::optional<VariableId> variable(const std::string& name) const;
    bool declares(VariableId variable) const { return kind.variables[static_cast<std::size_t>(variable)].declared; }
};

}  // namespace bestiary
