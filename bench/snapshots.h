// Times snapshots, which rewinding depends on.
#pragma once

#include <string>

#include <bestiary/world.h>

namespace bestiary::bench {

// Reports how long a snapshot and a restore of this world take, beside a memcpy of as many bytes.
std::string snapshot_costs(World& world);

}  // namespace bestiary::bench
