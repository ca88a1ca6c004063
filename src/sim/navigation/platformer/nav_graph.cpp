#include "sim/navigation/platformer/nav_graph.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "sim/collision/geometry.h"

namespace bestiary::sim {
namespace {

constexpr int segment_tiles = 8;
// A jump is kept only if it saves this many ticks over walking to another jump that lands on the same segment.
constexpr int worth_keeping = 20;

// Returns where the body can stand in a tile: in its middle, or as near to that as a wide body fits.
std::optional<Vec2> standing_position(const CollisionMap& ground, const Box& body, int column, int row) {
    if (ground.collision_at(column, row - 1) == Collision::solid) return std::nullopt;
    const Fixed tile = ground.tile_size(), middle = tile * column + tile / 2;
    const Fixed overhang = tile * (ground.line_at(middle + body.x) + 1) - (middle + body.x);
    for (const Fixed x : {middle, middle + overhang, middle - overhang}) {
        if (x != middle && (body.width <= tile || ground.line_at(x) != column)) continue;
        const std::optional<Support> floor = ground.floor_below(body.moved({x, tile * row}), tile - epsilon);
        if (!floor) continue;
        const Vec2 at{x, tile * row + floor->gap};
        if (ground.is_clear_of_ground(body.moved(at)) && !ground.touches_hazard(body.moved(at))) return at;
    }
    return std::nullopt;
}

std::optional<Vec2> climbing_position(const CollisionMap& ground, const PlatformerParams& params, int column, int row) {
    if (params.abilities.climb_speed == 0 || ground.collision_at(column, row) != Collision::ladder) return std::nullopt;
    const Vec2 at = Vec2{column, row} * ground.tile_size() + Vec2{ground.tile_size(), ground.tile_size()} * 0.5;
    const Box body = params.body.moved(at);
    return ground.is_clear_of_ground(body) && !ground.touches_hazard(body) ? std::optional(at) : std::nullopt;
}

bool can_walk(const CollisionMap& ground, const Box& body, Vec2 from, Vec2 to) {
    const Fixed max_step = ground.tile_size() / 4;
    while (from.x != to.x) {
        const Fixed wanted = std::clamp(to.x - from.x, -max_step, max_step);
        const Vec2 step = ground.sweep_along_floor(body.moved(from), wanted);
        const std::optional<Support> floor = ground.floor_below(body.moved(from + step), abs(wanted));
        if (step.x != wanted || !floor) return false;
        from = from + step + Vec2{0, floor->gap};
        if (ground.touches_hazard(body.moved(from))) return false;
    }
    return from.y == to.y;
}

// Orders a segment's nodes from its ends inward. Flights from the ends go furthest, and so prune most of the others.
NavNodeId start_of(const std::vector<NavNodeId>& segment, std::size_t index) {
    return segment[index % 2 == 0 ? index / 2 : segment.size() - 1 - index / 2];
}

int ticks_for(Fixed distance, Fixed speed) {
    constexpr int longest = 10'000;
    return speed <= 0 ? longest : std::min(abs(distance).raw / speed.raw, longest);
}

}  // namespace

int NavGraph::ticks_to_walk(Fixed distance) const { return ticks_for(distance, params_.speed); }

std::optional<NavNodeId> NavGraph::find(int column, int row, Footing footing) const {
    if (column < 0 || row < 0 || column >= size_in_tiles_.width || row >= size_in_tiles_.height) return std::nullopt;
    const auto key = static_cast<Key>(2 * (row * size_in_tiles_.width + column) + (footing == Footing::ladder ? 1 : 0));
    const Key *end = keys_.data() + first_in_row_[row + 1],
              *found = std::lower_bound(keys_.data() + first_in_row_[row], end, key);
    return found != end && *found == key ? std::optional(static_cast<NavNodeId>(found - keys_.data())) : std::nullopt;
}

NavNodeId NavGraph::find(Key key) const {
    return static_cast<NavNodeId>(std::lower_bound(keys_.begin(), keys_.end(), key) - keys_.begin());
}

std::optional<NavNodeId> NavGraph::node_at(const CollisionMap& ground, Vec2 at, Footing footing) const {
    const int column = ground.line_at(at.x), row = ground.line_at(at.y);
    if (footing == Footing::ladder) {
        const std::optional<int> held = ground.ladder_row(params_.body.moved(at));
        return held ? find(column, *held, footing) : std::nullopt;
    }
    const auto is_walkable_to = [&](NavNodeId id) {
        const Vec2 offset = nodes_[id].at - at;
        return abs(offset.y) <= abs(offset.x) && abs(offset.x) <= ground.tile_size() + params_.body.width / 2;
    };
    std::optional<NavNodeId> best = find(column, row, footing);
    if (best && is_walkable_to(*best)) return best;
    // The body is on a slope, or its middle is past the edge of a floor, so the neighbouring tiles are tried.
    best.reset();
    for (const int across : {0, -1, 1}) {
        for (const int down : {0, -1, 1}) {
            const std::optional<NavNodeId> id = find(column + across, row + down, footing);
            if (id && is_walkable_to(*id) && (!best || abs(nodes_[*id].at.x - at.x) < abs(nodes_[*best].at.x - at.x)))
                best = id;
        }
    }
    return best;
}

std::optional<NavNodeId> NavGraph::node_under(const CollisionMap& ground, Vec2 at) const {
    // A point is dropped in place of the body, because the creature that is sought may be of any size.
    const Box probe{at.x, at.y - 1, epsilon, 1};
    const std::optional<Support> floor = ground.floor_below(probe, ground.height());
    if (!floor) return std::nullopt;
    const int column = ground.line_at(at.x), row = ground.line_at(at.y + floor->gap);
    for (const int across : {0, -1, 1}) {
        for (const int down : {0, -1}) {
            if (down != 0 && floor->rise == 0) continue;
            if (const std::optional<NavNodeId> id = find(column + across, row + down, Footing::ground)) return id;
        }
    }
    return std::nullopt;
}

std::vector<Motion> NavGraph::starts_on(const std::vector<NavNodeId>& segment) const {
    std::vector<Motion> starts;
    for (std::size_t i = 0; i < segment.size(); ++i) {
        const NavNode& node = nodes_[start_of(segment, i)];
        starts.push_back(standing_at(node.at, node.footing));
    }
    return starts;
}

void NavGraph::find_nodes(const CollisionMap& ground) {
    keys_.clear();
    nodes_.clear();
    first_in_row_.assign(1, 0);
    for (int row = 0; row < size_in_tiles_.height; ++row) {
        for (int column = 0; column < size_in_tiles_.width; ++column) {
            const auto add = [&](std::optional<Vec2> at, Footing footing) {
                if (!at) return;
                keys_.push_back(
                    static_cast<Key>(2 * (row * size_in_tiles_.width + column) + (footing == Footing::ladder ? 1 : 0)));
                nodes_.push_back({*at, footing});
            };
            add(standing_position(ground, params_.body, column, row), Footing::ground);
            add(climbing_position(ground, params_, column, row), Footing::ladder);
        }
        first_in_row_.push_back(static_cast<std::uint32_t>(keys_.size()));
    }
}

// Returns the next node of a surface: to the right on a floor, and downward on a ladder.
std::optional<NavNodeId> NavGraph::next_along(const CollisionMap& ground, NavNodeId node) const {
    const auto [at, footing, surface, segment] = nodes_[node];
    const int column = ground.line_at(at.x), row = ground.line_at(at.y);
    if (footing == Footing::ladder) return find(column, row + 1, footing);
    for (const int down : {0, -1, 1}) {
        const std::optional<NavNodeId> next = find(column + 1, row + down, footing);
        if (next && can_walk(ground, params_.body, at, nodes_[*next].at) &&
            can_walk(ground, params_.body, nodes_[*next].at, at))
            return next;
    }
    return std::nullopt;
}

void NavGraph::join(NavNodeId a, NavNodeId b, Link::Kind kind) {
    const Vec2 offset = nodes_[b].at - nodes_[a].at;
    const int cost =
        1 + (kind == Link::Kind::walk ? ticks_to_walk(offset.x) : ticks_for(offset.y, params_.abilities.climb_speed));
    links_.insert(links_.end(), {{a, b, cost, kind}, {b, a, cost, kind}});
}

void NavGraph::join_surfaces(const CollisionMap& ground) {
    std::vector<std::optional<NavNodeId>> next(nodes_.size());
    std::vector<bool> follows(nodes_.size());
    for (NavNodeId id = 0; id < nodes_.size(); ++id) {
        next[id] = next_along(ground, id);
        if (next[id]) follows[*next[id]] = true;
    }
    surfaces_.clear();
    segments_.clear();
    for (NavNodeId first = 0; first < nodes_.size(); ++first) {
        if (follows[first]) continue;
        Surface& surface = surfaces_.emplace_back(Surface{nodes_[first].at.x});
        for (std::optional<NavNodeId> id = first; id; id = next[*id]) {
            NavNode& node = nodes_[*id];
            const bool is_ladder = node.footing == Footing::ladder;
            if (id == first || ground.line_at(is_ladder ? node.at.y : node.at.x) % segment_tiles == 0)
                segments_.emplace_back();
            segments_.back().push_back(*id);
            node.surface = static_cast<std::uint32_t>(surfaces_.size() - 1);
            node.segment = static_cast<std::uint32_t>(segments_.size() - 1);
            surface.last = node.at.x;
            if (next[*id]) join(*id, *next[*id], is_ladder ? Link::Kind::climb : Link::Kind::walk);
        }
    }
}

void NavGraph::join_ladders_to_floors(const CollisionMap& ground) {
    for (NavNodeId id = 0; id < nodes_.size(); ++id) {
        if (nodes_[id].footing != Footing::ladder) continue;
        const int column = ground.line_at(nodes_[id].at.x), row = ground.line_at(nodes_[id].at.y);
        for (const int down : {0, 1}) {
            const std::optional<NavNodeId> floor = find(column, row + down, Footing::ground);
            if (floor && ground.collision_at(column, row + (down == 0 ? -1 : 1)) != Collision::ladder)
                join(id, *floor, Link::Kind::climb);
        }
    }
}

NavGraph::SegmentJumps NavGraph::search_from(const CollisionMap& ground, const std::vector<NavNodeId>& segment,
                                             JumpSearch& search) const {
    const std::vector<Motion> starts = starts_on(segment);
    struct Tried : Link {
        Vec2 end;
    };
    std::vector<Tried> all;
    for (const Landing& landing : search.run(ground, params_, starts)) {
        const NavNodeId from = start_of(segment, landing.start);
        const std::optional<NavNodeId> to = node_at(ground, landing.at, landing.footing);
        if (to && nodes_[*to].segment != nodes_[from].segment)
            all.push_back({{from, *to, cost_of(landing.plan), Link::Kind::jump, &landing.plan}, landing.at});
    }
    const auto rank = [&](const Link& link) { return std::tuple(nodes_[link.to].segment, link.cost, link.plan); };
    std::sort(all.begin(), all.end(), [&](const Link& a, const Link& b) { return rank(a) < rank(b); });

    const auto between = [&](NavNodeId a, NavNodeId b) {
        const Vec2 offset = nodes_[b].at - nodes_[a].at;
        return ticks_to_walk(chebyshev_length(offset));
    };
    std::vector<Link> kept;
    for (const Tried& link : all) {
        const auto serves_as_well = [&](const Link& other) {
            return nodes_[other.to].segment == nodes_[link.to].segment &&
                   between(link.from, other.from) + other.cost + between(other.to, link.to) < link.cost + worth_keeping;
        };
        if (std::any_of(kept.rbegin(), kept.rend(), serves_as_well)) continue;
        // A landing may be in a nook that a low ceiling cuts off from its node.
        const NavNode& node = nodes_[link.to];
        if (node.footing == Footing::ladder || can_walk(ground, params_.body, link.end, node.at)) kept.push_back(link);
    }
    // The area is widened, because which jumps are kept also depends on the segments where they land.
    SegmentJumps searched{grown(search.reach(), ground.tile_size() * segment_tiles)};
    for (const Link& link : kept) searched.jumps.push_back({keys_[link.from], keys_[link.to], *link.plan});
    // Segments are numbered across the whole level, so a distant change could reorder these jumps. Sorting by key
    // prevents that.
    std::sort(searched.jumps.begin(), searched.jumps.end(),
              [](const FoundJump& a, const FoundJump& b) { return std::tie(a.from, a.to) < std::tie(b.from, b.to); });
    return searched;
}

void NavGraph::find_jumps(const CollisionMap& ground, std::span<const std::uint32_t> changed_cells) {
    const auto is_outdated = [&](const auto& entry) {
        return std::any_of(changed_cells.begin(), changed_cells.end(), [&](std::uint32_t cell) {
            const Vec2 corner =
                Vec2{static_cast<int>(cell) % size_in_tiles_.width, static_cast<int>(cell) / size_in_tiles_.width};
            return contains(entry.second.reach, corner * ground.tile_size());
        });
    };
    std::erase_if(searched_, is_outdated);
    if (nodes_.size() > max_nodes_with_jumps) return;
    JumpSearch search;
    for (const std::vector<NavNodeId>& segment : segments_) {
        const auto [entry, is_new] = searched_.try_emplace(keys_[segment.front()]);
        if (is_new) entry->second = search_from(ground, segment, search);
        for (const FoundJump& found : entry->second.jumps) {
            const NavNodeId from = find(found.from), to = find(found.to);
            if (nodes_[from].surface != nodes_[to].surface)
                links_.push_back({from, to, cost_of(found.plan), Link::Kind::jump, &found.plan});
        }
    }
}

void NavGraph::build_without_jumps(const CollisionMap& ground) {
    size_in_tiles_ = ground.size_in_tiles();
    links_.clear();
    find_nodes(ground);
    join_surfaces(ground);
    join_ladders_to_floors(ground);
    sort_links();
}

void NavGraph::build(const CollisionMap& ground, std::span<const std::uint32_t> changed_cells) {
    build_without_jumps(ground);
    find_jumps(ground, changed_cells);
    sort_links();
}

void NavGraph::sort_links() {
    std::sort(links_.begin(), links_.end(), [](const Link& a, const Link& b) {
        return std::tie(a.to, a.from, a.kind) < std::tie(b.to, b.from, b.kind);
    });
    first_link_.assign(nodes_.size() + 1, 0);
    for (const Link& link : links_) ++first_link_[link.to + 1];
    std::partial_sum(first_link_.begin(), first_link_.end(), first_link_.begin());
}

}  // namespace bestiary::sim
