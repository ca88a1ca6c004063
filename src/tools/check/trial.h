// A trial is a test world that `bestiary check` plays automatically, to see what happens in one level.
#pragma once

#include <bestiary/tools/playable.h>

#include "sim/state/simulation.h"
#include "tools/check/rule_index.h"

namespace bestiary::tools {

// Limits how much one kind of check may simulate. It counts work (roughly, creatures times ticks) and not seconds, so
// that the findings are the same on every machine.
struct WorkBudget {
    std::int64_t left = 40'000'000;
};

// Generates random button presses and taps for the first player, in the same sequence on every run. It uses only
// actions that a player has a button for.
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
// Returns the screen that the stock player opens when it dies, or nothing if the game has removed that screen.
std::optional<ScreenId> game_over_screen(const Game& game);

// What has happened in a trial since its checkpoint.
struct TrialLog {
    int ticks = 0;
    std::int64_t spent = 0;  // The work that those ticks took, in the units of WorkBudget.
    bool has_left = false;   // The player has gone on to another level, or has quit.
    bool has_won = false;
    bool has_retried = false;    // The level has begun again.
    bool has_restarted = false;  // The whole game has begun again.
    bool was_player_hit = false;
    std::vector<ScreenId> opened;  // The screens that opened in the last tick.

    bool has_finished_level() const { return has_left || has_won; }
};

class Trial final : private Observer {
public:
    // The level must be one that the content has. All arguments must outlive the trial.
    Trial(const Content& content, const RuleIndex& rules, const PlayableDef& def, int level, std::uint64_t seed);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;

    Simulation& sim() { return simulation_of(world_); }
    const Simulation& sim() const { return simulation_of(world_); }
    // Returns a separate world in the trial's present state.
    World copy_world() const;
    // Returns the player characters that are in the world now, dead or alive.
    std::vector<Slot> players() const;
    KindSet player_kinds() const;
    // Returns one character for each player: the first that the player controls.
    std::vector<Slot> first_players() const;
    bool is_dead(Slot slot) const;

    // Sets the checkpoint to the current moment. The first checkpoint is the level's start.
    void set_checkpoint();
    // Goes back to the checkpoint, and clears the log.
    void rewind();

    // Plays a tick, and charges it to the budget.
    void step(WorkBudget& budget, const Input& input = {});
    // Makes the topmost screen close in the next tick, as if the player had dismissed it.
    void dismiss_screen();
    bool can_afford_step(const WorkBudget& budget) const;
    std::int64_t cost_of_step() const;

    const TrialLog& log() const { return log_; }

private:
    void note(const Event& event, int level_before);

    void tick_begins() override { level_change_ = sim().globals.level_change; }
    void system_ends(const char* name) override;
    void runs(const Statement&) override {}
    void changes_state(StateId, const Transition*) override {}

    const RuleIndex& rules_;
    World world_;
    Snapshot checkpoint_;
    TrialLog log_;
    // A `level` event does not say whether it came from `retry`, `restart` or `next_level`, so the trial observes this.
    LevelChange level_change_ = LevelChange::none;
};

}  // namespace bestiary::tools
