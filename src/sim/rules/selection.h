// Works out a selector's result for one asker, from the members that a search offers it in any order.
#pragma once

#include <vector>

#include "sim/rules/rules.h"

namespace bestiary::sim {

inline SelectorScratch& selector_scratch_of(Simulation& sim) {
    return running_chunk != nullptr ? running_chunk->selector_scratch : sim.selector_scratch;
}

class Selection {
public:
    // Each member that is offered is tested with `condition`, in the lane `tester`.
    Selection(Simulation& sim, const Expr& selector, const Lane& lane, ExprId condition, const Lane& tester);

    // A search need offer no member whose squared distance is more than this. For `nearest`, it falls as members pass.
    std::int64_t limit = INT64_MAX;

    void offer(Slot slot);
    // Tests the members that have been offered, without waiting for a batch to fill.
    void test_waiting();
    // Whether any member has passed. For `first` and `nearest`, those that wait to be tested do not count yet.
    bool has_found() const { return best_ != 0; }
    // `random` is the bits that `pick` chooses by. The members of `all` are left in SelectorScratch::found.
    Value finish(std::uint64_t random);

private:
    bool would_prefer(Slot slot) const;
    void accept(Slot slot);

    Simulation& sim_;
    const Expr& selector_;
    Lane lane_;
    ExprId condition_;
    Lane tester_;
    Batch waiting_;  // The members that have not been tested yet.
    // `first` and `nearest` start with small batches, because one member that passes can rule out all the rest.
    std::size_t batch_size_ = Batch::capacity;
    Slot best_ = 0;  // 0 is the game's slot, so it can stand for none.
    Number total_;
};

}  // namespace bestiary::sim
