// Helps the checks with generated levels, whose tiles and creatures differ from one game to the next.
#pragma once

#include "sim/state/simulation.h"
#include "tools/check/rule_index.h"

namespace bestiary::tools {

// Returns the seeds with which to try a level. For a generated one they are several, which together use each room of
// its pool unless that is very rare. For any other level there is just 0.
std::vector<std::uint64_t> seeds_to_try(const Content& content, int level);

// Adds the kind of each creature that a level can start with, in its own map or in any room of its pool.
void add_placed_kinds(const Game& game, std::size_t level, KindSet& kinds);

// Warns of each room of a level's pool, other than a start room, that places a player.
void check_only_start_has_player(const Game& game, const RuleIndex& rules, int level, Problems& problems);

// A tile of one of the maps that a level was generated from.
struct RoomTile {
    const Room& room;
    Point tile;

    // Makes a problem with the room. For a text map it points to the tile's row, and otherwise to the line that names
    // the map.
    Problem problem(const std::string& message, bool is_warning) const;
};

// Returns the room that a tile of a generated level belongs to, or nothing if it belongs to none.
std::optional<RoomTile> room_tile_at(const Simulation& sim, Point tile);

}  // namespace bestiary::tools
