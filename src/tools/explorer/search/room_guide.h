// Knows where a room's exits and things are, and which way leads to each. It learns the ways from the runs that have
// been played, and until then guesses them from the room's open space.
#pragma once

#include <map>

#include "tools/explorer/search/game_profile.h"
#include "tools/explorer/search/places.h"

namespace bestiary::tools {

// An opening in the room's edge, or a creature that the room places.
struct Goal {
    Vec2 at;
    std::vector<std::size_t> squares;
    Vec2 outward;              // For an opening, one of the four unit vectors.
    int neighbour = 0;         // For an opening, the room beyond it.
    std::uint32_t origin = 0;  // For a creature, its Creatures::origin.
    KindId kind{};
    bool is_common = false;  // The room has many creatures of this kind, as it has coins.
    bool was_taken = false;  // Some run has left the room by it.

    bool is_opening() const { return origin == 0; }
};

// The way to one goal, from each square of a room.
struct Directions {
    static constexpr int nowhere = 1'000'000;

    Goal goal;
    PlaceGrid grid;
    std::vector<int> ticks;           // By square: about how long it takes to the goal.
    std::vector<std::uint16_t> next;  // By square: the one to go to next.

    int ticks_from(Vec2 point) const { return ticks[grid.square_at(point)]; }
};

class RoomGuide {
public:
    // `sim` is at the first moment in the room.
    RoomGuide(const Simulation& sim, const GameProfile& profile);

    // Notes that a run went from one square to another.
    void note_way(std::size_t from, std::size_t to, int ticks);
    // `attempts` is how many have begun in each square. The more there were, the less a guess from there is believed,
    // or every run would end under a ledge that is too high.
    Directions directions_to(std::size_t goal, std::span<const std::uint16_t> attempts) const;
    // Returns the goal by which a run most likely left for another room, given where it last was.
    std::optional<std::size_t> exit_near(Vec2 point, int neighbour) const;

    PlaceGrid grid;
    std::vector<Goal> goals;

private:
    // What it costs to cross a square that no run has crossed. A square that is all wall has 0.
    struct Toll {
        std::uint8_t down = 0;
        std::uint8_t otherwise = 0;
    };

    void find_tolls(const Simulation& sim);
    void find_openings(const Simulation& sim, Vec2 outward);
    void find_things(const Simulation& sim, const GameProfile& profile);

    std::vector<Toll> tolls_;
    std::vector<std::map<std::size_t, int>> ways_into_;  // By square: the least ticks from each square that led there.
};

}  // namespace bestiary::tools
