#include "tools/debugger/tick_monitor.h"

#include <algorithm>

#include <fmt/format.h>

#include "sim/rules/steps.h"
#include "tools/debugger/rule_values.h"
#include "tools/debugger/state_edges.h"

namespace bestiary::tools {
namespace {

constexpr std::size_t max_history = 256;

template <typename Entry>
std::vector<Entry> newest_first(const std::deque<Entry>& history, std::int64_t now) {
    std::vector<Entry> past;
    std::copy_if(history.rbegin(), history.rend(), std::back_inserter(past),
                 [&](const Entry& entry) { return entry.tick <= now; });
    return past;
}

}  // namespace

std::string place_text(const Node& rule) { return fmt::format("{}:{}", rule.place.file, rule.place.line); }

void TickMonitor::watch(CreatureId creature) {
    watched = creature;
    changes_.clear();
    hits_.clear();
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

std::vector<TickMonitor::Change> TickMonitor::changes() const { return newest_first(changes_, world_.tick()); }
std::vector<TickMonitor::HitReport> TickMonitor::hits() const { return newest_first(hits_, world_.tick()); }

void TickMonitor::tick_begins() {
    const std::int64_t before = sim_.globals.tick;
    if (before < seen_from_ || before > seen_to_) {
        changes_.clear();
        hits_.clear();
        last_go_rule_ = {};
        seen_from_ = before;
    }
    while (!changes_.empty() && changes_.back().tick > before) changes_.pop_back();
    while (!hits_.empty() && hits_.back().tick > before) hits_.pop_back();
    seen_to_ = before + 1;
    for (Cost& cost : costs_) cost.ms += (std::exchange(cost.ms_in_this_tick, 0) - cost.ms) / 20;
    if (times_rules) rule_profile_.end_tick();
    system_start_ = Clock::now();
}

void TickMonitor::system_ends(const char* name) {
    if (std::string_view(name) == "combat") collect_hits();
    auto cost = std::ranges::find(costs_, std::string_view(name), &Cost::system);
    if (cost == costs_.end()) cost = costs_.insert(cost, {name});
    const Clock::time_point now = Clock::now();
    cost->ms_in_this_tick += std::chrono::duration<double, std::milli>(now - std::exchange(system_start_, now)).count();
}

void TickMonitor::runs(const Statement& statement) {
    if (!go_targets(*sim_.game, statement).empty()) last_go_rule_ = *statement.source;
    const std::pair answer(sim_.events.size(), statement.source);
    for (const Script* script : {&sim_.kind_of(watched.slot).script, &sim_.state_of(watched.slot).script}) {
        for (const Handler& handler : script->handlers) {
            if (handler.message == MessageId::incoming &&
                std::ranges::count(handler.statements, statement.source, &Statement::source) > 0)
                answers_.push_back(answer);
        }
    }
}

void TickMonitor::collect_hits() {
    auto answer = answers_.begin();
    for (std::size_t i = 0; watched && i < sim_.events.size(); ++i) {
        const Event& event = sim_.events[i];
        const bool is_refused = event.type == Event::Type::refuse;
        if (event.creature != watched || (!is_refused && event.type != Event::Type::hit)) continue;
        HitReport report{sim_.globals.tick, fmt::format("{} {}{}", is_refused ? "refused" : "took",
                                                        value_text(sim_, Type::number, event.damage.raw),
                                                        event.by ? " from " + creature_label(sim_, event.by) : "")};
        for (; answer != answers_.end() && answer->first <= i; ++answer) {
            if (report.rules.empty() || report.rules.back() != answer->second->text)
                report.rules.push_back(answer->second->text);
        }
        hits_.push_back(std::move(report));
        if (hits_.size() > max_history) hits_.pop_front();
    }
    answers_.clear();
}

// Returns the step at whose `go` the watched creature has stopped, or null. It may have begun before any tick that has
// been observed.
const Node* TickMonitor::step_that_changes_state() const {
    const Statements& steps = sim_.state_of(watched.slot).script.steps;
    const StepPosition at = StepPosition::from(sim_.read(watched.slot, VariableId::steps_position));
    if (at.statement >= steps.size() || at.action - 1 >= steps[at.statement].actions.size()) return nullptr;
    return steps[at.statement].actions[at.action - 1].op == ActionOp::go ? steps[at.statement].source : nullptr;
}

void TickMonitor::changes_state(StateId next, const Transition* rule) {
    const Slot slot = watched.slot;
    Change change{sim_.globals.tick, sim_.state_of(slot).name, state_name(sim_.kind_of(slot), next), "forced"};
    if (rule != nullptr) {
        // Evaluating the condition for display must not use up the tick's budget for rules, or build an index.
        const std::int64_t effort = sim_.effort_left;
        IndexCache* const indexes = std::exchange(sim_.indexes, nullptr);
        change.values = rule_values(sim_, *rule->source, slot);
        sim_.indexes = indexes;
        sim_.effort_left = effort;
        change.rule = rule->source->text;
        change.place = place_text(*rule->source);
    } else if (sim_.ticking) {
        if (const Node* step = last_go_rule_.text.empty() ? step_that_changes_state() : nullptr) last_go_rule_ = *step;
        change.rule = last_go_rule_.text.empty() ? "the program asked for it"
                                                 : fmt::format("{}: {}", last_go_rule_.key, last_go_rule_.text);
        change.place = last_go_rule_.text.empty() ? "" : place_text(std::exchange(last_go_rule_, {}));
    }
    changes_.push_back(std::move(change));
    if (changes_.size() > max_history) changes_.pop_front();
}

}  // namespace bestiary::tools
