// Carries out a SelectorPlan: it looks the asker's values up in the plan's index or, if there is none, scans the group.
#include "sim/rules/selectors.h"

#include "sim/collision/geometry.h"
#include "sim/collision/shapes.h"
#include "sim/rules/index_cache.h"
#include "sim/rules/nearest.h"
#include "sim/rules/selection.h"
#include "sim/rules/writes.h"

namespace bestiary::sim {
namespace {

const SelectorPlan& plan_of(const Game& game, const Expr& selector) {
    return game.selector_plans[static_cast<std::size_t>(selector.constant)];
}

// Returns a distance from a creature's position beyond which nothing is inside its shape of this name.
Fixed reach_of_shape(const Simulation& sim, Slot slot, Value name) {
    Fixed reach;
    for (const Shape& shape : sim.kind_of(slot).combat.shapes) {
        if (shape.name != name) continue;
        for (const Area& area : areas_of(sim, slot, shape, sim.creatures.heading[slot])) {
            const Box box = bounds_of(area).moved(Vec2{} - sim.creatures.position[slot]);
            reach = std::max(reach, length({std::max(-box.x, box.right()), std::max(-box.y, box.bottom())}) + 2);
        }
    }
    return reach;
}

// Evaluates one selector for a batch of askers.
class SelectorQuery {
public:
    using Bucket = MemberIndex::Bucket;
    using Entry = MemberIndex::Entry;

    SelectorQuery(Simulation& sim, const Expr& selector, const Batch& batch)
        : sim_(sim), c_(sim.creatures), selector_(selector), plan_(plan_of(*sim.game, selector)), batch_(batch) {
        // A selector inside another, such as a group's bare name, must not change an index that the outer one is using.
        if (sim.indexes != nullptr && !selector_scratch_of(sim).is_busy) {
            scratch_ = &selector_scratch_of(sim);
            scratch_->is_busy = true;
        }
    }
    SelectorQuery(const SelectorQuery&) = delete;
    SelectorQuery& operator=(const SelectorQuery&) = delete;
    ~SelectorQuery() {
        if (scratch_ != nullptr) scratch_->is_busy = false;
    }

    void evaluate_all(Values& out) {
        if (share_one_answer(out)) return;
        evaluate_inputs();
        // If this many askers are about to scan the whole group, an index is sure to pay.
        constexpr std::size_t many_askers = 8;
        const bool is_shared = batch_.size() >= many_askers && selector_.op == ExprOp::nearest &&
                               plan_.asker_condition == no_expr && !plan_.limits_distance() && build_index_now(0);
        const std::uint64_t answered = is_shared ? confirm_targets(out) : 0;
        for (std::size_t i = 0; i < batch_.size(); ++i) {
            if ((answered >> i & 1) == 0) out[i] = answer(i);
        }
    }

    // Makes an assignment to all that the one lane selects, if the index allows the writes to be merged.
    bool merge_write(const ActionCall& call, Value value) {
        evaluate_inputs();
        const Lane& lane = batch_[0];
        // Even one assignment has to write to every member, so building the index at once costs little more.
        if (!build_index_now(0)) return false;
        const Bucket* bucket = bucket_for(0);
        if (bucket == nullptr) return true;
        sim_.indexes->merge_write(sim_, *index_, *bucket, lane.self, call, value);
        if (!plan_.skips_self && member_in(*bucket, lane.self) != nullptr)
            assign_or_queue(sim_, lane.self, c_.id(lane.self), call, 0, value);
        return true;
    }

private:
    // Returns the lane in which the parts of the plan are evaluated.
    Lane tester_of(std::size_t i) const {
        Lane lane = batch_[i];
        if (plan_.follows_dot) lane.self = lane.asker;
        return lane;
    }

    bool are_of_same_teams(const Lane& a, const Lane& b) const {
        return c_.team[a.self] == c_.team[b.self] && c_.team[a.asker] == c_.team[b.asker];
    }

