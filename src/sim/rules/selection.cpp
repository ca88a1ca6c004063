#include "sim/rules/selection.h"

#include <algorithm>

#include "core/sort.h"
#include "sim/collision/geometry.h"

namespace bestiary::sim {

Selection::Selection(Simulation& sim, const Expr& selector, const Lane& lane, ExprId condition, const Lane& tester)
    : sim_(sim), selector_(selector), lane_(lane), condition_(condition), tester_(tester) {
    if (selector.op == ExprOp::pick || selector.op == ExprOp::all) selector_scratch_of(sim).found.clear();
    if (selector.op == ExprOp::first || selector.op == ExprOp::nearest) batch_size_ = 2;
}

// The lowest Simulation::seniority wins a tie, and no creature is the nearest to itself.
bool Selection::would_prefer(Slot slot) const {
    if (selector_.op == ExprOp::nearest) {
        const std::int64_t distance =
            squared_distance(sim_.creatures.position[slot], sim_.creatures.position[lane_.self]);
        if (slot == lane_.self || distance != limit) return slot != lane_.self && distance < limit;
    }
    return best_ == 0 || sim_.seniority(slot) < sim_.seniority(best_);
}

void Selection::offer(Slot slot) {
    if (condition_ == no_expr && selector_.op != ExprOp::sum) return accept(slot);
    // A condition that draws random numbers must be tested on every member.
    const bool may_skip = (selector_.op == ExprOp::nearest || selector_.op == ExprOp::first) &&
                          sim_.game->selector_plans[static_cast<std::size_t>(selector_.constant)].can_use_index;
    if (may_skip && !would_prefer(slot)) return;
    tester_.it = to_value(sim_.creatures.id(slot));
    waiting_.add(tester_);
    if (waiting_.size() < (may_skip ? batch_size_ : Batch::capacity)) return;
    test_waiting();
    batch_size_ = std::min(2 * batch_size_, Batch::capacity);
}

void Selection::accept(Slot slot) {
    if (selector_.op == ExprOp::count) {
        total_.raw += Number::one;
    } else if (selector_.op == ExprOp::pick || selector_.op == ExprOp::all) {
        const std::uint64_t key =
            selector_.op == ExprOp::pick ? sim_.seniority(slot) : static_cast<std::uint64_t>(sim_.creatures.kind[slot]);
        selector_scratch_of(sim_).found.push_back(key << 32 | slot);
    } else if (would_prefer(slot)) {
        best_ = slot;
        if (selector_.op == ExprOp::nearest)
            limit = squared_distance(sim_.creatures.position[slot], sim_.creatures.position[lane_.self]);
    }
}

void Selection::test_waiting() {
    if (waiting_.empty()) return;
    Values values;
    if (condition_ != no_expr) evaluate(sim_, condition_, waiting_, values);
    Batch terms;
    for (std::size_t i = 0; i < waiting_.size(); ++i) {
        if (condition_ != no_expr && values[i] == 0) continue;
        lane_.it = waiting_[i].it;
        selector_.op == ExprOp::sum ? terms.add(lane_) : accept(to_creature(lane_.it).slot);
    }
    waiting_.clear();
    if (terms.empty()) return;
    evaluate(sim_, selector_.args[3], terms, values);
    for (std::size_t i = 0; i < terms.size(); ++i) total_ += number(values[i]);
}

Value Selection::finish(std::uint64_t random) {
    test_waiting();
    if (selector_.op == ExprOp::count || selector_.op == ExprOp::sum) return total_.raw;
    if (selector_.op == ExprOp::pick || selector_.op == ExprOp::all) {
        // The result must not depend on the order in which the search has found the members.
        std::vector<std::uint64_t>& found = selector_scratch_of(sim_).found;
        if (selector_.op == ExprOp::all) {
            if (!std::is_sorted(found.begin(), found.end())) compact_sort(found.begin(), found.end());
        } else if (!found.empty()) {
            const auto picked = found.begin() + static_cast<std::ptrdiff_t>(random % found.size());
            std::nth_element(found.begin(), picked, found.end());
            best_ = static_cast<Slot>(*picked);
        }
    }
    return best_ == 0 ? 0 : to_value(sim_.creatures.id(best_));
}

}  // namespace bestiary::sim
