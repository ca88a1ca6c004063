#include "tools/debugger/rule_profile.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "tools/debugger/tick_monitor.h"

namespace bestiary::tools {

std::int64_t RuleProfile::now() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void RuleProfile::add(const Content& content, const Node& rule, std::int64_t began) {
    const double ms = static_cast<double>(now() - began) / 1e6;
    const std::lock_guard lock(mutex_);
    // After a hot reload, the old rules and their lines no longer exist.
    if (!content_ || &game_of(*content_) != &game_of(content)) {
        content_ = content;
        by_node_.clear();
        costs_.clear();
    }
    Cost*& cost = by_node_[&rule];
    if (cost == nullptr)
        cost = &costs_.try_emplace({place_text(rule), rule.text}, Cost{place_text(rule), rule.text}).first->second;
    cost->ms_in_this_tick += ms;
}

void RuleProfile::end_tick() {
    for (auto& [rule, cost] : costs_) cost.ms += (std::exchange(cost.ms_in_this_tick, 0) - cost.ms) / 20;
}

std::vector<RuleProfile::Cost> RuleProfile::slowest(std::size_t count) const {
    std::vector<Cost> all;
    for (const auto& [rule, cost] : costs_) all.push_back(cost);
    std::ranges::stable_sort(all, std::greater(), &Cost::ms);
    all.resize(std::min(all.size(), count));
    return all;
}

}  // namespace bestiary::tools