    // A crowd mostly asks what is the same for all, or which of a single player is the nearest.
    bool share_one_answer(Values& out) {
        const bool is_nearest = selector_.op == ExprOp::nearest;
        if (!plan_.is_same_for_all || selector_.op == ExprOp::pick || (is_nearest && plan_.asker_condition != no_expr))
            return false;
        const TeamId *const teams = c_.team.data(), team = teams[batch_[0].self];
        for (const Lane& lane : batch_) {
            if (teams[lane.self] != team || lane.asker != lane.self) return false;
        }
        groups_[0] = sim_.game->expressions[selector_.args[0]].constant;
        if (!is_nearest) {
            keys_[0] = 0;
            asker_passes_[0] = evaluate(sim_, plan_.asker_condition, tester_of(0));
            std::fill_n(out.begin(), batch_.size(), answer(0));
            return true;
        }
        if (!find_index(0) || index_->members.size() > 1) return false;
        const Slot only = index_->members.empty() ? MemberIndex::removed : index_->members[0].slot;
        const Value id = only == MemberIndex::removed ? 0 : to_value(c_.id(only));
        for (std::size_t i = 0; i < batch_.size(); ++i) out[i] = batch_[i].self == only ? 0 : id;
        return true;
    }

    // Evaluates the askers' side of the plan.
    void evaluate_inputs() {
        evaluate(sim_, selector_.args[0], batch_, groups_);
        Batch moved;
        for (std::size_t i = 0; plan_.follows_dot && i < batch_.size(); ++i) moved.add(tester_of(i));
        const Batch& testers = plan_.follows_dot ? moved : batch_;
        std::fill_n(keys_.begin(), batch_.size(), 0);
        for (const ExprId key : plan_.keys) {
            if (key == no_expr) break;
            evaluate(sim_, key, testers, asker_passes_);
            for (std::size_t i = 0; i < batch_.size(); ++i) keys_[i] = with_key(keys_[i], asker_passes_[i]);
        }
        for (const auto& [id, values] : {std::pair(plan_.asker_condition, &asker_passes_),
                                         std::pair(plan_.bound, &bounds_), std::pair(plan_.centre, &centres_),
                                         std::pair(plan_.shape != no_expr ? plan_.shape : plan_.radius, &radii_)}) {
            if (id != no_expr) evaluate(sim_, id, testers, *values);
        }
    }

    // Sets `index_` to the lane's index, and returns whether that is built.
    bool find_index(std::size_t i) {
        if (scratch_ == nullptr || !plan_.can_use_index) return false;
        if (index_ == nullptr || !index_->is_built || index_->needs_rebuild() || index_->group != groups_[i] ||
            !are_of_same_teams(batch_[i], batch_[indexed_for_])) {
            index_ = &sim_.indexes->prepare(sim_, plan_, static_cast<GroupId>(groups_[i]), batch_[i]);
            indexed_for_ = i;
        }
        return index_->is_built;
    }

    // The same, but it does not wait for scans to cost as much as the index.
    bool build_index_now(std::size_t i) {
        if (!find_index(i) && index_ != nullptr) index_->wasted = SIZE_MAX / 2;
        return find_index(i);
    }

    bool fails_asker_condition(std::size_t i) const {
        return plan_.asker_condition != no_expr && asker_passes_[i] == 0;
    }

    const Bucket* bucket_for(std::size_t i) const {
        const Bucket* bucket = fails_asker_condition(i) ? nullptr : index_->find_bucket(keys_[i]);
        return bucket != nullptr && bucket->count > 0 ? bucket : nullptr;
    }

    const MemberIndex::Member* member_in(const Bucket& bucket, Slot slot) const {
        const MemberIndex::Member* member = index_->find_member(slot);
        return member != nullptr && member->key == bucket.key ? member : nullptr;
    }

    bool passes_comparison(Value compared, std::size_t i) const {
        if (plan_.comparison == any_outcome) return true;
        return (plan_.comparison & (compared < bounds_[i]   ? outcome_below
                                    : compared > bounds_[i] ? outcome_above
                                                            : outcome_same)) != 0;
    }

    // Returns the lane's limit on the distance. It is the greatest number if the plan has none, or has each member's
    // own.
    Value radius_for(std::size_t i) const {
        if (plan_.shape != no_expr) return Number(reach_of_shape(sim_, tester_of(i).self, radii_[i])).raw;
        return plan_.radius != no_expr ? radii_[i] : INT64_MAX;
    }

