// Pathfinding among shaped tiles and between solid creatures, where a gap need not line up with the tiles.
//
// The search then runs on a fine grid. A cell is a square of the positions that the body's top left corner can have,
// and is at most half as wide as the body. Every wall rules out a rectangle of positions as large as the body, so no
// wall fits inside a block of 2 by 2 cells. Two things follow, on which all of this relies:
//
// - Each border of a cell has at most one free stretch, and a body can cross the border exactly if it has one.
// - If a body can get between two positions within such a block, then it gets there by sliding straight towards the
//   second. It never has to back away first.
//
// A pit can be smaller than such a block, so it takes no part in this. It closes every cell that it reaches into.
#pragma once

#include <optional>

#include "sim/collision/collision_map.h"

namespace bestiary::sim {

// Sets the query's `cell_size` and `body` for a body of this size, unless the level has too many such cells.
void use_fine_grid(const Simulation& sim, Vec2 body_size, SearchQuery& query);

// Returns the query's body, with its top left corner at a point.
inline Box body_at(const SearchQuery& query, Vec2 corner) { return {corner.x, corner.y, query.body.x, query.body.y}; }
// Returns the offset from a creature's position to the top left corner of the query's body.
inline Vec2 fine_offset(const Kind& kind, const SearchQuery& query) {
    const Box& box = kind.physics.box;
    return {box.x + (box.width - query.body.x) / 2, box.y + (box.height - query.body.y) / 2};
}
// Returns the cell that holds a corner, or the nearest one.
Point fine_cell_at(const Simulation& sim, const SearchQuery& query, Vec2 corner);
// Returns the corner of a body that stands at the cell's anchor. The search must have reached the cell's page.
Vec2 anchor_of(const DistanceField& field, Point cell);

// Returns the map of what blocks the query's paths.
CollisionMap path_map(const Simulation& sim, const SearchQuery& query);

// Works out the clearances of the page whose top left cell is `corner`. It returns the work that this took, in the
// units of Search, which are reads of a cell.
int measure_clearances(const Simulation& sim, const SearchQuery& query, Point corner, Page& page);

// How a body slides towards a point: straight if it can, and otherwise along x and y by turns.
struct Slide {
    Vec2 first;  // The first part of the move, which is where to walk now.
    Vec2 moved;  // How much of the move fits.
};

Slide slide_towards(const CollisionMap& map, const Box& body, Vec2 move);
// Whether a slide takes the middle of the body into a pit that the query avoids.
bool slides_into_pit(const Simulation& sim, const SearchQuery& query, const Box& body, const Slide& slide);
// Returns the slide by `move` to a goal, if it gets there. Touching the query's target is enough, if there is one. So
// is covering the goal's centre, if the body would not fit at the goal.
std::optional<Slide> slide_to_goal(const Simulation& sim, const CollisionMap& map, const SearchQuery& query,
                                   const Box& body, Vec2 move);
// Whether the body can make the whole of a straight move, well clear of the pits that the query avoids.
bool is_clear_line(const Simulation& sim, const CollisionMap& map, const SearchQuery& query, const Box& body,
                   Vec2 move);

// About how many reads of a cell it costs to test one move against the walls.
inline constexpr int reads_per_sweep = 64;

}  // namespace bestiary::sim
