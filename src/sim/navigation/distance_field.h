// Defines DistanceField, the result and the progress of a pathfinding search that spreads outwards from one goal. For
// each cell that the search has reached, it holds the cost of the path to the goal and the direction to walk in.
//
// A cell of the field stands for a rectangle of tiles that is just big enough for the body, and has the coordinates of
// that rectangle's top left tile. Among shaped tiles, cells are smaller than that: see fine_grid.h. Cells are stored in
// square pages, which are allocated as the search reaches them, so a short search in a vast level takes little memory.
// A field is reused when its goal moves. Each new search is a "round".
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <bestiary/world.h>

#include "sim/layer.h"
#include "sim/state/hot.h"

namespace bestiary::sim {

// What a search knows about one cell.
struct FieldCell {
    enum Mark : std::uint8_t {
        step_bits = 7,      // These bits hold which of the eight neighbours is next on the path to the goal.
        blocked = 1 << 3,   // A wall, a solid creature or a pit blocks the cell. Valid only for the present round.
        settled = 1 << 4,   // The cell's cost and direction are final. Valid only for the present round.
        leads = 1 << 5,     // `via` and `heading` are set, perhaps by an earlier round.
        direct = 1 << 6,    // A body can walk from the cell to the goal in a straight line.
        dead_end = 1 << 7,  // No cell that can be reached from this one is nearer to the goal.
    };

    std::uint32_t cost = UINT32_MAX;
    std::int8_t via_x = 0;  // With `via_y`: the offset to the furthest cell of the path that a straight line reaches.
    std::int8_t via_y = 0;
    std::uint8_t heading = 0;  // The direction of that offset, in 1/256 of a turn.
    std::uint8_t marks = 0;    // A combination of Mark bits.

    bool has(Mark mark) const { return (marks & mark) != 0; }
};

// Where the body fits in one cell of a fine grid.
struct Clearance {
    static constexpr std::uint8_t all_exits = 15;

    // With `anchor_y`: a position in the cell at which the body fits, in 1/16 of a pixel from the cell's top left.
    std::uint16_t anchor_x = 0;
    std::uint16_t anchor_y = 0;
    std::uint8_t exits = 0;     // A bit for each border that the anchor leads to, clockwise from the right.
    std::uint8_t is_roomy = 0;  // 1 if the body fits at every position in the cell.
};

// The cells of one square block of the level.
struct Page {
    static constexpr int side_bits = 4;
    static constexpr int side = 1 << side_bits;  // The width and height of a page, in cells.

    std::uint32_t block = 0;            // The page's index in DistanceField::page_of.
    std::uint32_t round = 0;            // The round that last wrote to the page.
    std::vector<FieldCell> cells;       // Row by row. It is a vector so that growing the list of pages copies no cells.
    std::vector<Clearance> clearances;  // One for each cell of a fine grid. Otherwise it is empty.
    std::uint64_t terrain = 0;          // The value of Navigation::Counters::terrain when those were measured.

    static std::size_t index_of(Point cell) {
        return static_cast<std::size_t>(cell.y & (side - 1)) * side + static_cast<std::size_t>(cell.x & (side - 1));
    }
};

// A cell in the search's open set.
struct Candidate {
    std::uint64_t rank = 0;  // The candidate with the lowest rank is settled next.
    Point cell;
};

inline constexpr Point nowhere{-1, -1};

// Describes what to search for.
struct SearchQuery {
    std::uint64_t terrain = 0;        // The value of Navigation::Counters::terrain when the search began.
    Point goal;                       // In tiles, or in the cells of a fine grid.
    Size span;                        // The size of the body, in whole tiles. On a fine grid, it is 1 by 1.
    CreatureId target;                // This creature does not block the path, even if it is solid.
    std::uint32_t passes_solids = 0;  // 1 if no solid creature blocks the path.
    std::uint32_t avoids_pits = 0;    // 1 if a cell is blocked when the middle of a body in it could be over a pit.
    Point walker = nowhere;           // If set, the search heads for this cell, as A* does, and ends there.
    std::int64_t cell_size = 0;       // The side of a fine grid's cell, in pixels, or 0 for a search by whole tiles.
    Vec2 body;                        // On a fine grid: the size of the body, in pixels.
    Vec2 exact_goal;                  // On a fine grid: the body's top left corner when it is at the goal.

