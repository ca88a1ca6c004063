// Defines the state of pathfinding. A search can take several ticks, so its progress is part of the world's state.
#pragma once

#include <array>

#include "sim/navigation/distance_field.h"
#include "sim/state/ledge_state.h"

namespace bestiary::sim {

// The paths from everywhere to one goal, for bodies of one size. All creatures that go to that goal share it.
struct FlowField {
    struct Use {
        SearchQuery query;            // What the field should lead to in this tick.
        std::int64_t last_tick = -1;  // The Globals::clock at which the field was last used, or -1 if it is free.
    };

    Use use;
    DistanceField near;  // Covers a small area, and is rebuilt in the tick when the goal moves to another tile.
    DistanceField far;   // Grows a little in each tick, until it reaches all the creatures that follow it.
};

// A path that was searched for one creature, or the first part of that path.
struct Path {
    // Where the last waypoint is: at the goal, as near to it as a body can get, or partway along a longer path.
    enum class End : std::uint32_t { at_goal, dead_end, unfinished };

    SearchQuery query;
    CreatureId walker;  // The creature that follows the path.
    // Cells of a DistanceField. On a fine grid, they are instead the body's top left corners, in the raw units of
    // Fixed.
    std::array<Point, 12> waypoints{};
    std::uint16_t count = 0;  // How many waypoints are used.
    std::uint16_t next = 0;   // The index of the waypoint that the creature is walking to.
    End end = End::at_goal;
};

// An index into Navigation::fields.
enum class FlowFieldId : std::uint8_t {};

// What a creature used, or was waiting for, to find its path in this tick.
struct PathRequest {
    enum class Of : std::uint8_t {
        nothing,
        near,       // The creature follows FlowField::near.
        far,        // The creature follows FlowField::far.
        further,    // The creature needs FlowField::far to grow until it reaches the creature.
        own_path,   // The creature follows a Path of its own.
        new_path,   // The creature is waiting for a Path of its own.
        new_field,  // The creature is waiting for a flow field to its goal.
    };

    Of of = Of::nothing;
    FlowFieldId field{};  // Used only with `near`, `far` and `further`.

    bool is_waiting() const { return of == Of::further || of > Of::own_path; }
};

inline constexpr std::size_t max_flow_fields = 16;

// All the pathfinding state of a world.
struct Navigation {
    struct Counters {
        std::uint64_t terrain = 0;        // A hash that changes with the walls and the stationary solid creatures.
        std::uint32_t walls_changed = 0;  // Counts the changes to tile collisions.
        std::uint32_t next_requester =
            0;              // The slot whose request for a Path is considered next, so that all get a turn.
        CreatureId walker;  // The creature that `path_search` is finding a path for.
    };

    Counters counters;
    std::vector<FlowField> fields;
    std::vector<Path> paths;
    DistanceField path_search;  // The one search for a Path that is in progress.
    LedgeState platformers;
};

}  // namespace bestiary::sim
