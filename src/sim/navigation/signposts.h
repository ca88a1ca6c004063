// A field's two charts merged into one flat table, so that each of a crowd finds its way with a single look. It is a
// copy, and no part of the state: without it `find_way` gives the same, more slowly.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/navigation/charts.h"

namespace bestiary {

struct Sign {
    std::uint8_t heading = 0;           // Of a leg `along`.
    Need::Of need = Need::Of::nothing;  // `nothing` leaves it to `find_way`.
};

struct Signposts {
    bool fresh = false;
    Size places;
    std::vector<Sign> signs;  // Row by row.
};

// Makes them afresh, unless the level is so large that it would cost more than so many walkers save.
void renew_signposts(Signposts& posts, const Field& field, std::size_t walkers);

}  // namespace bestiary