    bool is_fine() const { return cell_size != 0; }
    bool has_grid_of(const SearchQuery& other) const {
        return span == other.span && cell_size == other.cell_size && body == other.body &&
               avoids_pits == other.avoids_pits;
    }
};

// A fine grid has at most about this many cells, so that the cost of any path fits in 32 bits.
inline constexpr std::int64_t max_fine_cells = 1 << 24;

// Returns the size in cells of a field for this query, in a level of `tiles` tiles.
inline Size field_size(const SearchQuery& query, Size tiles, int tile_size) {
    const auto lines = [&](int level, int span, Fixed body) {
        if (!query.is_fine()) return std::max(level - span + 1, 0);
        const int room = (level * tile_size - body).floor();
        return room < 0 ? 0 : room / static_cast<int>(query.cell_size) + 1;
    };
    return {lines(tiles.width, query.span.width, query.body.x), lines(tiles.height, query.span.height, query.body.y)};
}

// Returns all the positions that the middle of a body can have while it is in a cell.
inline Box middles_in(const SearchQuery& query, Point cell, int tile_size) {
    const int side = query.is_fine() ? static_cast<int>(query.cell_size) : tile_size;
    const Vec2 extent = query.is_fine() ? query.body : Vec2{query.span.width - 1, query.span.height - 1} * tile_size;
    return {extent.x / 2 + cell.x * side, extent.y / 2 + cell.y * side, side, side};
}

// Returns the offset from the goal to a cell's centre. It is in half tiles, because that centre may be on a tile's
// edge.
inline std::pair<std::int64_t, std::int64_t> half_tiles_from_goal(const SearchQuery& query, Point cell) {
    return {2 * (cell.x - query.goal.x) + query.span.width - 1, 2 * (cell.y - query.goal.y) + query.span.height - 1};
}

struct DistanceField {
    // `spreading` is Dijkstra's algorithm. `scanning` scans rings round the goal for the nearest cells not yet reached,
    // so that creatures that are cut off from the goal can still get as near as possible.
    enum class Stage : std::uint32_t { unused, spreading, scanning, finished };

    struct Progress {
        SearchQuery query;
        std::int64_t nearest = 0;  // While scanning: the squared distance from the goal to the cells in `open`.
        std::int64_t begun = 0;    // The Globals::clock at which this round began.
        Stage stage = Stage::unused;
        std::uint32_t round = 0;
        std::uint32_t settled = 0;  // How many cells have been settled.
        std::uint32_t pages_used = 0;
        std::int32_t first_ring = 0;  // Every walkable cell inside this ring round the goal has been settled.
        std::int32_t ring = 0;        // The ring that the search scans next.
        Size size;                    // The size of the field, in cells.
    };

    Progress progress;
    std::vector<std::uint32_t> page_of;  // By block of the level: the index in `pages` plus 1, or 0 for no page.
    std::vector<Page> pages;             // Pages past `pages_used` are spare, and kept only for their memory.
    std::vector<Candidate> open;         // The open set, as a binary heap.

    // Returns whether the cell is inside the field.
    bool holds(Point cell) const {
        return static_cast<unsigned>(cell.x) < static_cast<unsigned>(progress.size.width) &&
               static_cast<unsigned>(cell.y) < static_cast<unsigned>(progress.size.height);
    }
    std::uint32_t block_of(Point cell) const {
        const int across = (progress.size.width + Page::side - 1) >> Page::side_bits;
        return static_cast<std::uint32_t>((cell.y >> Page::side_bits) * across + (cell.x >> Page::side_bits));
    }
    std::uint32_t blocks() const { return block_of({0, progress.size.height + Page::side - 1}); }
    // Returns the page's top left cell.
    Point corner_of(const Page& page) const {
        const std::uint32_t across = block_of({0, Page::side});
        return {static_cast<int>(page.block % across) * Page::side, static_cast<int>(page.block / across) * Page::side};
    }
    // Returns null if the search has not reached the cell's page.
    const Page* page_at(Point cell) const {
        const std::uint32_t number = holds(cell) ? page_of[block_of(cell)] : 0;
        return number == 0 ? nullptr : &pages[number - 1];
    }
    // Returns a default FieldCell where nothing is known.
    BESTIARY_HOT FieldCell cell_at(Point cell) const {
        const Page* page = page_at(cell);
        if (page == nullptr) return {};
        FieldCell known = page->cells[Page::index_of(cell)];
        if (page->round != progress.round) known.marks &= static_cast<std::uint8_t>(~FieldCell::settled);
        return known;
    }
    // Returns a Clearance with no exits where nothing is known.
    Clearance clearance_at(Point cell) const {
        const Page* page = page_at(cell);
        return page == nullptr || page->clearances.empty() ? Clearance{} : page->clearances[Page::index_of(cell)];
    }
};

}  // namespace bestiary::sim
