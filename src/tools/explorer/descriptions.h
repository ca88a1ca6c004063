// Says what a moment of a level is like, to help a maker see the cause of a finding.
#pragma once

#include "tools/explorer/search/playthrough.h"

namespace bestiary::tools {

// Lists the enemies and objectives that are left, such as "1 golem at 80, 64 (never hurt)". The rarest come first.
// These return an empty text if there is nothing to list, and leave `play` at the moment.
std::string what_is_left(Playthrough& play, const Moment& moment, const Sightings& seen);
// Lists the level's own things that have gone, moved or changed state since `start`.
std::string what_has_changed(Playthrough& play, const Moment& start, const Moment& moment);

// Fills in the creatures and the rule that are most likely to blame for an overload in the last tick.
void blame_overload(const Simulation& sim, const GameProfile& profile, const Sightings& seen, Fault& overload);

}  // namespace bestiary::tools
