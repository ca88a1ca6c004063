// A world that `check` plays to see what happens in it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <bestiary/tools/playable.h>

#include "sim/state/simulation.h"
#include "tools/check/rule_index.h"

namespace bestiary::tools {

// How much more playing one kind of check may do. It counts creature-ticks and not seconds, so that the findings are
// the same on every machine.
struct WorkBudget {
    std::int64_t left = 40'000'000;
};

// Presses and taps at random, the same way every time. It uses only actions that a player has a button for.
class ButtonMasher {
public:
    ButtonMasher(const Game& game, bool presses_pause);

    Input next();

private:
    const Game& game_;
    std::vector<Action> actions_;
    Input input_;
    std::uint32_t ticks_ = 0;
};

bool has_button_for(const Game& game, Action action);
// The screen that the stock player opens, unless the game has taken it away.
std::optional<ScreenId> game_over_screen(const Game& game);

class Trial final : private Observer {
public:
    // The level must be one that the content has. All arguments must outlive the trial.
    Trial(const Content& content, const RuleIndex& rules, const PlayableDef& def, int level);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;

    Simulation& sim() { return simulation_of(world_); }
    const Simulation& sim() const { return simulation_of(world_); }
    // The player characters that are in the world now, dead or alive.
    std::vector<Slot> players() const;
    // The first of them for each of the people who play.
    std::vector<Slot> first_players() const;
    bool is_dead(Slot slot) const;

    // Makes the present the moment that `rewind` goes back to.
    void mark();
    // Goes back to that moment, or to the level's start, and forgets all that was noted since.
    void rewind();

    // Plays a tick, and charges it to the budget.
    void step(WorkBudget& budget, const Input& input = {});
    // Has the topmost screen close in the next tick, as if the player had dismissed it.
    void dismiss_screen();
    bool can_afford_step(const WorkBudget& budget) const;
    std::int64_t cost_of_step() const;

    // These tell what has happened since the last `mark` or `rewind`.
    int ticks() const { return notes_.ticks; }
    // Whether the player has gone on to another level, or quit.
    bool has_left() const { return notes_.has_left; }
    // The same, or has won.
    bool has_finished_level() const { return notes_.has_left || notes_.has_won; }
    bool has_retried() const { return notes_.has_retried; }
    bool has_restarted() const { return notes_.has_restarted; }
    bool was_player_hit() const { return notes_.was_player_hit; }
    // The screens that opened in the last tick.
    const std::vector<ScreenId>& opened() const { return notes_.opened; }

private:
    struct Notes {
        int ticks = 0;
        std::int64_t spent = 0;
        bool has_left = false;
        bool has_won = false;
        bool has_retried = false;
        bool has_restarted = false;
        bool was_player_hit = false;
        std::vector<ScreenId> opened;
    };

    void note(const Event& event, int level_before);

    void tick_begins() override { journey_ = sim().globals.level_change; }
    void system_ends(const char* name) override;
    void runs(const Statement&) override {}
    void changes_state(StateId, const Transition*) override {}

    const RuleIndex& rules_;
    World world_;
    Snapshot marked_;
    Notes notes_;
    LevelChange journey_ = LevelChange::none;  // The events do not tell `retry` and `restart` from going on.
};

}  // namespace bestiary::tools
