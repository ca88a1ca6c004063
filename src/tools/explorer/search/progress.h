// Judges how far a run has got, in a game whose goal the explorer does not know. Anything that happens for the first
// time in the run counts: a variable takes a new value, a door opens, a coin goes, a wave begins. So does harm done to
// others.
#pragma once

#include <bitset>

#include "tools/explorer/search/milestones.h"
#include "tools/explorer/search/places.h"

namespace bestiary::tools {

// What tells one moment of a level from another.
struct Situation {
    PlaceId place = 0;
    Chapter chapter;
    std::uint64_t generation = 0;  // In a generated level, a hash that differs each time that it comes out differently.
    int stage = 0;                 // The run's progress since it entered this level, in whole points.
    int boss_steps = 0;            // How many new lows in the health of bosses are part of that progress.
    std::uint64_t signature = 0;   // A hash of the variables and of the level's own creatures, as they are now.
    std::uint64_t layout = 0;      // A hash of only what can be in the way: the solid things, and the changed tiles.
    int gap = 0;                   // How far the GameProfile::tallies are from being true, all added up.
    double fitness = 0;            // The points for the health that the player has.
    double worth = 0;              // The progress, with more for health and a little less for time.
};

// A run carries its Progress with it, and a copy is kept with each snapshot.
class Progress {
public:
    // Forgets all but the milestones. Enemies may come back, and beating them again must not count for ever.
    void enter_room();
    // Call it for each hit on a creature other than the player's.
    void note_harm(const Simulation& sim, Slot victim, Number damage);
    // Adds what is new in the world, and returns the situation.
    Situation look_at(const Simulation& sim, const GameProfile& profile, const PlaceGrid& grid,
                      std::optional<Slot> avatar);

private:
    // Returns true if the fact is new.
    bool note(std::uint64_t fact, double points);
    void note_variables(const Simulation& sim, const GameProfile& profile, Slot slot, std::uint64_t owner,
                        double points);
    void note_placed_creatures(const Simulation& sim, const GameProfile& profile, std::optional<Slot> avatar);

    Milestones milestones_;
    // The facts so far, by their hashes. Now and then two share a bit, and one goes uncounted.
    std::bitset<16'384> seen_;
    int boss_steps_ = 0;
    double points_ = 0;
    std::array<double, 32> harm_{};  // By kind. In a game with more kinds than this, some share an entry.
    std::uint64_t signature_ = 0;
    std::uint64_t layout_ = 0;
    std::size_t most_placed_ = 0;
    std::size_t most_gone_ = 0;
};

}  // namespace bestiary::tools