    Value answer(std::size_t i) {
        const auto group = static_cast<GroupId>(groups_[i]);
        if (selector_.op == ExprOp::count && selector_.args[1] == no_expr) return count_whole(group, batch_[i].self);
        random_ = selector_.op == ExprOp::pick ? sim_.draw(batch_[i].asker) : 0;
        if (selector_.op == ExprOp::all) selector_scratch_of(sim_).found.clear();
        if (fails_asker_condition(i)) return 0;
        if (plan_.centre != no_expr && !is_near_level(to_point(centres_[i])))
            return centres_[i] == no_point && radius_for(i) < very_far.raw ? 0 : scan(i, INT64_MAX);
        // `nearest` searches outward from its own creature, so it cannot use a limit round any other point.
        if (selector_.op == ExprOp::nearest && plan_.limits_distance() && centre_for(i) != c_.position[batch_[i].self])
            return scan(i, radius_for(i));
        if (!find_index(i) || !index_->has_exact_totals) return scan(i, radius_for(i));
        const Bucket* bucket = bucket_for(i);
        if (bucket == nullptr) return 0;
        if (const std::optional<Value> known = answer_without_search(*bucket, i)) return *known;
        if (!sim_.spend(1)) return 0;
        const bool is_plain =
            plan_.residual == no_expr && plan_.comparison == any_outcome && bucket->first_change == MemberIndex::none;
        if (is_plain && selector_.op == ExprOp::count) return count_near(*bucket, i);
        return is_plain && selector_.op == ExprOp::nearest && !plan_.skips_self ? search_nearest(*bucket, i)
                                                                                : search(*bucket, i);
    }

    Value count_whole(GroupId group, Slot asker) const {
        auto total = static_cast<Value>(size_of_group(sim_, group, asker));
        for (const KindId kind : sim_.game->groups[group]) {
            if (selector_.leaves_out != LeftOut::nobody && is_in_group_for(sim_, kind, group, asker))
                total -= sim_.corpse_counts[static_cast<std::size_t>(kind)];
        }
        return total * Number::one;
    }

    Vec2 centre_for(std::size_t i) const {
        if (!plan_.limits_distance()) return c_.position[batch_[i].self];
        return plan_.centre != no_expr ? to_point(centres_[i]) : c_.position[tester_of(i).self];
    }

    // Tests the whole condition on each member or, with a radius, on those that the spatial hashes find within it.
    Value scan(std::size_t i, Value radius) {
        const Lane& lane = batch_[i];
        const auto group = static_cast<GroupId>(groups_[i]);
        Selection selection(sim_, selector_, lane, selector_.args[1], lane);
        std::size_t work = 1 + sim_.game->groups[group].size();
        const auto offer = [&](Slot slot) {
            ++work;
            if (!is_left_out(sim_, slot, selector_.leaves_out)) selection.offer(slot);
        };
        if (radius < limits::level_side * Number::one) {
            const Vec2 centre = centre_for(i);
            const Fixed margin = std::max<Fixed>(pixels(radius), 0) + 1;
            each_member_near(
                sim_, group, lane.self, {centre.x, centre.y}, [=](const GroupPart&) { return margin; }, offer);
        } else {
            for (const KindId kind : sim_.game->groups[group]) {
                if (!is_in_group_for(sim_, kind, group, lane.self) || !sim_.spend(sim_.all(kind).size())) continue;
                for (const Slot slot : sim_.all(kind)) offer(slot);
            }
        }
        if (index_ != nullptr && !index_->is_built) index_->wasted += work;
        return selection.finish(random_);
    }

    // Returns the range of a bucket's sorted entries whose compared values have this outcome.
    std::span<const Entry> entries_with(unsigned outcome, const Bucket& bucket, Value bound) const {
        const Entry *begin = index_->entries.data() + bucket.begin, *end = index_->entries.data() + bucket.end;
        const auto first_past = [&](bool skips_same) {
            return std::partition_point(begin, end, [&](const Entry& entry) {
                const Value value = index_->members[entry.member].compared;
                return skips_same ? value <= bound : value < bound;
            });
        };
        return {outcome == outcome_below ? begin : first_past(outcome == outcome_above),
                outcome == outcome_above ? end : first_past(outcome == outcome_same)};
    }

