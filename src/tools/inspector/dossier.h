// What the inspector learns by looking into ticks: why one creature changed state, and where the time went.
#pragma once

#include <chrono>
#include <deque>
#include <string>
#include <vector>

#include <bestiary/tools/timeline.h>

#include "sim/state/simulation.h"
#include "tools/layer.h"

namespace bestiary::tools {

// It observes the world for as long as it lives.
class Dossier final : public Observer {
public:
    struct Change {
        std::int64_t tick = 0;
        std::string from;
        std::string to;
        std::string rule;
        std::string place;     // Its file and line.
        std::string readings;  // As they were when it was chosen.
    };

    struct Cost {
        std::string_view system;
        double ms = 0;  // A running mean.
        double ms_in_this_tick = 0;
    };

    explicit Dossier(World& world) : world_(world), sim_(simulation_of(world)) { sim_.observer = this; }
    Dossier(const Dossier&) = delete;
    Dossier& operator=(const Dossier&) = delete;
    ~Dossier() override { sim_.observer = nullptr; }

    void watch(CreatureId creature);
    // If it has not seen the last seconds, it has them played again.
    void catch_up(Timeline& timeline);

    // Up to the present, the latest first.
    std::vector<Change> changes() const;
    const std::vector<Cost>& costs() const { return costs_; }

    void tick_begins() override;
    void system_ends(const char* name) override;
    void runs(const Statement& statement) override;
    void changes_state(StateId next, const Transition* rule) override;

private:
    using Clock = std::chrono::steady_clock;

    World& world_;
    Simulation& sim_;
    std::deque<Change> changes_;
    std::int64_t seen_from_ = -1;  // It has seen each tick after this, up to the next.
    std::int64_t seen_to_ = -1;
    Node asking_;  // The last rule that said `go`.
    std::vector<Cost> costs_;
    Clock::time_point lap_;
};

std::string place_text(const Node& rule);

}  // namespace bestiary::tools
