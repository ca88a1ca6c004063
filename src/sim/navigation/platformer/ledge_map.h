// Every place in a level where one gait can rest, and the walks, climbs and leaps between them. It is a pure function
// of the tiles, however it came to be built.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "sim/navigation/platformer/leap_search.h"

namespace bestiary::sim {

using NavNodeId = std::uint32_t;
using LinkId = std::uint32_t;
inline constexpr std::uint32_t no_link = UINT32_MAX;

// A level with more has walks and climbs, but no leaps.
inline constexpr std::size_t most_perches = 100'000;

// One for each tile that can be stood on or climbed.
struct NavNode {
    Vec2 at;
    Footing footing = Footing::ground;
    std::uint32_t surface = 0;  // One floor, or one ladder.
    std::uint32_t stretch = 0;  // A few tiles of that, which are searched from together.
};

struct Link {
    enum class Kind : std::uint8_t { walk, climb, leap };

    NavNodeId from = 0;
    NavNodeId to = 0;
    int cost = 0;  // In ticks.
    Kind kind = Kind::walk;
    const Leap* leap = nullptr;
};

class LedgeMap {
public:
    // From `first` to `last` along x.
    struct Surface {
        Fixed first;
        Fixed last;
    };

    explicit LedgeMap(const PlatformerParams& params) : params_(params) {}
    LedgeMap(const LedgeMap&) = delete;
    LedgeMap& operator=(const LedgeMap&) = delete;

    // Searches again only where a cell has changed since the last time.
    void build(const CollisionMap& ground, std::span<const std::uint32_t> changed_cells = {});
    void build_without_leaps(const CollisionMap& ground);

    const PlatformerParams& params() const { return params_; }
    const std::vector<NavNode>& nodes() const { return nodes_; }
    const std::vector<Link>& links() const { return links_; }  // By rising `to`.
    std::span<const Link> links_to(NavNodeId node) const {
        return std::span(links_).subspan(first_link_[node], first_link_[node + 1] - first_link_[node]);
    }
    const Surface& surface_of(NavNodeId node) const { return surfaces_[nodes_[node].surface]; }
    const std::vector<std::vector<NavNodeId>>& stretches() const { return stretches_; }
    std::vector<Motion> starts_on(const std::vector<NavNodeId>& stretch) const;

    // Of a body that stands or climbs there.
    std::optional<NavNodeId> perch_at(const CollisionMap& ground, Vec2 at, Footing footing) const;
    // Where a body would come to rest from there, if it fell straight down.
    std::optional<NavNodeId> perch_under(const CollisionMap& ground, Vec2 at) const;
    int ticks_to_walk(Fixed distance) const;

private:
    using Key = std::uint32_t;  // Twice the cell, and 1 more for a ladder.

    struct Found {
        Key from = 0;
        Key to = 0;
        Leap leap;
    };

    struct Searched {
        Box reach;
        std::vector<Found> leaps;
    };

    std::optional<NavNodeId> find(int column, int row, Footing footing) const;
    NavNodeId find(Key key) const;
    void find_perches(const CollisionMap& ground);
    std::optional<NavNodeId> next_along(const CollisionMap& ground, NavNodeId node) const;
    void join_surfaces(const CollisionMap& ground);
    void join_ladders_to_floors(const CollisionMap& ground);
    void join(NavNodeId a, NavNodeId b, Link::Kind kind);
    Searched search_from(const CollisionMap& ground, const std::vector<NavNodeId>& stretch, LeapSearch& search) const;
    void find_leaps(const CollisionMap& ground, std::span<const std::uint32_t> changed_cells);
    void sort_links();

    PlatformerParams params_;
    Size grid_;
    std::vector<Key> keys_;  // By perch, rising.
    std::vector<std::uint32_t> first_in_row_;
    std::vector<NavNode> nodes_;
    std::vector<Surface> surfaces_;
    std::vector<std::vector<NavNodeId>> stretches_;
    std::vector<Link> links_;
    std::vector<std::uint32_t> first_link_;
    std::map<Key, Searched> searched_;  // By a stretch's first perch.
};

}  // namespace bestiary::sim
