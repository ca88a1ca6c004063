#include "sim/rules/selectors.h"

#include "sim/collision/geometry.h"

namespace bestiary::sim {
namespace {

// Keeps the nearest of the creatures that it is shown. The lowest Simulation::seniority wins a tie, and the asker
// itself is never kept.
class Nearest {
public:
    Nearest(const Simulation& sim, Slot asker) : sim_(sim), asker_(asker) {}

    bool would_prefer(Slot slot) const {
        const std::int64_t distance = squared_distance_to(slot);
        return slot != asker_ &&
               (distance < best_ || (distance == best_ && sim_.seniority(slot) < sim_.seniority(found_.slot)));
    }
    void consider(Slot slot) {
        if (!would_prefer(slot)) return;
        best_ = squared_distance_to(slot);
        found_ = sim_.creatures.id(slot);
    }
    bool is_within(Fixed range) const { return best_ <= std::int64_t{range.raw} * range.raw; }
    Value found() const { return to_value(found_); }

private:
    std::int64_t squared_distance_to(Slot slot) const {
        return squared_distance(sim_.creatures.position[slot], sim_.creatures.position[asker_]);
    }

    const Simulation& sim_;
    Slot asker_;
    std::int64_t best_ = INT64_MAX;
    CreatureId found_;
};

// Searches the spatial hash in ever larger squares, until no nearer creature can be left. The first square reaches the
// kind's bounding box.
template <typename Visit>
void search_outward(const Simulation& sim, KindId kind, Vec2 from, Fixed limit, const Nearest& nearest,
                    ConditionFilter<Visit>& filter) {
    const auto look = [&](Fixed range) {
        each_near(sim, kind, {from.x, from.y}, range, [&](Slot slot) {
            if (nearest.would_prefer(slot)) filter.add(slot);
        });
        filter.flush();
    };
    const SpatialHash* hash = spatial_hash_for(sim, kind);
    if (hash == nullptr) return look(limit);
    const Vec2 before = hash->min_corner - from, past = from - hash->max_corner;
    const Fixed gap = length({std::max({before.x, past.x, Fixed()}), std::max({before.y, past.y, Fixed()})});
    const Fixed all = std::min(limit, std::max({abs(before.x), abs(before.y), abs(past.x), abs(past.y)}));
    for (Fixed beyond = 2 * sim.game->tile_size;; beyond += beyond) {
        const Fixed range = std::min(gap + beyond, all);
        look(range);
        if (range == all || nearest.is_within(range)) return;
    }
}

Value select_nearest(Simulation& sim, const Expr& selector, const Lane& lane) {
    Nearest nearest(sim, lane.self);
    const auto consider = [&](Slot slot) { nearest.consider(slot); };
    if (plan_of(selector) == SelectorPlan::each_in_turn) {
        select(sim, selector, lane, consider);
        return nearest.found();
    }
    const GroupId group = group_of(sim, selector, lane);
    const Fixed limit = range_of(sim, selector, lane).value_or(Fixed::from_raw(INT32_MAX));
    ConditionFilter filter(sim, selector, lane, consider);
    for (const KindId kind : sim.game->groups[group]) {
        if (is_in_group_for(sim, kind, group, lane.self))
            search_outward(sim, kind, sim.creatures.position[lane.self], limit, nearest, filter);
    }
    return nearest.found();
}

Value select_first(Simulation& sim, const Expr& selector, const Lane& lane) {
    CreatureId senior;
    select(sim, selector, lane, [&](Slot slot) {
        if (!senior || sim.seniority(slot) < sim.seniority(senior.slot)) senior = sim.creatures.id(slot);
    });
    return to_value(senior);
}

// Returns how many members the selector's group has, less any corpses that it leaves out. For `count` with no
// condition, that is the answer.
std::size_t count_candidates(Simulation& sim, const Expr& selector, const Lane& lane) {
    const GroupId group = group_of(sim, selector, lane);
    std::size_t total = 0;
    for (const KindId kind : sim.game->groups[group]) {
        const std::int32_t left_out =
            selector.leaves_out == LeftOut::nobody ? 0 : sim.corpse_counts[static_cast<std::size_t>(kind)];
        if (is_in_group_for(sim, kind, group, lane.self))
            total += sim.all(kind).size() - static_cast<std::size_t>(left_out);
    }
    return total;
}

Value select_count(Simulation& sim, const Expr& selector, const Lane& lane) {
    std::size_t total = 0;
    if (selector.args[1] == no_expr) {
        total = count_candidates(sim, selector, lane);
    } else {
        select(sim, selector, lane, [&](Slot) { ++total; });
    }
    return static_cast<Value>(total) * Number::one;
}

Value select_sum(Simulation& sim, const Expr& selector, const Lane& lane) {
    Number total;
    Lane term = lane;
    select(sim, selector, lane, [&](Slot slot) {
        term.it = to_value(sim.creatures.id(slot));
        total += number(evaluate(sim, selector.args[3], term));
    });
    return total.raw;
}

// Each member gets a random rank from its seniority, so the order of the slots does not affect the choice.
Value select_at_random(Simulation& sim, const Expr& selector, const Lane& lane) {
    const std::uint64_t bits = sim.draw(lane.asker);
    std::uint64_t best = 0;
    CreatureId found;
    select(sim, selector, lane, [&](Slot slot) {
        const std::uint64_t rank = random_bits(bits, sim.seniority(slot), 0);
        if (rank < best) return;
        best = rank;
        found = sim.creatures.id(slot);
    });
    return to_value(found);
}

// A fast path for the question that a crowd asks most: which of a few players is nearest.
void nearest_of_few(Simulation& sim, const Expr& selector, const Batch& batch, Values& out) {
    std::array<Slot, few_creatures> few;
    std::size_t count = 0;
    select(sim, selector, batch[0], [&](Slot slot) { few[count++] = slot; });
    if (count == 1) {
        const CreatureId one = sim.creatures.id(few[0]);
        std::transform(batch.begin(), batch.end(), out.begin(),
                       [one](const Lane& lane) { return lane.self == one.slot ? 0 : to_value(one); });
        return;
    }
    for (std::size_t i = 0; i < batch.size(); ++i) {
        Nearest nearest(sim, batch[i].self);
        for (const Slot slot : std::span(few).first(count)) nearest.consider(slot);
        out[i] = nearest.found();
    }
}

}  // namespace

void evaluate_selector(Simulation& sim, const Expr& selector, const Batch& batch, Values& out) {
    if (batch.empty()) return;
    const TeamId* const teams = sim.creatures.team.data();
    const auto is_alike = [teams, team = teams[batch[0].self]](const Lane& lane) {
        return teams[lane.self] == team && lane.asker == lane.self;
    };
    const bool is_shared =
        plan_of(selector) == SelectorPlan::same_for_all && std::all_of(batch.begin(), batch.end(), is_alike);
    if (selector.op == ExprOp::nearest) {
        if (is_shared && count_candidates(sim, selector, batch[0]) <= few_creatures)
            return nearest_of_few(sim, selector, batch, out);
        for (std::size_t i = 0; i < batch.size(); ++i) out[i] = select_nearest(sim, selector, batch[i]);
        return;
    }
    const auto choose = selector.op == ExprOp::first   ? select_first
                        : selector.op == ExprOp::count ? select_count
                        : selector.op == ExprOp::sum   ? select_sum
                                                       : select_at_random;
    for (std::size_t i = 0; i < batch.size(); ++i)
        out[i] = is_shared && i > 0 ? out[0] : choose(sim, selector, batch[i]);
}

}  // namespace bestiary::sim
