#include "tools/explorer/search/progress.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "sim/collision/geometry.h"
#include "sim/rules/rules.h"
#include "sim/state/keys.h"

namespace bestiary::tools {
namespace {

constexpr double points_for_a_directors_state = 4;
constexpr double points_for_a_things_state = 2;
constexpr double points_for_one_gone = 2;
constexpr double points_for_a_push = 0.25;
constexpr double points_for_full_health = 40;
constexpr double points_for_a_step_of_health = 0.75;
constexpr double points_for_harm = 4;
constexpr double points_lost_for_a_gap = 3;
constexpr double points_lost_each_second = 0.05;
constexpr int ticks_for_a_point = 2 * ticks_per_second;

// Small numbers are told apart exactly and larger ones to an eighth, so that a score does not grow new for ever.
std::int64_t rough_value(Value value, Type type) {
    if (type != Type::number) return value;
    const std::int64_t whole = value / Number::one;
    const int dropped = std::max(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(std::abs(whole)))) - 4, 0);
    return whole >> dropped << dropped;
}

int gap_of(const Simulation& sim, ExprId tally, Slot owner) {
    constexpr Value widest = 8;
    if (evaluate_pure(sim, tally, owner) != 0) return 0;
    const Expr& whole = sim.game->expressions[tally];
    const Arguments& sides = (whole.op == ExprOp::logical_not ? sim.game->expressions[whole.args[0]] : whole).args;
    const Value apart =
        evaluate_pure(sim, sides[0], owner) / Number::one - evaluate_pure(sim, sides[1], owner) / Number::one;
    return static_cast<int>(std::min(std::abs(apart) + 1, widest));
}

}  // namespace

void Progress::enter_room() {
    Milestones milestones = std::move(milestones_);
    *this = {};
    milestones_ = std::move(milestones);
}

// A creature that takes many hits is worth more than one that takes few, but less than in proportion.
void Progress::note_harm(const Simulation& sim, Slot victim, Number damage) {
    const double full = std::max(sim.number(victim, VariableId::max_health).to_double(), 1.0);
    harm_[static_cast<std::size_t>(sim.creatures.kind[victim]) % harm_.size()] +=
        std::sqrt(std::clamp(damage.to_double() / full, 0.0, 1.0));
    // A long fight has nothing else to show for itself, so each new low in a boss's health counts as well.
    constexpr int hits_for_a_boss = 8, steps_of_health = 64;
    if (damage <= 0 || damage.to_double() * hits_for_a_boss > full) return;
    const auto left =
        static_cast<int>(std::min(sim.number(victim, VariableId::health).to_double() / full, 1.0) * steps_of_health);
    for (int step = std::max(left, 0); step < steps_of_health; ++step)
        boss_steps_ += note(fact_of(UINT32_MAX - 1, static_cast<std::uint64_t>(sim.creatures.kind[victim]), step),
                            points_for_a_step_of_health)
                           ? 1
                           : 0;
}

bool Progress::note(std::uint64_t fact, double points) {
    signature_ += fact;
    if (seen_[fact % seen_.size()]) return false;
    seen_[fact % seen_.size()] = true;
    points_ += points;
    return true;
}

void Progress::note_variables(const Simulation& sim, const GameProfile& profile, Slot slot, std::uint64_t owner,
                              double points) {
    for (const VariableId id : profile.role_of(sim.creatures.kind[slot]).variables) {
        const auto index = static_cast<std::size_t>(id);
        note(fact_of(owner, index, rough_value(sim.read(slot, id), sim.game->variables[index].type)), points);
    }
}

