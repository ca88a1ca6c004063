// Follows the lasting changes that may open new ways in a world of rooms: an ability, a key, an opened gate, a beaten
// boss. The search goes through the rooms afresh after each one.
#pragma once

#include "tools/explorer/search/game_profile.h"

namespace bestiary::tools {

// Moments with the same milestones behind them are in the same chapter. A game without rooms has only one.
struct Chapter {
    std::uint64_t hash = 0;
    int rank = 0;  // The weights of its milestones, added up.
};

// Returns each variable's weight as a milestone, by VariableId. It is 0 unless something that lasts depends on the
// variable, so a score or a count of deaths has none.
std::vector<int> milestone_weights(const Game& game, const RuleIndex& rules);

// Whether an action can change what the player is able to do. A sound or a notice cannot.
bool has_consequence(const ActionCall& call);

// A run carries its Milestones with it, from room to room.
class Milestones {
public:
    // Adds what is new in the world.
    Chapter look_at(const Simulation& sim, const GameProfile& profile, std::optional<Slot> avatar);

private:
    void note(std::uint64_t fact, int weight);
    // Returns a hash of the variables as they are now.
    std::uint64_t note_variables(const Simulation& sim, const GameProfile& profile, Slot slot, std::uint64_t owner);
    void note_obstacles(const Simulation& sim, const GameProfile& profile, std::uint64_t room);

    std::vector<std::uint64_t> facts_;  // Sorted.
    std::optional<std::uint64_t> first_abilities_;
    Chapter chapter_;
};

}  // namespace bestiary::tools
