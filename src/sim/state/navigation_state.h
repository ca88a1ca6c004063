// The state of navigation. Searches take several ticks, so what they have found so far is part of the world.
#pragma once

#include <array>

#include "sim/navigation/distance_field.h"

namespace bestiary::sim {

// The ways to one goal for bodies of one size, shared by all who go there.
struct FlowField {
    struct Use {
        SearchQuery query;            // As it stands in this tick.
        std::int64_t last_tick = -1;  // By Globals::clock; -1 if the field is free.
    };

    Use use;
    DistanceField near;  // Small, and made anew in the tick that the goal moves to another tile.
    DistanceField far;   // Goes as far as its followers are, a little in each tick.
};

// One creature's way, or the first part of it.
struct Path {
    enum class End : std::uint32_t { at_goal, dead_end, unfinished };

    SearchQuery query;
    CreatureId walker;
    std::array<Point, 12> places{};
    std::uint16_t count = 0;
    std::uint16_t next = 0;
    End end = End::at_goal;
};

enum class FlowFieldId : std::uint8_t {};

// What a creature needed to find its way in this tick.
struct PathRequest {
    enum class Of : std::uint8_t { nothing, near, far, further, own_route, new_route, new_field };

    Of of = Of::nothing;
    FlowFieldId field{};  // For the three that follow one.

    bool is_waiting() const { return of == Of::further || of > Of::own_route; }
};

inline constexpr std::size_t max_flow_fields = 16;

// A tile that platformers take for a wall or a floor, since a solid creature fills it.
struct Obstacle {
    std::uint32_t cell = 0;
    std::uint32_t is_thin = 0;

    bool operator==(const Obstacle&) const = default;
};

struct Navigation {
    struct Counters {
        std::uint64_t terrain = 0;  // Differs whenever what is in the way does.
        std::uint32_t walls_changed = 0;
        std::uint32_t next_asker = 0;  // A slot. Errands are taken in turn.
        CreatureId walker;             // Whose errand is being searched for.
        std::uint64_t improvised = 0;  // Platformers, in this tick.
    };

    Counters counters;
    std::vector<Obstacle> obstacles;  // By rising cell.
    std::vector<FlowField> fields;
    std::vector<Path> paths;
    DistanceField path_search;
};

}  // namespace bestiary::sim