    // Counts the members that pass the comparison, in a bucket that is sorted by the compared value.
    Value count_compared(const Bucket& bucket, std::size_t i) {
        Value count = 0;
        for (const unsigned outcome : {outcome_below, outcome_same, outcome_above}) {
            if ((plan_.comparison & outcome) != 0) count += std::ssize(entries_with(outcome, bucket, bounds_[i]));
        }
        each_change(bucket, [&](const MemberIndex::Member& member) {
            if (!passes_comparison(member.compared, i)) return;
            count += member.slot != MemberIndex::removed ? 1 : member.entry != MemberIndex::none ? -1 : 0;
        });
        return count;
    }

    // Answers from a bucket's totals or from its order, where that is possible.
    std::optional<Value> answer_without_search(const Bucket& bucket, std::size_t i) {
        if (plan_.comparison != any_outcome) {
            const bool may_be_same =
                (plan_.comparison & outcome_same) != 0 && bucket.lowest <= bounds_[i] && bounds_[i] <= bucket.highest;
            if (!may_be_same && !passes_comparison(bucket.lowest, i) && !passes_comparison(bucket.highest, i)) return 0;
        }
        if (index_->def->order == IndexDef::Order::position || plan_.residual != no_expr) return std::nullopt;
        const MemberIndex::Member* own = plan_.skips_self ? member_in(bucket, tester_of(i).self) : nullptr;
        const std::uint32_t skipped = own != nullptr && passes_comparison(own->compared, i) ? 1 : 0;
        if (selector_.op == ExprOp::count)
            return ((plan_.comparison == any_outcome ? bucket.count : count_compared(bucket, i)) - skipped) *
                   Number::one;
        if (plan_.comparison != any_outcome) return std::nullopt;
        if (index_->def->amount != no_expr) return bucket.total - (own != nullptr ? own->amount : 0);
        if (selector_.op != ExprOp::pick || bucket.first_change != MemberIndex::none) return std::nullopt;
        if (bucket.count == skipped) return 0;
        std::uint32_t place = bucket.begin + static_cast<std::uint32_t>(random_ % (bucket.count - skipped));
        if (own != nullptr && place >= own->entry) ++place;
        return to_value(c_.id(index_->entries[place].slot));
    }

    template <typename Visit>
    void each_change(const Bucket& bucket, Visit visit) {
        for (std::uint32_t next = bucket.first_change; next != MemberIndex::none;) {
            visit(index_->members[next]);
            next = index_->members[next].next_change;
            ++index_->wasted;
        }
    }

    // This common search has nothing to test but distance. Its loop avoids branches, because which members are near is
    // unpredictable.
    BESTIARY_NOT_INLINE Value count_near(const Bucket& bucket, std::size_t i) const {
        const Vec2 centre = centre_for(i);
        const std::int64_t limit = squared_limit(radii_[i], plan_.includes_radius);
        const Slot skipped = plan_.skips_self ? tester_of(i).self : MemberIndex::removed;
        Value count = 0;
        sim_.spend(index_->each_run_within(bucket, centre, limit, [&](std::span<const Entry> run) {
            for (const Entry& entry : run)
                count += Value{squared_distance(entry.position, centre) <= limit} & Value{entry.slot != skipped};
        }));
        return count * Number::one;
    }

    // Whether this selector chooses the creature's target. That seldom changes from tick to tick, so it is a good
    // guess.
    bool chooses_target_of(Slot self) const { return &sim_.game->expressions[sim_.kind_of(self).target] == &selector_; }

    const MemberIndex::Member* guess_for(const Bucket& bucket, Slot self) const {
        return c_.hunted[self] || c_.target[self].slot == self ? nullptr : member_in(bucket, c_.target[self].slot);
    }

    Value search_nearest(const Bucket& bucket, std::size_t i) {
        const Slot self = batch_[i].self;
        const Slot best =
            find_nearest(sim_, *index_, bucket, self,
                         plan_.radius != no_expr ? squared_limit(radii_[i], plan_.includes_radius) : INT64_MAX,
                         chooses_target_of(self) ? guess_for(bucket, self) : nullptr);
        return best == MemberIndex::removed ? 0 : to_value(c_.id(best));
    }

