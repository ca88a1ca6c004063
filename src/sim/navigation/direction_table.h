// A field's two charts merged into one flat table, so that each of a crowd finds its way with a single look. It is a
// copy, and no part of the state: without it `find_path` gives the same, more slowly.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/state/simulation.h"

namespace bestiary::sim {

struct CellDirection {
    std::uint8_t heading = 0;                         // Of a leg `along`.
    PathRequest::Of need = PathRequest::Of::nothing;  // `nothing` leaves it to `find_path`.
};

struct DirectionTable {
    bool fresh = false;
    Size places;
    std::vector<CellDirection> signs;  // Row by row.
};

// Makes them afresh, unless the level is so large that it would cost more than so many walkers save.
void renew_direction_table(DirectionTable& posts, const FlowField& field, std::size_t walkers);

// One for each of Navigation::fields.
inline std::array<DirectionTable, max_flow_fields>& direction_tables_of(const Simulation& sim) {
    return sim.scratch.of<std::array<DirectionTable, max_flow_fields>>();
}

}  // namespace bestiary::sim
