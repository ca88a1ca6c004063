#include "tools/inspector/tick_monitor.h"

#include <algorithm>

#include <fmt/format.h>

#include "tools/inspector/rule_values.h"
#include "tools/inspector/state_edges.h"

namespace bestiary::tools {

std::string place_text(const Node& rule) { return fmt::format("{}:{}", rule.place.file, rule.place.line); }

void TickMonitor::watch(CreatureId creature) {
    watched = creature;
    changes_.clear();
    seen_from_ = seen_to_ = -1;
}

void TickMonitor::catch_up(Timeline& timeline) {
    constexpr Slot crowd = 2000;
    const std::int64_t now = world_.tick(), recalled = (sim_.creatures.slots() < crowd ? 20 : 3) * ticks_per_second;
    const bool has_seen =
        seen_from_ >= 0 && seen_from_ <= std::max(now - recalled / 3, timeline.first()) && now <= seen_to_;
    if (!watched || has_seen || now == timeline.first()) return;
    timeline.seek(now - recalled);
    while (world_.tick() < now) timeline.seek(world_.tick() + 1);
}

std::vector<TickMonitor::Change> TickMonitor::changes() const {
    std::vector<Change> past;
    std::copy_if(changes_.rbegin(), changes_.rend(), std::back_inserter(past),
                 [&](const Change& change) { return change.tick <= world_.tick(); });
    return past;
}

void TickMonitor::tick_begins() {
    const std::int64_t before = sim_.globals.tick;
    if (before < seen_from_ || before > seen_to_) {
        changes_.clear();
        last_go_rule_ = {};
        seen_from_ = before;
    }
    while (!changes_.empty() && changes_.back().tick > before) changes_.pop_back();
    seen_to_ = before + 1;
    for (Cost& cost : costs_) cost.ms += (std::exchange(cost.ms_in_this_tick, 0) - cost.ms) / 20;
    system_start_ = Clock::now();
}

void TickMonitor::system_ends(const char* name) {
    auto cost = std::ranges::find(costs_, std::string_view(name), &Cost::system);
    if (cost == costs_.end()) cost = costs_.insert(cost, {name});
    const Clock::time_point now = Clock::now();
    cost->ms_in_this_tick += std::chrono::duration<double, std::milli>(now - std::exchange(system_start_, now)).count();
}

void TickMonitor::runs(const Statement& statement) {
    if (go_target(*sim_.game, statement) != no_state) last_go_rule_ = *statement.source;
}

void TickMonitor::changes_state(StateId next, const Transition* rule) {
    constexpr std::size_t max_changes = 256;
    const Slot slot = watched.slot;
    Change change{sim_.globals.tick, sim_.state_of(slot).name, state_name(sim_.kind_of(slot), next), "forced"};
    if (rule != nullptr) {
        // Evaluating the condition for display must not use up the tick's budget for rules.
        const std::int64_t effort = sim_.effort_left;
        change.values = rule_values(sim_, *rule->source, slot);
        sim_.effort_left = effort;
        change.rule = rule->source->text;
        change.place = place_text(*rule->source);
    } else if (sim_.ticking) {
        change.rule = last_go_rule_.text.empty() ? "the program asked for it"
                                                 : fmt::format("{}: {}", last_go_rule_.key, last_go_rule_.text);
        change.place = last_go_rule_.text.empty() ? "" : place_text(std::exchange(last_go_rule_, {}));
    }
    changes_.push_back(std::move(change));
    if (changes_.size() > max_changes) changes_.pop_front();
}

}  // namespace bestiary::tools
