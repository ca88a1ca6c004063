// Implements the selectors `nearest`, `first`, `count`, `sum`, `pick` and `all` over the creatures of a group. With
// those in row_selectors.h, they are the only loops that rules have.
#pragma once

#include <algorithm>

#include "sim/collision/nearby.h"
#include "sim/rules/rules.h"

namespace bestiary::sim {

// The distance to a point or a creature that is `none`.
inline constexpr Number very_far = 1'000'000'000;

// Returns the greatest squared distance, in raw units, for which the word `distance` gives less than `radius`, or gives
// at most that. It is negative if there is none.
std::int64_t squared_limit(Value radius, bool includes_radius);

// Whether a kind that a group lists is in that group for an asker of this team. Groups such as `foes` depend on it.
inline bool is_in_group_for_team(const Game& game, KindId kind, GroupId group, TeamId own_team) {
    if (group >= players_group) return true;
    const TeamId team = game.kind(kind).team;
    return group == prey_group && own_team != game.players_team ? team == game.players_team : team != own_team;
}

inline bool is_member_for_team(const Game& game, KindId kind, GroupId group, TeamId own_team) {
    const std::vector<KindId>& kinds = game.groups[group];
    return std::binary_search(kinds.begin(), kinds.end(), kind) && is_in_group_for_team(game, kind, group, own_team);
}

inline bool is_in_group_for(const Simulation& sim, KindId kind, GroupId group, Slot asker) {
    return is_in_group_for_team(*sim.game, kind, group, sim.creatures.team[asker]);
}

inline bool is_member(const Simulation& sim, KindId kind, GroupId group, Slot asker) {
    return is_member_for_team(*sim.game, kind, group, sim.creatures.team[asker]);
}

inline bool is_left_out(const Simulation& sim, Slot slot, LeftOut left_out) {
    return left_out == LeftOut::dead ? sim.is_dead(slot) : left_out == LeftOut::corpses && sim.is_corpse(slot);
}

// Returns how many members a group has, the dead included.
std::size_t size_of_group(const Simulation& sim, GroupId group, Slot asker);

// Calls `visit(slot)` for each creature of these kinds within `margin` of the box, and perhaps for some others.
template <typename Visit>
void each_near_in_part(const Simulation& sim, const GroupPart& part, const Box& box, Fixed margin, Visit visit) {
    // One search of the shared hash finds every kind in it, so it pays only for many kinds and a limited area.
    constexpr std::size_t few_kinds = 4;
    const SpatialHash& hash = sim.spatial_hashes[sim.game->kind(part.kinds.front()).physics.spatial_hash];
    if (part.kinds.size() <= few_kinds || !hash.fresh || margin >= limits::level_side) {
        for (const KindId kind : part.kinds) each_near(sim, kind, box, margin, visit);
        return;
    }
    if (!sim.spend(0)) return;
    margin += hash.travel + hash.slack;
    sim.spend(hash.each_within(
        {box.x - margin, box.y - margin}, {box.right() + margin, box.bottom() + margin}, [&](std::size_t index) {
            const Slot slot = hash.slots[index];
            if (std::binary_search(part.kinds.begin(), part.kinds.end(), sim.creatures.kind[slot])) visit(slot);
        }));
}

// Calls `visit(slot)` for each member within `margin(GroupPart)` of the box, and perhaps for some others.
template <typename Margin, typename Visit>
void each_member_near(const Simulation& sim, GroupId group, Slot asker, const Box& box, Margin margin, Visit visit) {
    for (const GroupPart& part : sim.game->group_parts[group]) {
        if (is_in_group_for(sim, part.kinds.front(), group, asker))
            each_near_in_part(sim, part, box, margin(part), visit);
    }
}

inline GroupId group_of(Simulation& sim, const Expr& selector, const Lane& lane) {
    const Expr& group = sim.game->expressions[selector.args[0]];
    return static_cast<GroupId>(group.op == ExprOp::constant ? group.constant : evaluate(sim, selector.args[0], lane));
}

// Computes a selector other than `all` for each lane.
void evaluate_selector(Simulation& sim, const Expr& selector, const Batch& batch, Values& out);

// Returns the members that `all` selects, kind by kind, each with its slot in the low half. The list lasts until the
// next `all` or `pick`.
std::span<const std::uint64_t> select_all(Simulation& sim, const Expr& selector, const Lane& lane);

// Makes an assignment to `all(…)` without going through the members, and returns false if it cannot.
bool assign_to_all(Simulation& sim, const ActionCall& call, const Lane& lane, Value value);

}  // namespace bestiary::sim
