// Implements the selectors `nearest`, `first`, `count`, `sum`, `pick` and `all` over the creatures of a group. With
// those in row_selectors.h, they are the only loops that rules have.
#pragma once

#include <algorithm>

#include "sim/collision/nearby.h"
#include "sim/rules/rules.h"

namespace bestiary::sim {

// Whether a kind that a group lists is in that group for this asker. Groups such as `foes` depend on the asker's team.
inline bool is_in_group_for(const Simulation& sim, KindId kind, GroupId group, Slot asker) {
    if (group >= players_group) return true;
    const TeamId team = sim.game->kind(kind).team, own_team = sim.creatures.team[asker],
                 players = sim.game->players_team;
    return group == prey_group && own_team != players ? team == players : team != own_team;
}

inline bool is_member(const Simulation& sim, KindId kind, GroupId group, Slot asker) {
    const std::vector<KindId>& kinds = sim.game->groups[group];
    return std::binary_search(kinds.begin(), kinds.end(), kind) && is_in_group_for(sim, kind, group, asker);
}

// Calls `visit(slot)` for each member of the group, until the tick's effort is used up.
template <typename Visit>
void each_member(const Simulation& sim, GroupId group, Slot asker, Visit visit) {
    for (const KindId kind : sim.game->groups[group]) {
        if (!is_in_group_for(sim, kind, group, asker)) continue;
        if (!sim.spend(sim.all(kind).size())) return;
        for (const Slot slot : sim.all(kind)) visit(slot);
    }
}

// Calls `visit(slot)` for each member within `margin(kind)` of the box, and perhaps for some others.
template <typename Margin, typename Visit>
void each_member_near(const Simulation& sim, GroupId group, Slot asker, const Box& box, Margin margin, Visit visit) {
    for (const KindId kind : sim.game->groups[group]) {
        if (is_in_group_for(sim, kind, group, asker)) each_near(sim, kind, box, margin(sim.game->kind(kind)), visit);
    }
}

inline GroupId group_of(Simulation& sim, const Expr& selector, const Lane& lane) {
    const Expr& group = sim.game->expressions[selector.args[0]];
    return static_cast<GroupId>(group.op == ExprOp::constant ? group.constant : evaluate(sim, selector.args[0], lane));
}

inline SelectorPlan plan_of(const Expr& selector) { return static_cast<SelectorPlan>(selector.constant); }

// Returns the distance beyond which no creature can pass the selector's condition, if the compiler found one.
inline std::optional<Fixed> range_of(Simulation& sim, const Expr& selector, const Lane& lane) {
    if (selector.args[2] == no_expr) return std::nullopt;
    return std::max<Fixed>(pixels(evaluate(sim, selector.args[2], lane)), 0) + 1;
}

// Collects creatures into batches, tests a selector's condition on each batch, and calls `visit(slot)` for those that
// pass. Call `flush` after the last `add`.
template <typename Visit>
class ConditionFilter {
public:
    ConditionFilter(Simulation& sim, const Expr& selector, const Lane& lane, Visit visit)
        : sim_(sim), condition_(selector.args[1]), leaves_out_(selector.leaves_out), lane_(lane), visit_(visit) {}

    void add(Slot slot) {
        if (leaves_out_ == LeftOut::dead ? sim_.is_dead(slot) : leaves_out_ == LeftOut::corpses && sim_.is_corpse(slot))
            return;
        if (condition_ == no_expr) return visit_(slot);
        lane_.it = to_value(sim_.creatures.id(slot));
        candidates_.add(lane_);
        if (candidates_.full()) flush();
    }

    void flush() {
        if (candidates_.empty()) return;
        Values passes;
        evaluate(sim_, condition_, candidates_, passes);
        for (std::size_t i = 0; i < candidates_.size(); ++i) {
            if (passes[i] != 0) visit_(to_creature(candidates_[i].it).slot);
        }
        candidates_.clear();
    }

private:
    Simulation& sim_;
    ExprId condition_;
    LeftOut leaves_out_;
    Lane lane_;
    Visit visit_;
    Batch candidates_;
};

// Calls `visit(slot)` for each member that passes the selector's condition.
template <typename Visit>
void select(Simulation& sim, const Expr& selector, const Lane& lane, Visit visit) {
    const GroupId group = group_of(sim, selector, lane);
    ConditionFilter filter(sim, selector, lane, visit);
    const auto add = [&](Slot slot) { filter.add(slot); };
    if (const std::optional<Fixed> range = range_of(sim, selector, lane)) {
        const Vec2 from = sim.creatures.position[lane.self];
        each_member_near(sim, group, lane.self, {from.x, from.y}, [&](const Kind&) { return *range; }, add);
    } else {
        each_member(sim, group, lane.self, add);
    }
    filter.flush();
}

// Computes a selector other than `all` for each lane.
void evaluate_selector(Simulation& sim, const Expr& selector, const Batch& batch, Values& out);

}  // namespace bestiary::sim