// The states of monsters and of things that roam come and go by themselves, and say nothing of progress.
void Progress::note_placed_creatures(const Simulation& sim, const GameProfile& profile, std::optional<Slot> avatar) {
    const Creatures& c = sim.creatures;
    std::size_t placed = 0;
    for (Slot slot = level_slot + 1; slot < c.slots(); ++slot) {
        if (c.serial[slot] == 0 || c.origin[slot] == 0 || slot == avatar || sim.is_dead(slot)) continue;
        const Kind& kind = sim.kind_of(slot);
        const std::uint64_t owner = level_slot + 1 + c.origin[slot];
        ++placed;
        signature_ += scramble(owner);
        if (kind.team != no_team || kind.uses.patrols) continue;
        const int tile = sim.game->tile_size;
        const Vec2 at = sim.centre_of(slot);
        const std::uint64_t where = fact_of(owner, 1, at.x.floor() / tile * 65'536 + at.y.floor() / tile);
        if (profile.role_of(c.kind[slot]).can_be_pushed) {
            // Its states and variables mostly serve its sliding, and would multiply the states of a puzzle.
            note(where, points_for_a_push);
            layout_ += where;
            continue;
        }
        note(fact_of(owner, 0, c.state[slot]), points_for_a_things_state);
        if (!kind.uses.walks) note_variables(sim, profile, slot, owner, 1);
        if (solidity_of(sim, slot) == Solidity::no || sim.last_move_of(slot) != Vec2{}) continue;
        note(where, points_for_a_push);
        layout_ += where;
    }
    most_placed_ = std::max(most_placed_, placed);
    const std::size_t gone = std::max(most_gone_, most_placed_ - placed);
    points_ += points_for_one_gone * static_cast<double>(gone - std::exchange(most_gone_, gone));
}

Situation Progress::look_at(const Simulation& sim, const GameProfile& profile, const PlaceGrid& grid,
                            std::optional<Slot> avatar) {
    signature_ = layout_ = 0;
    for (const Slot director : {game_slot, level_slot}) {
        note(fact_of(director, 0, sim.creatures.state[director]), points_for_a_directors_state);
        note_variables(sim, profile, director, director, 1);
    }
    if (avatar) note_variables(sim, profile, *avatar, level_slot + 1, 1);
    note_placed_creatures(sim, profile, avatar);
    for (const TileChange& change : sim.tile_changes) {
        const std::uint64_t fact = fact_of(UINT32_MAX, change.cell, change.tile);
        note(fact, 1);
        layout_ += fact;
    }
    for (const OpenScreen& open : sim.screens) signature_ += scramble(open.id + 1U);

    // Harm to one kind counts for less and less, so that endless easy prey does not outweigh a boss. Its power of 3/4
    // is made of square roots, which are exact on every machine.
    double harm = 0;
    for (const double to_one_kind : harm_) harm += std::sqrt(to_one_kind) * std::sqrt(std::sqrt(to_one_kind));
    const auto waited = static_cast<double>(std::min(sim.globals.clock, profile.longest_wait)) / ticks_for_a_point;
    int gap = 0;
    for (const auto& [owner, comparison] : profile.tallies) {
        constexpr std::size_t max_owners = 8;
        for (const Slot slot : std::span(sim.all(owner)).first(std::min(sim.all(owner).size(), max_owners)))
            gap += gap_of(sim, comparison, slot);
    }
    const double progress = points_ + points_for_harm * harm + waited - points_lost_for_a_gap * gap;
    Situation now{.stage = static_cast<int>(progress),
                  .boss_steps = boss_steps_,
                  .signature = signature_,
                  .layout = layout_,
                  .gap = gap};
    now.worth = progress - points_lost_each_second * static_cast<double>(sim.globals.tick) / ticks_per_second;
    if (sim.level().generator.exists())
        now.generation = fact_of(sim.globals.levels_generated, grid.count(), std::ssize(sim.level().placements));
    if (sim.game->has_rooms) now.chapter = milestones_.look_at(sim, profile, avatar);
    now.place = grid.place_at(avatar ? sim.centre_of(*avatar) : Vec2{});
    const double full = avatar ? sim.number(*avatar, VariableId::max_health).to_double() : 0;
    if (full > 0)
        now.fitness = points_for_full_health *
                      std::sqrt(std::clamp(sim.number(*avatar, VariableId::health).to_double() / full, 0.0, 1.0));
    now.worth += now.fitness;
    return now;
}

}  // namespace bestiary::tools
