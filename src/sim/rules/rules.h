// The interpreter for compiled rules. It runs each operation for a batch of up to 64 creatures at once, so a crowd pays
// only once for decoding the operation.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "sim/state/simulation.h"

namespace bestiary::sim {

// One creature's entry in a batch: what words such as `self`, `other` and `it` stand for while it runs a rule.
struct Lane {
    Slot self;
    Slot asker;    // The creature whose rule this is. It differs from `self` after a dot, as in `target.health`.
    Value other;   // The other creature of a touch or a message.
    Value it;      // The creature that a selector's condition is testing.
    Value detail;  // The value that came with the message that is being handled.
};

// Returns the lane for a rule that runs outside any message or selector.
inline Lane lane_of(Slot self) { return {self, self, 0, 0, 0}; }

// Creatures that run one rule together. Rules make many batches, so one lives on the stack and is left uninitialised.
class Batch {
public:
    static constexpr std::size_t capacity = 64;

    Batch() {}  // NOLINT(modernize-use-equals-default): that would let `Batch{}` clear every lane.

    // Splits the slots that pass `test(slot)` into batches, and calls `visit(batch)` for each. That may remove lanes.
    template <typename Test, typename Visit>
    static void each_where(std::span<const Slot> slots, Test test, Visit visit) {
        // The lanes differ only in their creatures, so the rest of each is written once.
        Batch batch;
        std::fill_n(batch.lanes_.begin(), std::min(slots.size(), capacity), Lane{});
        for (const Slot *next = slots.data(), *const end = next + slots.size(); next != end;) {
            Lane* lane = batch.lanes_.data();
            // Branchless: which slots pass may be unpredictable.
            while (next != end && lane != batch.lanes_.data() + capacity) {
                const Slot slot = lane->self = lane->asker = *next++;
                lane += test(slot) ? 1 : 0;
            }
            batch.size_ = static_cast<std::size_t>(lane - batch.lanes_.data());
            if (!batch.empty()) visit(batch);
        }
    }

    void add(const Lane& lane) { lanes_[size_++] = lane; }
    void clear() { size_ = 0; }
    bool empty() const { return size_ == 0; }
    bool full() const { return size_ == capacity; }
    std::size_t size() const { return size_; }
    const Lane& operator[](std::size_t index) const { return lanes_[index]; }
    const Lane* begin() const { return lanes_.data(); }
    const Lane* end() const { return lanes_.data() + size_; }

    // Calls `test(index)` once for each lane, in order, and removes those for which it is true. The rest keep their
    // order.
    template <typename Test>
    void remove_if(Test test) {
        const std::size_t size = size_;
        std::size_t kept = 0;
        while (kept < size && !test(kept)) ++kept;
        for (std::size_t i = kept + 1; i < size; ++i) {
            if (!test(i)) lanes_[kept++] = lanes_[i];
        }
        size_ = kept;
    }

private:
    std::array<Lane, capacity> lanes_;
    std::size_t size_ = 0;
};

using Values = std::array<Value, Batch::capacity>;

// Computes an expression for each lane of the batch.
void evaluate(Simulation& sim, ExprId expression, const Batch& batch, Values& out);
// Computes an expression for one creature. An argument that was left out gives 0.
Value evaluate(Simulation& sim, ExprId expression, const Lane& lane);
// Computes an expression that the rule compiler has found to have no side effect. Drawing a random number would be one.
Value evaluate_pure(const Simulation& sim, ExprId expression, Slot self);
void execute(Simulation& sim, std::span<const Statement> statements, const Batch& batch);
void execute(Simulation& sim, std::span<const Statement> statements, const Lane& lane);

// Tells whether a statement runs now, and if so reports that to the observer. With `run_first_action`, it lets a
// caller pause in the middle of a statement.
bool begins_statement(Simulation& sim, const Statement& statement, const Lane& lane);
// Runs the first of some actions, with any that belong to it, and returns how many that is.
std::size_t run_first_action(Simulation& sim, std::span<const ActionCall> actions, const Batch& batch);

// Tells whether an assignment to `all(…)` can be made once on behalf of every creature that runs it.
bool can_merge_writes(const Game& game, const ActionCall& call);

// Lets the inspector's profiler time a rule, from this object's construction to its destruction.
class RuleTimer {
public:
    RuleTimer(const Simulation& sim, const Node* rule)
        : observer_(sim.observer != nullptr && sim.observer->times_rules && rule != nullptr ? sim.observer : nullptr),
          rule_(rule),
          began_(observer_ != nullptr ? observer_->rule_begins() : 0) {}
    RuleTimer(const RuleTimer&) = delete;
    RuleTimer& operator=(const RuleTimer&) = delete;
    ~RuleTimer() {
        if (observer_ != nullptr) observer_->rule_ends(*rule_, began_);
    }

private:
    Observer* observer_;
    const Node* rule_;
    std::int64_t began_;
};

// Computes the arguments of a condition or an action that a C++ program has added.
Numbers extension_arguments(Simulation& sim, const Arguments& args, const Lane& lane);

inline Number degrees_of(Angle angle) { return Number::from_raw(angle.raw * (360 * Number::one) / 65536); }
inline Number number(Value value) { return Number::from_raw(value); }
inline Fixed pixels(Value value) { return number(value).to_fixed(); }

}  // namespace bestiary::sim
