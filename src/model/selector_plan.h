// The query plans of the selectors over creatures, such as `nearest` and `count`. As in a database, a plan splits a
// condition into the parts that an index can answer, and a residual that is tested on each creature that the index
// gives.
//
// The "members" are the creatures of the selector's group, and the "asker" is the creature that evaluates it.
#pragma once

#include <array>
#include <cstdint>

#include "model/rules.h"

namespace bestiary::model {

// A set of things about a creature that can change while rules run. Variables share bits, which can only cause needless
// work.
using Changes = std::uint64_t;
inline constexpr Changes change_of_presence = 1;  // The creature has just spawned, or has been placed again.
inline constexpr Changes change_of_state = 2;
inline constexpr Changes change_by_action =
    4;  // Whatever an action or the senses change, such as `facing` or `target`.
inline constexpr Changes any_change = ~Changes{0};
constexpr Changes change_of(VariableId variable) { return Changes{8} << static_cast<unsigned>(variable) % 61; }

using IndexKeys = std::array<ExprId, 3>;

// Describes an index of a group's members. Its expressions depend on `it`, and not on the asker. Selectors that need
// the same index share it, whichever kinds they belong to.
struct IndexDef {
    // How the members that have the same keys are sorted.
    enum class Order : std::uint8_t { any, seniority, compared_value, position };

    ExprId group = no_expr;
    ExprId filter = no_expr;    // Only the members that pass this are in the index.
    IndexKeys keys{};           // Each must equal a value of the asker, as `it.owner` does in `it.owner == self`.
    ExprId compared = no_expr;  // The value that is compared otherwise, as `it.level` is in `it.level < level`.
    ExprId amount = no_expr;    // What `sum` adds up.
    LeftOut leaves_out = LeftOut::nobody;
    Order order = Order::any;
    bool depends_on_team = false;  // An expression depends on the asker's team, as `it.is(foes)` does.
    bool reads_others = false;     // One creature's change can affect another's entry, as with `it.owner.health`.
    Changes reads = change_of_presence;
};

// The outcomes of comparing a member's value with the asker's. A comparison is the set of those that pass.
inline constexpr unsigned outcome_below = 1, outcome_same = 2, outcome_above = 4, any_outcome = 7;

// How to evaluate one selector. Only `residual` depends on `it`.
struct SelectorPlan {
    // It is false if the selector draws random numbers or calls C++ for each member, so that none may be skipped.
    bool can_use_index = false;
    bool is_same_for_all = false;  // Every asker of one team has the same members to choose from.
    bool follows_dot = false;      // As in `owner.count(…)`, whose condition is still about the rule's own creature.
    bool skips_self = false;       // The condition includes `it != self`.
    std::uint32_t index = 0;       // An index into Game::indexes.

    ExprId asker_condition = no_expr;  // The part of the condition that does not depend on `it`.
    IndexKeys keys{};                  // The values that IndexDef::keys must equal.
    ExprId bound = no_expr;            // The value that IndexDef::compared is compared with.
    unsigned comparison = any_outcome;

    // At most one of the next three limits the distance.
    ExprId radius = no_expr;
    ExprId shape = no_expr;        // From `inside(shape, it)`, which is in the residual too.
    bool uses_own_radius = false;  // From `distance(it) < it.range`, which is too. IndexDef::compared is the radius.
    bool includes_radius = false;  // The condition has `<=`, and not `<`.
    ExprId centre = no_expr;       // The point that `radius` is measured from, if it is not the asker's position.

    ExprId residual = no_expr;  // The rest of the condition.

    bool limits_distance() const { return radius != no_expr || shape != no_expr || uses_own_radius; }
    // Whether the members that pass are exactly those that have the asker's keys, apart perhaps from the asker.
    bool takes_whole_bucket() const { return residual == no_expr && comparison == any_outcome && !limits_distance(); }
};

}  // namespace bestiary::model
