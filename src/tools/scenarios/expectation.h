// Parses and checks one line of a scenario's `expect` list, such as "never hero.health == 0" or "count(bat) == 0 within
// 5".
#pragma once

#include <optional>

#include "language/rules/script.h"
#include "sim/state/simulation.h"
#include "tools/layer.h"

namespace bestiary::tools {

inline std::int64_t nearest_ticks(Number seconds) {
    return (seconds.raw * ticks_per_second + Number::one / 2) / Number::one;
}

// Evaluates a condition in three-valued logic: the result is nothing if it depends on a creature that does not exist.
// Ordinary rules read 0 from such a creature, so a goblin that had fallen to its death would pass a test for reaching
// the top ledge.
std::optional<bool> evaluate_strictly(const Simulation& sim, ExprId id);
// Returns the text of `line` from offset `from` up to `to`, as a node that knows its own position in the file.
Node part_of(const Node& line, std::size_t from, std::size_t to);

class Expectation {
public:
    // Parses a line, which must outlive the result. Returns nothing after adding an error to `problems`. An Expectation
    // must not be moved after `compile`.
    static std::optional<Expectation> read(const Node& line, Problems& problems);
    // Compiles the condition. `director` is the scope of the rules of game.toml, so it can use what they can read.
    void compile(Scope& director, Problems& problems);

    // Returns the last tick that a `within` allows, or 0 for other expectations.
    std::int64_t deadline() const { return deadline_; }
    // Whether this is a `within` whose condition has been true.
    bool is_met() const { return is_met_; }
    // Returns true for an `always`, false for a `never`, and nothing for the others.
    std::optional<bool> lasting_value() const {
        return when_ == When::always || when_ == When::never ? std::optional(when_ == When::always) : std::nullopt;
    }
    ExprId compiled() const { return compiled_; }
    // Call this after each tick, counting ticks from the start of the scenario. Returns a problem if the expectation
    // has failed.
    std::optional<Problem> check(const Simulation& sim, std::int64_t tick, bool is_last);

private:
    enum class When : std::uint8_t { always, never, finally, within };

    const Node* line_ = nullptr;
    When when_ = When::within;
    std::int64_t deadline_ = 0;
    Node condition_;
    ExprId compiled_ = no_expr;
    bool is_met_ = false;
    bool had_value_ = false;  // Whether the condition has ever had a value. A `never` fails if it has not.
};

}  // namespace bestiary::tools
