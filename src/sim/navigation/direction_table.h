// Merges a flow field's near and far parts into one flat table, so that each creature of a crowd finds its direction
// with one read. It is a cache and no part of the state: `find_path` gives the same answers without it, more slowly.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/state/simulation.h"

namespace bestiary::sim {

struct alignas(2) CellDirection {
    std::uint8_t heading = 0;  // The direction to walk in, in 1/256 of a turn.
    // Which part of the field gave the answer. With `nothing`, ask `find_path`.
    PathRequest::Of need = PathRequest::Of::nothing;

    bool operator==(const CellDirection&) const = default;
};

// It stands for a cell of the near part from which the straight line to the goal is clear.
inline constexpr CellDirection straight_to_goal{1, PathRequest::Of::nothing};

struct DirectionTable {
    bool fresh = false;                        // It is right, apart from `changed_blocks`.
    std::vector<std::uint8_t> changed_blocks;  // By block of the field: 1 if it must be rewritten.
    Size size;
    std::vector<CellDirection> directions;  // One for each cell, row by row.
};

// Notes that the table must be rewritten wherever this part of its field has a page.
void note_changed_pages(DirectionTable& table, const DistanceField& part);
// Brings the table up to date, unless the level has so many cells for each of the `walkers` that this would cost more
// than it saves. The table then stays stale.
void renew_direction_table(DirectionTable& table, const FlowField& field, std::size_t walkers);

// Returns the tables, which have the same indices as Navigation::fields.
inline std::array<DirectionTable, max_flow_fields>& direction_tables_of(const Simulation& sim) {
    return sim.scratch.of<std::array<DirectionTable, max_flow_fields>>();
}

}  // namespace bestiary::sim
