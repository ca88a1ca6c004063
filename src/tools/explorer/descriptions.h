// Says what a moment of a level is like, to help a maker see the cause of a finding.
#pragma once

#include <functional>

#include "tools/explorer/search/playthrough.h"

namespace bestiary::tools {

// Returns a position as `check` gives it, such as "tile 7, 1".
std::string tile_text(const Mission& mission, Vec2 at);

// Lists the enemies and objectives that are left, such as "1 golem on tile 5, 4 (never hurt)". The rarest come first.
// It leaves out the kinds that are `already_named`, and the objectives that no run reached, which have a list of their
// own. These return an empty text if there is nothing to list, and leave `play` at the moment.
std::string what_is_left(Playthrough& play, const Moment& moment, const Sightings& seen, const KindSet& already_named);
// Lists the level's own things that have gone, moved or changed state since `start`, if that could bar the way.
// `is_in_question` says whether a change at some point could have to do with the finding.
std::string what_has_changed(Playthrough& play, const Moment& start, const Moment& moment,
                             const std::function<bool(Vec2)>& is_in_question);

// Fills in the creatures and the rule that are most likely to blame for an overload in the last tick.
void blame_overload(const Simulation& sim, const GameProfile& profile, const Sightings& seen, Fault& overload);

}  // namespace bestiary::tools
