// What the explorer learns from a game's rules before it plays: which buttons do something, which creatures are worth
// going to, and which variables show progress.
#pragma once

#include <optional>
#include <vector>

#include "core/random.h"
#include "sim/state/simulation.h"
#include "tools/check/rule_index.h"

namespace bestiary::tools {

class GameProfile {
public:
    // What a kind is to the player.
    struct Role {
        bool can_be_hit = false;
        bool reacts_to_touch = false;  // Touching it runs a rule of its own or of the player's.
        bool is_objective = false;     // The player is expected to reach it: see `is_objective`.
        bool is_boss = false;
        bool is_worth_a_visit = false;  // It is a thing or a person that the player can do something with, or a boss.
        bool can_be_pushed = false;     // It is a solid thing that something done to it may move, such as a crate.
        std::vector<VariableId> variables;  // Its own variables that can show progress.
    };

    // A comparison in a rule's condition that counts things of some sort, such as the crates that are on plates. How
    // far it is from being true tells how near a puzzle is to being solved.
    struct Tally {
        KindId owner{};
        ExprId comparison = no_expr;
    };

    explicit GameProfile(const Game& played);

    const Role& role_of(KindId kind) const { return roles_[static_cast<std::size_t>(kind)]; }
    // Returns the first player's character, dead or alive.
    std::optional<Slot> avatar_in(const Simulation& sim) const;
    bool is_dead(const Simulation& sim, Slot avatar) const;
    // Returns the kinds that can appear in a level, with the directors of the game and of that level.
    KindSet kinds_in(int level) const;

    const Game& game;
    RuleIndex rules;
    std::vector<Action> buttons;  // The actions that rules respond to in play, apart from directions and `pause`.
    // The buttons that only start the level again, or only show something such as a map. They are not among `buttons`.
    std::vector<Action> rare_buttons;
    std::optional<Action> dash;  // The button that makes a platformer dash.
    ExprId can_dash = no_expr;   // The condition of the rule for that button.
    std::vector<KindId> objectives;
    std::vector<KindId> pushable_kinds;
    std::vector<Tally> tallies;
    std::vector<int> milestone_weights;  // By VariableId. See milestones.h.
    bool takes_taps = false;
    bool aims_with_pointer = false;
    // The longest time that a rule waits for, in ticks. Until then, merely lasting counts as progress.
    std::int64_t longest_wait = 0;

private:
    void note_waits(const Kind& kind, const RuleList& own);
    void note_tallies(KindId owner);
    void note_tallies(KindId owner, ExprId condition);
    bool can_be_pushed(KindId id) const;
    bool only_shows_something(Action button) const;

    std::vector<Role> roles_;
};

// Whether a variable is one of those in which the engine keeps its place in a conversation.
inline bool is_part_of_dialogue(const Variable& variable) { return variable.name.starts_with("dialogue."); }

// Returns a hash of the fact that some aspect of a subject has a value.
inline std::uint64_t fact_of(std::uint64_t subject, std::uint64_t aspect, std::int64_t value) {
    return scramble(scramble(scramble(subject + 1) + aspect) + static_cast<std::uint64_t>(value));
}

// The explorer's own random numbers. They are the same on every machine.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    std::uint64_t bits() { return scramble(state_ += 0x9e3779b97f4a7c15); }
    int between(int least, int most) { return static_cast<int>(random_between(bits(), least, most)); }
    bool percent(int chance) { return between(0, 99) < chance; }
    double fraction() { return static_cast<double>(bits() >> 11) / static_cast<double>(std::uint64_t{1} << 53); }
    template <typename List>
    const auto& one_of(const List& list) {
        return list[static_cast<std::size_t>(bits() % std::size(list))];
    }

private:
    std::uint64_t state_;
};

}  // namespace bestiary::tools
