// Follows the player from room to room, for `bestiary check`.
#pragma once

#include <bestiary/content.h>

#include "model/game.h"
#include "tools/layer.h"

namespace bestiary::tools {

// Whether the level is one of a game with rooms that places no player, because the player walks or travels in.
bool is_entered_by_travellers(const Game& game, int level);

// Warns about rooms that overlap, about rooms, pickups and exits that the player cannot reach from the start, and about
// holes in a floor that end in a wall of the room below.
Problems check_world(const Content& content);

}  // namespace bestiary::tools
