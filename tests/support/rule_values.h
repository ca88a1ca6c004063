// Shorthands for tests of single rules.
#pragma once

#include "support/stage.h"

namespace bestiary::test {

// Returns the name that a variable holds, of the game if there is no creature.
inline std::string name_in(const Stage& stage, const std::string& variable, CreatureId of = {}) {
    return std::string(std::get<std::string_view>(stage.variable(variable, of).value));
}

inline std::vector<int> emitted(const Stage& stage, const std::string& name) {
    return stage.ticks_of(Event::Type::emit, name);
}

// Runs a rule once in game.toml, which has a number `n` and the given further keys, and returns `n`.
inline Number result_of(const std::string& rule, const std::string& keys = "") {
    return Stage(Draft().game("vars.n = 0\nenter = [\"" + rule + "\"]\n" + keys)).number("n");
}

inline bool is_true(const std::string& condition, const std::string& keys = "") {
    return result_of("n = 1 if " + condition, keys) == 1;
}

inline std::string errors_in(const std::string& rule, const std::string& keys = "") {
    return Draft().game("vars.n = 0\nenter = [\"" + rule + "\"]\n" + keys).errors();
}

}  // namespace bestiary::test
