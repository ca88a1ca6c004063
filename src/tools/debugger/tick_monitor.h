// Collects what the inspector can learn only while a tick runs: why the selected creature changed state, what became of
// the hits on it, and how long each system and each rule took.
#pragma once

#include <chrono>
#include <deque>
#include <string>
#include <vector>

#include <bestiary/tools/timeline.h>

#include "sim/state/simulation.h"
#include "tools/debugger/rule_profile.h"

namespace bestiary::tools {

// A TickMonitor is the simulation's observer from its construction to its destruction.
class TickMonitor final : public Observer {
public:
    // One change of the watched creature's state.
    struct Change {
        std::int64_t tick = 0;
        std::string from;
        std::string to;
        std::string rule;    // The text of the rule that caused the change, or a note if no rule did.
        std::string place;   // The rule's file and line, or empty if there was no rule.
        std::string values;  // The values in a transition's condition when it fired. Empty for other changes.
    };

    // One hit on the watched creature, which either landed or was refused.
    struct HitReport {
        std::int64_t tick = 0;
        std::string outcome;             // Such as "took 2 from goblin 7".
        std::vector<std::string> rules;  // The `on.incoming` rules that ran for it.
    };

    // The time that one system takes in a tick.
    struct Cost {
        std::string_view system;
        double ms = 0;  // A moving average, in milliseconds.
        double ms_in_this_tick = 0;
    };

    explicit TickMonitor(World& world) : world_(world), sim_(simulation_of(world)) { sim_.observer = this; }
    TickMonitor(const TickMonitor&) = delete;
    TickMonitor& operator=(const TickMonitor&) = delete;
    ~TickMonitor() override { sim_.observer = nullptr; }

    // Selects the creature whose changes are collected, and forgets the previous one's.
    void watch(CreatureId creature);
    // Replays the last few seconds if they were played before the creature was selected, so as to collect its recent
    // changes.
    void catch_up(Timeline& timeline);

    // Returns the changes up to the world's current tick, newest first.
    std::vector<Change> changes() const;
    // Returns the hits up to the world's current tick, newest first.
    std::vector<HitReport> hits() const;
    const std::vector<Cost>& costs() const { return costs_; }
    const RuleProfile& rule_profile() const { return rule_profile_; }

    void tick_begins() override;
    void system_ends(const char* name) override;
    void runs(const Statement& statement) override;
    void changes_state(StateId next, const Transition* rule) override;
    std::int64_t rule_begins() override { return RuleProfile::now(); }
    void rule_ends(const Node& rule, std::int64_t began) override { rule_profile_.add(sim_.content, rule, began); }

private:
    using Clock = std::chrono::steady_clock;

    void collect_hits();
    const Node* step_that_changes_state() const;

    World& world_;
    Simulation& sim_;
    std::deque<Change> changes_;
    std::deque<HitReport> hits_;
    // The `on.incoming` rules that have run in this tick, each with the number of events that had been raised by then.
    std::vector<std::pair<std::size_t, const Node*>> answers_;
    // Every tick after `seen_from_`, up to and including `seen_to_`, has been observed.
    std::int64_t seen_from_ = -1;
    std::int64_t seen_to_ = -1;
    Node last_go_rule_;  // The last rule that ran a `go` action.
    std::vector<Cost> costs_;
    RuleProfile rule_profile_;
    Clock::time_point system_start_;  // When the system that is now running began.
};

// Returns where a rule is written, as "file:line".
std::string place_text(const Node& rule);

}  // namespace bestiary::tools
