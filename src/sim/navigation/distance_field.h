// What a search has found out about a level: from each place, the way to one goal.
//
// A place is a block of tiles just big enough for a body, named by its top left tile. Places are kept in pages that
// are made as the search reaches them, so a short search in a vast level is small.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <bestiary/world.h>

#include "sim/layer.h"

namespace bestiary::sim {

struct FieldCell {
    enum Mark : std::uint8_t {
        step_bits = 7,    // Which of `steps` is the next towards the goal.
        closed = 1 << 3,  // These two are of the present round alone.
        settled = 1 << 4,
        leads = 1 << 5,     // `via` and `heading` are set, perhaps by an earlier round.
        direct = 1 << 6,    // The way to the goal is straight.
        dead_end = 1 << 7,  // It is the nearest to the goal of all that can be reached from it.
    };

    std::uint32_t cost = UINT32_MAX;
    std::int8_t via_x = 0;  // To the furthest place of the way that a straight line reaches.
    std::int8_t via_y = 0;
    std::uint8_t heading = 0;  // Of that line, in 1/256 of a turn.
    std::uint8_t marks = 0;

    bool has(Mark mark) const { return (marks & mark) != 0; }
};

struct Page {
    static constexpr int side_bits = 4;
    static constexpr int side = 1 << side_bits;

    std::uint32_t block = 0;  // Its place in DistanceField::page_of.
    std::uint32_t round = 0;
    std::vector<FieldCell> spots;  // Not an array, so that more pages never mean copying these.

    static std::size_t index_of(Point place) {
        return static_cast<std::size_t>(place.y & (side - 1)) * side + static_cast<std::size_t>(place.x & (side - 1));
    }
};

struct Candidate {
    std::uint64_t rank = 0;  // The least is settled next.
    Point place;
};

inline constexpr Point nowhere{-1, -1};

// What a search is for.
struct SearchQuery {
    std::uint64_t terrain = 0;        // Navigation::terrain, as it began.
    Point goal;                       // A tile.
    Size span;                        // Of a place, in tiles.
    CreatureId target;                // It is not in the way, even if it is solid.
    std::uint64_t passes_solids = 0;  // Nor is any other.
    Point walker = nowhere;           // With one, the search leans towards this place and ends there.
};

inline Size places_in(Size grid, Size span) {
    return {std::max(grid.width - span.width + 1, 0), std::max(grid.height - span.height + 1, 0)};
}

// In half tiles, since a place's middle may be on a border.
inline std::pair<std::int64_t, std::int64_t> half_tiles_from_goal(const SearchQuery& query, Point place) {
    return {2 * (place.x - query.goal.x) + query.span.width - 1, 2 * (place.y - query.goal.y) + query.span.height - 1};
}

struct DistanceField {
    enum class Stage : std::uint32_t { unused, spreading, casting, finished };

    struct Progress {
        SearchQuery query;
        std::int64_t nearest = 0;  // While casting: the squared distance of the places in `open`.
        std::int64_t begun = 0;    // By Globals::clock.
        Stage stage = Stage::unused;
        std::uint32_t round = 0;
        std::uint32_t settled = 0;
        std::uint32_t pages_used = 0;
        std::int32_t first_ring = 0;  // Round the goal. All that is open inside it has been settled.
        std::int32_t ring = 0;        // The next to cast about in.
        Size places;
    };

    Progress progress;
    std::vector<std::uint32_t> page_of;  // By block of the level: 1 more than its place in `pages`, or 0.
    std::vector<Page> pages;             // Those past `pages_used` are spare.
    std::vector<Candidate> open;         // A heap.

    bool holds(Point place) const {
        return static_cast<unsigned>(place.x) < static_cast<unsigned>(progress.places.width) &&
               static_cast<unsigned>(place.y) < static_cast<unsigned>(progress.places.height);
    }
    std::uint32_t block_of(Point place) const {
        const int across = (progress.places.width + Page::side - 1) >> Page::side_bits;
        return static_cast<std::uint32_t>((place.y >> Page::side_bits) * across + (place.x >> Page::side_bits));
    }
    std::uint32_t blocks() const { return block_of({0, progress.places.height + Page::side - 1}); }
    Point corner_of(const Page& page) const {
        const std::uint32_t across = block_of({0, Page::side});
        return {static_cast<int>(page.block % across) * Page::side, static_cast<int>(page.block / across) * Page::side};
    }
    const Page* page_at(Point place) const {
        const std::uint32_t number = holds(place) ? page_of[block_of(place)] : 0;
        return number == 0 ? nullptr : &pages[number - 1];
    }
    // A blank one where nothing is known.
    FieldCell spot_at(Point place) const {
        const Page* page = page_at(place);
        if (page == nullptr) return {};
        FieldCell spot = page->spots[Page::index_of(place)];
        if (page->round != progress.round) spot.marks &= static_cast<std::uint8_t>(~FieldCell::settled);
        return spot;
    }
};

}  // namespace bestiary::sim
