/// Finds the exits and pickups that the player of a side-view game cannot reach.
#pragma once

#include <bestiary/content.h>
#include <bestiary/error.h>

namespace bestiary {

/// Returns a warning for each exit or pickup that the player cannot reach from its start by walking, jumping and
/// climbing. See docs/platformers.md for what it assumes.
Problems check_reachable(const Content& content);

}  // namespace bestiary
