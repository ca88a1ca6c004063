// Going through the creatures of a group: the only iteration that rules have.
#pragma once

#include <algorithm>

#include "sim/rules.h"

namespace bestiary {

// For a kind that the group lists.
inline bool is_meant(const Simulation& sim, KindId kind, GroupId group, Slot asker) {
    if (group >= players_group) return true;
    const TeamId team = sim.game->kind(kind).team, side = sim.creatures.side[asker], players = sim.game->players_team;
    return group == prey_group && side != players ? team == players : team != side;
}

inline bool is_member(const Simulation& sim, Slot slot, GroupId group, Slot asker) {
    const std::vector<KindId>& kinds = sim.game->groups[group];
    const KindId kind = sim.creatures.kind[slot];
    return std::binary_search(kinds.begin(), kinds.end(), kind) && is_meant(sim, kind, group, asker);
}

// Calls `visit(slot)` for each, while the tick's effort lasts.
template <typename Visit>
void each_member(const Simulation& sim, GroupId group, Slot asker, Visit visit) {
    for (const KindId kind : sim.game->groups[group]) {
        if (!is_meant(sim, kind, group, asker)) continue;
        if (!sim.spend(sim.all(kind).size())) return;
        for (const Slot slot : sim.all(kind)) visit(slot);
    }
}

// The same for those that pass the selector's condition.
template <typename Visit>
void select(Simulation& sim, const Expr& selector, const Lane& lane, Visit visit) {
    const auto group = static_cast<GroupId>(sim.game->expressions[selector.args[0]].constant);
    if (selector.args[1] == no_expr) return each_member(sim, group, lane.self, visit);
    Batch candidates;
    const auto flush = [&] {
        Values passes;
        evaluate(sim, selector.args[1], candidates, passes);
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            if (passes[i] != 0) visit(to_creature(candidates[i].it).slot);
        }
        candidates.clear();
    };
    each_member(sim, group, lane.self, [&](Slot slot) {
        candidates.add({lane.self, lane.asker, lane.other, to_value(sim.creatures.id(slot)), lane.detail});
        if (candidates.full()) flush();
    });
    if (!candidates.empty()) flush();
}

Value select_nearest(Simulation& sim, const Expr& selector, const Lane& lane);
Value select_first(Simulation& sim, const Expr& selector, const Lane& lane);
Value select_count(Simulation& sim, const Expr& selector, const Lane& lane);

}  // namespace bestiary