    // The fast path for an army, which all looks for the nearest of the same foes. It returns a bit for each lane that
    // it has answered.
    std::uint64_t confirm_targets(Values& out) {
        if (!plan_.is_same_for_all || !plan_.takes_whole_bucket() || plan_.skips_self ||
            !chooses_target_of(batch_[0].self))
            return 0;
        const Bucket* const bucket = bucket_for(0);
        if (bucket == nullptr || bucket->first_strip == bucket->end_strip ||
            bucket->first_change != MemberIndex::none || !sim_.spend(0))
            return 0;
        std::array<NearestSearch, Batch::capacity> searches;
        std::array<std::uint8_t, Batch::capacity> lanes;
        std::size_t count = 0;
        for (std::size_t i = 0; i < batch_.size(); ++i) {
            const Slot self = batch_[i].self;
            const MemberIndex::Member* const guess = guess_for(*bucket, self);
            if (guess == nullptr || !are_of_same_teams(batch_[i], batch_[0])) continue;
            searches[count] = {c_.position[self], self, guess->slot,
                               squared_distance(guess->position, c_.position[self])};
            lanes[count++] = static_cast<std::uint8_t>(i);
        }
        const std::uint64_t unfinished = improve_guesses(sim_, *index_, *bucket, std::span(searches).first(count));
        std::uint64_t answered = 0;
        for (std::size_t i = 0; i < count; ++i) {
            out[lanes[i]] = to_value(c_.id(searches[i].best));
            answered |= (~unfinished >> i & 1) << lanes[i];
        }
        return answered;
    }

    void offer_member(Selection& selection, Slot slot, Value compared, std::size_t i) const {
        if (slot != MemberIndex::removed && !(plan_.skips_self && slot == tester_of(i).self) &&
            passes_comparison(compared, i))
            selection.offer(slot);
    }

    void offer_entry(Selection& selection, const Entry& entry, std::size_t i) const {
        offer_member(selection, entry.slot, plan_.bound != no_expr ? index_->members[entry.member].compared : 0, i);
    }

    // Offers the sorted members that are within the selection's limit. For `nearest` it does so in ever wider rings, so
    // that one member that passes spares those beyond it.
    std::size_t offer_by_position(Selection& selection, const Bucket& bucket, std::size_t i) const {
        const Vec2 centre = centre_for(i);
        const bool has_rings = selector_.op == ExprOp::nearest && bucket.first_strip != bucket.end_strip;
        const std::int64_t gap = has_rings ? std::max(bucket.x.gap_to(centre.x.raw), bucket.y.gap_to(centre.y.raw)) : 0;
        // A ring of this width holds the whole bucket.
        const std::int64_t widest =
            has_rings ? std::int64_t{bucket.x.high} - bucket.x.low + bucket.y.high - bucket.y.low + gap : 0;
        std::size_t looked_at = 0;
        for (std::int64_t inner = -1, width = Fixed(32).raw; inner < selection.limit; width *= 2) {
            const std::int64_t radius = width < widest ? gap + width : INT32_MAX;
            const std::int64_t outer =
                radius < INT32_MAX ? std::min(radius * radius, selection.limit) : selection.limit;
            looked_at += index_->each_run_within(bucket, centre, outer, [&](std::span<const Entry> run) {
                for (const Entry& entry : run) {
                    const std::int64_t distance = squared_distance(entry.position, centre);
                    if (distance > inner && distance <= outer) offer_entry(selection, entry, i);
                }
            });
            if (has_rings) selection.test_waiting();
            inner = outer;
        }
        return looked_at;
    }

    // Offers the sorted members in order, apart from those that a sort by the compared value rules out.
    std::size_t offer_in_order(Selection& selection, const Bucket& bucket, std::size_t i) {
        const bool is_by_value = index_->def->order == IndexDef::Order::compared_value;
        std::size_t looked_at = 0;
        for (const unsigned outcome : {outcome_below, outcome_same, outcome_above}) {
            if (is_by_value ? (plan_.comparison & outcome) == 0 : outcome != outcome_same) continue;
            for (const Entry& entry :
                 is_by_value ? entries_with(outcome, bucket, bounds_[i]) : index_->entries_of(bucket)) {
                if (selection.has_found()) break;
                offer_entry(selection, entry, i);
                ++looked_at;
            }
        }
        // A freshly sorted bucket would have spared `pick` this search, and `first` the members that have left.
        if (bucket.first_change != MemberIndex::none) index_->wasted += looked_at;
        return looked_at;
    }

