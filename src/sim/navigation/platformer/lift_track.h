// Predicts where a lift, a solid creature that carries platformers, will go.
#pragma once

#include <vector>

#include "sim/state/simulation.h"

namespace bestiary::sim {

// A lift is expected to go round its route, or if it has none, to and fro between the walls before and behind it.
class LiftTrack {
public:
    // Finds the walls of a lift that has no route, which can take long.
    LiftTrack(const Simulation& sim, Slot lift);
    // Takes those walls from the lift's Fixture::box.
    LiftTrack(const Simulation& sim, const Fixture& lift);

    // Returns a box around the lift's body at all points of the track.
    Box bounds() const;
    // Returns positions of the lift along the whole track, at most `spacing` apart.
    std::vector<Vec2> stops(Fixed spacing) const;
    // Returns the lift's position now and after each of the next ticks, if it keeps its present pace.
    std::vector<Vec2> forecast(int ticks) const;
    // Returns how many ticks the lift takes for a distance.
    int ticks_for(Fixed distance) const;
    // Returns how many ticks the lift takes for a round trip.
    int period() const;
    // Whether the lift comes back through its stops in reverse order, and does not go round them.
    bool goes_to_and_fro() const { return corners_.size() == 2; }

private:
    // Makes the corners from the lift's route. It returns false if there is none.
    bool take_corners_of_route();

    const Simulation& sim_;
    Slot lift_;
    std::vector<Vec2> corners_;
    std::size_t next_ = 0;  // The index of the corner that the lift is going to.
};

// Returns the index of the stop that is nearest to a position of the lift.
int nearest_stop(const std::vector<Vec2>& stops, Vec2 at);

}  // namespace bestiary::sim
