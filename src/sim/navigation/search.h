// The tile search behind both flow fields and single paths. It spreads outward from the goal: as Dijkstra's algorithm
// for a flow field, and as A* when there is one walker to reach. It can stop when a tick's effort is used up, and go on
// in a later tick.
//
// A cell here is a block of tiles just large enough for the body, named by its top left tile, or else a cell of a
// fine grid. See distance_field.h and fine_grid.h.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

#include "sim/state/simulation.h"

namespace bestiary::sim {

// The offsets of a cell's eight neighbours, clockwise from the right. The odd ones are diagonal, and are taken only if
// both cells beside them are open.
inline constexpr std::array<Point, 8> steps{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }

inline int tiles_between(Point a, Point b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

// On a fine grid, a search starts from cells up to `fine_goal_cells` from its goal's, and a walker that is cut off from
// its own cell's anchor joins a search up to `fine_entry_cells` away.
inline constexpr int fine_goal_cells = 3;
inline constexpr int fine_entry_cells = 2;

// Empties a field, and keeps some of its memory for the next search.
void clear_field(DistanceField& field);

// Which tiles a solid creature blocks, in a search by whole tiles.
enum class SolidsBlock : std::uint8_t { overlapped_tiles, covered_tiles };

// A bit for each cell of a page of whole tiles: one word for each row, with the leftmost cell in the lowest bit.
struct BlockedCells {
    // A wall, or a solid creature that never walks, reaches into the cell. Bits past the page mean nothing.
    std::array<std::uint64_t, Page::side + max_body_span> by_walls{};
    std::array<std::uint32_t, Page::side> by_pits{};  // The body could fall into a pit that the query avoids.
    int work = 0;                                     // What it took to find the pits, in reads of a cell.
};

// `corner` is the page's top left cell.
BlockedCells blocked_cells(const Simulation& sim, const SearchQuery& query, Point corner,
                           SolidsBlock solids_block = SolidsBlock::overlapped_tiles);

class Search {
public:
    Search(const Simulation& sim, DistanceField& field, SolidsBlock solids_block = SolidsBlock::overlapped_tiles)
        : sim_(sim), field_(field), now_(field.progress), solids_block_(solids_block) {}

    // Starts a new round: a new search in the same field. Each cell keeps its old direction until this round reaches
    // it. That direction leads towards the old goal, and so into the new round's area. Clear the field first if the
    // body's size differs.
    void begin(const SearchQuery& query);

    // Starts a search that leads to this cell in place of the goal, because it is the nearest that the walker can get.
    void begin_at_dead_end(const SearchQuery& query, Point cell);

    // Searches until it has finished or has used `effort`, which counts cells, and returns the effort that it used.
    // Once every cell that can reach the goal is settled, a `thorough` search goes on to the cut-off regions, and leads
    // each to its cell nearest the goal.
    int advance(int effort, bool thorough);

    // Returns the effort used since this Search was made, or since its last `advance` began.
    int effort_used() const;

    bool is_open(Point cell) { return field_.holds(cell) && !cell_state(cell).has(FieldCell::blocked); }
    // Whether a body that fills a cell could go in a straight line from the one cell to the other.
    bool is_straight(Point from, Point to);

    // If set, the search writes 1 here for each block of the field in which it changes a direction or settles a cell.
    std::uint8_t* changed_blocks = nullptr;

private:
    // By step. A neighbour outside the field is null.
    using Neighbours = std::array<FieldCell*, steps.size()>;

    FieldCell& cell_state(Point cell);
    void note_change(Point cell);
    Page& prepare_page(Point cell);
    void seed_goal(Size margin);
    void seed_fine_goal();
    void offer(Point cell, std::uint32_t cost);
    Candidate take_best();
    void settle(Point cell);
    void keep_passable(Point cell, unsigned& open_steps, unsigned& roomy_steps) const;
    void smooth(Point cell, FieldCell& here, const Neighbours& around, unsigned open_steps);
    void scan_next_ring();

    const Simulation& sim_;
    DistanceField& field_;
    DistanceField::Progress& now_;
    SolidsBlock solids_block_;
    Point last_page_ = nowhere;  // The page that was last looked up in this round, in units of pages.
    FieldCell* last_cells_ = nullptr;
    int work_ = 0;  // The work done so far, as the number of cells read.
};

}  // namespace bestiary::sim
