// Runs checked rules. Each step of a rule is taken for a whole batch of creatures, so a crowd pays once for finding
// out what the step is.
#pragma once

#include <array>
#include <cstddef>

#include "sim/simulation.h"

namespace bestiary {

// One creature's turn at a rule.
struct Lane {
    Slot self;
    Slot asker;  // Whose rule it is. After a dot, `self` is another.
    Value other;
    Value it;
    Value detail;  // Of the message being handled.
};

// Outside any message or selector.
inline Lane lane_of(Slot self) { return {self, self, 0, 0, 0}; }

// It lives on the stack and is left unfilled, since rules make many.
class Batch {
public:
    static constexpr std::size_t capacity = 64;

    Batch() {}  // NOLINT(modernize-use-equals-default): that would let `Batch{}` clear every lane.

    void add(const Lane& lane) { lanes_[size_++] = lane; }
    void clear() { size_ = 0; }
    bool empty() const { return size_ == 0; }
    bool full() const { return size_ == capacity; }
    std::size_t size() const { return size_; }
    const Lane& operator[](std::size_t index) const { return lanes_[index]; }
    const Lane* begin() const { return lanes_.data(); }
    const Lane* end() const { return lanes_.data() + size_; }

    // Moves the lanes that pass into `taken`, which it empties first. Both keep their order.
    template <typename Test>
    void take_if(Batch& taken, Test test) {
        taken.clear();
        std::size_t kept = 0;
        for (std::size_t i = 0; i < size_; ++i) {
            if (test(i)) {
                taken.add(lanes_[i]);
            } else {
                lanes_[kept++] = lanes_[i];
            }
        }
        size_ = kept;
    }

private:
    std::array<Lane, capacity> lanes_;
    std::size_t size_ = 0;
};

using Values = std::array<Value, Batch::capacity>;

void evaluate(Simulation& sim, ExprId expression, const Batch& batch, Values& out);
// For one creature. An argument that was left out gives 0.
Value evaluate(Simulation& sim, ExprId expression, const Lane& lane);
// The same for an expression that the checker has found to change nothing.
Value peek(const Simulation& sim, ExprId expression, Slot self);
void execute(Simulation& sim, const Statements& statements, const Batch& batch);
void execute(Simulation& sim, const Statements& statements, const Lane& lane);

Numbers numbers_for_program(Simulation& sim, const Arguments& args, const Lane& lane);

inline Number degrees_of(Angle angle) { return Number::from_raw(angle.raw * (360 * Number::one) / 65536); }
inline Number number(Value value) { return Number::from_raw(value); }
inline Fixed pixels(Value value) { return number(value).to_fixed(); }

// Calls `visit(kind, batch)` for the active creatures. A batch is of one kind.
template <typename Visit>
void each_batch(const Simulation& sim, Visit visit) {
    Batch batch;
    for (std::size_t kind = 0; kind < sim.roster.size(); ++kind) {
        const std::vector<Slot>& slots = sim.roster[kind];
        for (std::size_t i = 0; i < slots.size(); ++i) {
            if (sim.creatures.active(slots[i])) batch.add(lane_of(slots[i]));
            if (batch.empty() || (!batch.full() && i + 1 < slots.size())) continue;
            visit(sim.game->kinds[kind], batch);
            batch.clear();
        }
    }
}

}  // namespace bestiary
