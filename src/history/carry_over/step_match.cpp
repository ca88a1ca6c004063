#include "history/carry_over/step_match.h"

#include <algorithm>

#include "history/carry_over/sequence_alignment.h"

namespace bestiary::history {

StepMatch::StepMatch(const Steps& old, const Steps& now) : old_(old), now_(now) {
    // The same text is worth a gap on each side of it. The same actions only break a tie, which pairs `wait(1)` with
    // the `wait(2)` that it has become.
    const auto similarity = [&](int i, int j) {
        return (old[i].text == now[j].text ? 3 * alignment_gap_cost : 0) + (old[i].actions == now[j].actions ? 2 : 0);
    };
    matches_ = align_sequences(static_cast<int>(old.size()), static_cast<int>(now.size()), similarity);
}

// The second `wait` of the old step is taken to be the second `wait` of the new one.
std::optional<StepPosition> StepMatch::same_action(StepPosition old) const {
    if (old.statement >= old_.size() || !matches_[old.statement]) return std::nullopt;
    const std::size_t statement = *matches_[old.statement];
    const std::string &before = old_[old.statement].actions, &after = now_[statement].actions;
    if (old.action == 0 || old.action > before.size()) return std::nullopt;
    const char letter = before[old.action - 1];
    auto left = std::count(before.begin(), before.begin() + static_cast<std::ptrdiff_t>(old.action), letter);
    for (std::uint32_t i = 0; i < after.size(); ++i) {
        if (after[i] == letter && --left == 0) return StepPosition{static_cast<std::uint32_t>(statement), i + 1};
    }
    return std::nullopt;
}

StepPosition StepMatch::resume_at(StepPosition old) const {
    if (const std::optional<StepPosition> same = same_action(old)) return *same;
    for (std::size_t i = std::min<std::size_t>(old.statement, old_.size()); i-- > 0;) {
        if (matches_[i]) return {static_cast<std::uint32_t>(*matches_[i] + 1), 0};
    }
    return {};
}

void StepMatch::carry(Value& position, Value& lasting) const {
    const StepPosition at = resume_at(StepPosition::from(position));
    const std::optional<StepPosition> move = same_action(StepPosition::from(lasting));
    position = at.value();
    lasting = move && at.action != 0 ? move->value() : 0;
}

}  // namespace bestiary::history
