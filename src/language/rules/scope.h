// What the names in one kind's rules can mean.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "language/names.h"
#include "model/game.h"

namespace bestiary::language {

// The names that one variable or word can have, so that a misspelt one is found.
struct Choices {
    std::string what;  // Completes `no … "x"`.
    Names names;
};

struct Sending {
    MessageId message{};
    Place place;
    std::vector<KindId> to;  // Empty if it may be anyone.
};

// The names that all of a game's rules share.
struct Symbols {
    Names variables;                       // By VariableId.
    std::map<VariableId, Choices> closed;  // The variables that list their names.
    Names names;                           // By their value.
    Choices states{"state"};
    Choices kinds{"creature"};  // In lower case; by KindId, less 1.
    Choices tiles{"tile"};
    Choices screens{"screen"};  // By ScreenId.
    Names groups;               // In lower case; by GroupId.
    Names messages;
    Names sounds;  // In lower case; by SoundId, less 1.
    Names particles;

    std::set<VariableId> written_by_others;
    std::set<VariableId> read;
    std::set<Action> named_actions;
    Problems warnings;  // Apart, since the checker takes any new problem for a mistake.
    std::vector<Sending> sendings;
    std::vector<Located> awaited;  // The `on.NAME` that only a `send` can set off.

    Value name(const std::string& text) { return static_cast<Value>(names.add(text)); }
};

struct Scope {
    Game& game;
    Symbols& symbols;
    Kind& kind;
    KindId id{};
    std::string file;         // Its own, as against those that it is `like`.
    bool art_failed = false;  // Its clips are unknown, so they cause no further messages.
    struct {
        bool can_be_hurt = true;
        bool visible = true;
    } usual;  // What its states are unless they say otherwise.
    Names states;
    Names shapes;
    std::set<VariableId> written;
    std::optional<Located> platformer_word;  // One that its rules use, and a free body cannot do.
    std::map<VariableId, Located> first_names;
    // The state whose rules are being compiled, if any, and each change of state found so far: from, to.
    StateId compiling = no_state;
    std::set<std::pair<StateId, StateId>> ways;

    bool is_director() const { return !game.is_creature(id); }

    // A name of one of the types that are constants. With no such name, `why_not` says so and offers the nearest.
    std::optional<Value> resolve(Type type, const std::string& name, std::string& why_not) const;
    // Likewise, for the value of a key. A failure is reported.
    std::optional<Value> resolve(Type type, const Located& name, Problems& problems) const;
    // With no `choices`, any name in the game will do.
    std::optional<Value> resolve_name(const Choices* choices, const std::string& name, std::string& why_not) const;

    std::optional<VariableId> variable(const std::string& name) const;
    bool declares(VariableId variable) const { return kind.variables[static_cast<std::size_t>(variable)].declared; }

    ExprId emit(ExprOp query, Arguments args = {}, Value constant = 0) const;
};

}  // namespace bestiary::language