    // Offers a Selection each member of the bucket that the index cannot rule out.
    Value search(const Bucket& bucket, std::size_t i) {
        Selection selection(sim_, selector_, batch_[i], plan_.residual, tester_of(i));
        if (plan_.limits_distance())
            selection.limit =
                squared_limit(plan_.uses_own_radius ? bucket.highest : radius_for(i), plan_.includes_radius);
        sim_.spend(index_->def->order == IndexDef::Order::position ? offer_by_position(selection, bucket, i)
                                                                   : offer_in_order(selection, bucket, i));
        each_change(bucket, [&](const MemberIndex::Member& member) {
            if (squared_distance(member.position, centre_for(i)) <= selection.limit)
                offer_member(selection, member.slot, member.compared, i);
        });
        return selection.finish(random_);
    }

    Simulation& sim_;
    const Creatures& c_;
    const Expr& selector_;
    const SelectorPlan& plan_;
    const Batch& batch_;
    SelectorScratch* scratch_ = nullptr;  // It is null if this query may use no index.
    CachedIndex* index_ = nullptr;
    std::size_t indexed_for_ = 0;  // The lane that `index_` was prepared for.
    std::uint64_t random_ = 0;     // The present lane's random bits, for `pick`.
    // Each lane's values of the plan's expressions. `radii_` has the names of shapes, if the plan has a shape.
    Values groups_, asker_passes_, keys_, bounds_, centres_, radii_;
};

}  // namespace

std::int64_t squared_limit(Value radius, bool includes_radius) {
    constexpr Value beyond_any_level = Value{4} * limits::level_side * Number::one;
    const Value bound = std::max<Value>(std::min(radius, beyond_any_level) + (includes_radius ? 1 : 0), 0);
    const std::int64_t raw = std::min<std::int64_t>((bound * Fixed::one + Number::one - 1) / Number::one, INT32_MAX);
    return raw * raw - 1;
}

std::size_t size_of_group(const Simulation& sim, GroupId group, Slot asker) {
    std::size_t total = 0;
    for (const KindId kind : sim.game->groups[group]) {
        if (is_in_group_for(sim, kind, group, asker)) total += sim.all(kind).size();
    }
    return total;
}

void evaluate_selector(Simulation& sim, const Expr& selector, const Batch& batch, Values& out) {
    if (!batch.empty()) SelectorQuery(sim, selector, batch).evaluate_all(out);
}

std::span<const std::uint64_t> select_all(Simulation& sim, const Expr& selector, const Lane& lane) {
    Batch batch;
    batch.add(lane);
    Values unused;
    evaluate_selector(sim, selector, batch, unused);
    return selector_scratch_of(sim).found;
}

bool can_merge_writes(const Game& game, const ActionCall& call) {
    const Expr& selector = game.expressions[call.args[1]];
    if (call.op != ActionOp::assign || selector.op != ExprOp::all || call.args[2] != no_expr ||
        call.variable >= VariableId::position || (call.skips_dead_holder && selector.leaves_out != LeftOut::dead))
        return false;
    const SelectorPlan& plan = plan_of(game, selector);
    const Variable& variable = game.variables[static_cast<std::size_t>(call.variable)];
    // Only the last `=` counts, and `+=` and `-=` can be made in any order.
    return plan.can_use_index && plan.takes_whole_bucket() &&
           game.expressions[selector.args[0]].op == ExprOp::constant &&
           (call.assignment == Assignment::set || (variable.type == Type::number && !variable.has_ordered_writes));
}

bool assign_to_all(Simulation& sim, const ActionCall& call, const Lane& lane, Value value) {
    const Expr& selector = sim.game->expressions[call.args[1]];
    if (!can_merge_writes(*sim.game, call) ||
        (call.assignment != Assignment::set && std::abs(value) >= MemberIndex::max_exact_amount))
        return false;
    Batch batch;
    batch.add(lane);
    return SelectorQuery(sim, selector, batch).merge_write(call, value);
}

}  // namespace bestiary::sim
