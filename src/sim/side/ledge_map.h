// Every place in a level where one gait can rest, and the walks, climbs and leaps between them. It is a pure function
// of the tiles, however it came to be built.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "sim/side/leap_search.h"

namespace bestiary {

using PerchId = std::uint32_t;
using LinkId = std::uint32_t;
inline constexpr std::uint32_t no_link = UINT32_MAX;

// A level with more has walks and climbs, but no leaps.
inline constexpr std::size_t most_perches = 100'000;

// One for each tile that can be stood on or climbed.
struct Perch {
    Vec2 at;
    Footing footing = Footing::ground;
    std::uint32_t surface = 0;  // One floor, or one ladder.
    std::uint32_t stretch = 0;  // A few tiles of that, which are searched from together.
};

struct Link {
    enum class Kind : std::uint8_t { walk, climb, leap };

    PerchId from = 0;
    PerchId to = 0;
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

    explicit LedgeMap(const Gait& gait) : gait_(gait) {}
    LedgeMap(const LedgeMap&) = delete;
    LedgeMap& operator=(const LedgeMap&) = delete;

    // Searches again only where a cell has changed since the last time.
    void build(const Ground& ground, std::span<const std::uint32_t> changed_cells = {});
    void build_without_leaps(const Ground& ground);

    const Gait& gait() const { return gait_; }
    const std::vector<Perch>& perches() const { return perches_; }
    const std::vector<Link>& links() const { return links_; }  // By rising `to`.
    std::span<const Link> links_to(PerchId perch) const {
        return std::span(links_).subspan(first_link_[perch], first_link_[perch + 1] - first_link_[perch]);
    }
    const Surface& surface_of(PerchId perch) const { return surfaces_[perches_[perch].surface]; }
    const std::vector<std::vector<PerchId>>& stretches() const { return stretches_; }
    std::vector<Motion> starts_on(const std::vector<PerchId>& stretch) const;

    // Of a body that stands or climbs there.
    std::optional<PerchId> perch_at(const Ground& ground, Vec2 at, Footing footing) const;
    // Where a body would come to rest from there, if it fell straight down.
    std::optional<PerchId> perch_under(const Ground& ground, Vec2 at) const;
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

    std::optional<PerchId> find(int column, int row, Footing footing) const;
    PerchId find(Key key) const;
    void find_perches(const Ground& ground);
    std::optional<PerchId> next_along(const Ground& ground, PerchId perch) const;
    void join_surfaces(const Ground& ground);
    void join_ladders_to_floors(const Ground& ground);
    void join(PerchId a, PerchId b, Link::Kind kind);
    Searched search_from(const Ground& ground, const std::vector<PerchId>& stretch, LeapSearch& search) const;
    void find_leaps(const Ground& ground, std::span<const std::uint32_t> changed_cells);
    void sort_links();

    Gait gait_;
    Size grid_;
    std::vector<Key> keys_;  // By perch, rising.
    std::vector<std::uint32_t> first_in_row_;
    std::vector<Perch> perches_;
    std::vector<Surface> surfaces_;
    std::vector<std::vector<PerchId>> stretches_;
    std::vector<Link> links_;
    std::vector<std::uint32_t> first_link_;
    std::map<Key, Searched> searched_;  // By a stretch's first perch.
};

}  // namespace bestiary
