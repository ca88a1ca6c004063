/// Finds what a side-on level keeps out of its player's reach.
#pragma once

#include <bestiary/content.h>
#include <bestiary/error.h>

namespace bestiary {

/// A warning for each exit or pickup that the player's own body cannot get to from where it starts. See
/// docs/platformers.md for what it assumes.
Problems check_reachable(const Content& content);

}  // namespace bestiary
