// One line of a scenario's `expect`.
#pragma once

#include <optional>

#include "language/rules/scope.h"
#include "sim/state/simulation.h"
#include "tools/layer.h"

namespace bestiary::tools {

inline std::int64_t nearest_ticks(Number seconds) {
    return (seconds.raw * ticks_per_second + Number::one / 2) / Number::one;
}

// Nothing if it hangs on a creature that is not there. To the rules such a one's `y` is 0, by which a goblin that had
// fallen to its death would have reached the highest ledge.
std::optional<bool> answer(const Simulation& sim, ExprId id);
// Some of its text, with the place that this has in the file.
Node part_of(const Node& line, std::size_t from, std::size_t to);

class Expectation {
public:
    // The line must outlive it. Once compiled, it must stay where it is.
    static std::optional<Expectation> read(const Node& line, Problems& problems);
    void compile(Scope& director, Problems& problems);

    // The last tick of a `within`, or else 0.
    std::int64_t deadline() const { return deadline_; }
    bool is_met() const { return is_met_; }
    // After each tick, counted from the scenario's start. It gives a failure.
    std::optional<Problem> judge(const Simulation& sim, std::int64_t tick, bool is_last);

private:
    enum class When : std::uint8_t { always, never, finally, within };

    const Node* line_ = nullptr;
    When when_ = When::within;
    std::int64_t deadline_ = 0;
    Node condition_;
    ExprId compiled_ = no_expr;
    bool is_met_ = false;
    bool was_answered_ = false;
};

}  // namespace bestiary::tools
