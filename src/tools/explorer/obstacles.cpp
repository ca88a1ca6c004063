#include "tools/explorer/obstacles.h"

#include <algorithm>
#include <climits>
#include <queue>

#include <fmt/format.h>

#include "bake/game_files.h"
#include "import/level/level_formats.h"
#include "sim/collision/geometry.h"
#include "sim/state/keys.h"
#include "tools/check/walkable_area.h"
#include "tools/explorer/descriptions.h"

namespace bestiary::tools {
namespace {

// What it costs to cross a tile. A way goes far round to avoid a hazard, and further to avoid a door.
constexpr int toll_of_a_wall = 0, toll_of_a_floor = 1, toll_of_a_hazard = 1000, toll_of_a_door = 100'000;

// Returns the cells of the cheapest way to `target` from any start, in order. It is empty if walls allow none.
std::vector<std::size_t> cheapest_way(Size size, const std::vector<int>& tolls, const std::vector<bool>& is_start,
                                      const std::vector<std::size_t>& target) {
    using Entry = std::pair<std::int64_t, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    std::vector<std::size_t> next(tolls.size(), SIZE_MAX);
    for (const std::size_t cell : target) open.emplace(0, next[cell] = cell);
    while (!open.empty() && !is_start[open.top().second]) {
        const auto [cost, cell] = open.top();
        open.pop();
        for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
            const Point at{static_cast<int>(cell % size.width) + step.x, static_cast<int>(cell / size.width) + step.y};
            if (at.x < 0 || at.y < 0 || at.x >= size.width || at.y >= size.height) continue;
            const std::size_t from = static_cast<std::size_t>(at.y) * size.width + at.x;
            if (next[from] != SIZE_MAX || tolls[from] == toll_of_a_wall) continue;
            next[from] = cell;
            open.emplace(cost + tolls[from], from);
        }
    }
    std::vector<std::size_t> way;
    if (!open.empty()) way.push_back(open.top().second);
    while (!way.empty() && next[way.back()] != way.back()) way.push_back(next[way.back()]);
    return way;
}

// Side-on, a position is on the border of the floor, so this returns a point that is just above it.
Vec2 point_within(const Game& game, Vec2 position) { return position - Vec2{0, game.view == View::side ? 1 : 0}; }

const Node* map_of(const Mission& mission, int level) {
    return mission.profile.game.package.levels[static_cast<std::size_t>(level)].definition.find("map");
}

// Returns where the level's map puts a creature, which is where a maker will look for it.
std::optional<Vec2> placed_at(const Mission& mission, const Whereabouts& one) {
    const Level& level = mission.profile.game.package.levels[static_cast<std::size_t>(one.level)];
    if (map_of(mission, one.level) == nullptr || one.origin == 0 || one.origin > level.placements.size())
        return std::nullopt;
    return level.placements[one.origin - 1].at;
}

}  // namespace

Whereabouts whereabouts_of(const Simulation& sim, Slot slot) {
    const Creatures& c = sim.creatures;
    return {static_cast<int>(sim.globals.level), c.kind[slot], c.position[slot], c.origin[slot]};
}

int line_in_map(const Mission& mission, const Whereabouts& one) {
    const Game& game = mission.profile.game;
    const Node* map = map_of(mission, one.level);
    const std::optional<Vec2> placed = placed_at(mission, one);
    if (!placed || is_map_name(map_file_of(map->text))) return 0;
    return point_within(game, *placed).y.floor() / game.tile_size + 1;
}

std::string text_for(const Mission& mission, const Whereabouts& one) {
    const Game& game = mission.profile.game;
    const int line = line_in_map(mission, one);
    return fmt::format("the {} on {}{}{}", game.kind(one.kind).name,
                       tile_text(mission, placed_at(mission, one).value_or(one.at)),
                       game.has_rooms ? " in " + mission.content.level_name(one.level) : "",
                       line > 0 ? fmt::format(" ({}:{})", map_of(mission, one.level)->text, line) : "");
}

std::vector<SharedMoment> sample_of(const LevelSearch& search, std::optional<int> level) {
    constexpr std::size_t max_moments = 3000, max_bytes = std::size_t{200} << 20;
    const std::vector<SharedMoment> all = search.moments(level);
    std::vector<SharedMoment> sample;
    const std::size_t count = std::clamp<std::size_t>(max_bytes / search.best().bytes, 1, max_moments);
    for (std::size_t i = 0; i < all.size(); i += all.size() / count + 1) sample.push_back(all[i]);
    return sample;
}

std::vector<Slot> solids_that_never_opened(Playthrough& play, const LevelSearch& search, const Moment& first) {
    const Simulation& sim = play.sim();
    const Creatures& c = sim.creatures;
    // A room's creatures get new ids each time that it is entered, so they are known by their placements.
    using Solid = std::pair<std::uint32_t, Value>;
    const auto solids_in = [&](const Moment& moment) {
        std::map<Solid, Slot> solids;
        play.go_back_to(moment);
        sim.for_each([&](Slot slot) {
            if (c.origin[slot] != 0 && is_barrier(solidity_of(sim, slot)))
                solids[{c.origin[slot], to_value(c.position[slot])}] = slot;
        });
        return solids;
    };
    std::map<Solid, Slot> shut = solids_in(first);
    for (const SharedMoment& moment : sample_of(search, level_of(first.situation.place))) {
        if (shut.empty()) break;
        const std::map<Solid, Slot> now = solids_in(*moment);
        std::erase_if(shut, [&](const auto& entry) { return !now.contains(entry.first); });
    }
    std::vector<Slot> slots;
    for (const auto& [solid, slot] : solids_in(first)) {
        if (shut.contains(solid)) slots.push_back(slot);
    }
    return slots;
}

const std::vector<Obstacles::Solid>& Obstacles::shut_in(int level) {
    const auto [entry, is_new] = shut_.try_emplace(level);
    if (!is_new) return entry->second;
    for (const Slot slot : solids_that_never_opened(play_, search_, *search_.first_moments.at(level)))
        entry->second.push_back({whereabouts_of(play_.sim(), slot), play_.sim().body_of(slot)});
    return entry->second;
}

Obstacle Obstacles::on_the_map(const Whereabouts& thing, const std::vector<Solid>& shut,
                               const std::vector<SharedMoment>& moments) {
    const Game& game = play_.mission.profile.game;
    const CollisionMap map(play_.sim(), Through::solids);
    const Size size = map.size_in_tiles();
    const auto middle_of = [&](std::size_t cell) {
        const Vec2 corner{static_cast<int>(cell % size.width), static_cast<int>(cell / size.width)};
        return (corner + Vec2{0.5, 0.5}) * game.tile_size;
    };
    const auto box_at = [](Vec2 point) { return Box{point.x, point.y, 0.5, 0.5}; };
    std::vector<int> tolls(static_cast<std::size_t>(size.width) * size.height);
    for (std::size_t cell = 0; cell < tolls.size(); ++cell) {
        const Vec2 middle = middle_of(cell);
        const bool hurts = map.touches_hazard(grown(box_at(middle), game.tile_size / 4));
        if (!map.is_wall(map.line_at(middle.x), map.line_at(middle.y)))
            tolls[cell] = hurts ? toll_of_a_hazard : toll_of_a_floor;
    }
    std::map<std::size_t, const Solid*> doors;
    for (const Solid& solid : shut) {
        if (solid.where.origin == thing.origin) continue;
        each_cell_in(map, solid.body, [&](std::size_t cell) {
            if (tolls[cell] == toll_of_a_wall) return;
            tolls[cell] = toll_of_a_door;
            doors[cell] = &solid;
        });
    }
    // A thin door leaves room for the player on its own tile, and says nothing of the side that the player was on.
    std::vector<bool> is_start(tolls.size());
    for (const SharedMoment& moment : moments)
        each_cell_in(map, box_at(point_within(game, moment->at)),
                     [&](std::size_t cell) { is_start[cell] = !doors.contains(cell); });
    std::vector<std::size_t> target;
    each_cell_in(map, box_at(point_within(game, thing.at)), [&](std::size_t cell) { target.push_back(cell); });
    if (target.empty()) return {Obstacle::Type::walls, ", which is outside the level"};

    const std::vector<std::size_t> way = cheapest_way(size, tolls, is_start, target);
    if (way.empty()) return {Obstacle::Type::walls, ", which walls cut off from every place that the player got to"};
    for (const std::size_t cell : way) {
        if (!doors.contains(cell)) continue;
        const Whereabouts& door = doors.at(cell)->where;
        return {Obstacle::Type::door, ", which lies beyond " + text_for(play_.mission, door), door};
    }
    if (tolls[way.back()] == toll_of_a_wall) return {Obstacle::Type::walls, ", which is inside a wall"};
    for (const std::size_t cell : way) {
        if (tolls[cell] == toll_of_a_hazard && !is_start[cell])
            return {Obstacle::Type::hazard,
                    ", which lies beyond the hazard on " + tile_text(play_.mission, middle_of(cell))};
    }
    const std::optional<Slot> avatar = play_.avatar();
    if (avatar && play_.sim().kind_of(*avatar).physics.span != Size{1, 1} && !game.has_rooms) {
        const WalkableArea area(play_.sim(), play_.mission.profile.rules, *avatar);
        if (area.has_start() && !area.is_near(box_at(point_within(game, thing.at))))
            return {Obstacle::Type::narrow_gap, ", which lies beyond a gap that is too narrow for the player's body"};
    }
    return {};
}

Obstacle Obstacles::in_front_of(const Whereabouts& thing) {
    const Game& game = play_.mission.profile.game;
    const std::vector<Solid>& shut = shut_in(thing.level);
    const std::vector<SharedMoment> moments = search_.moments(thing.level);
    const auto distance = [&](const SharedMoment& moment) { return length(moment->at - thing.at); };
    const SharedMoment& nearest = *std::ranges::min_element(moments, {}, distance);
    play_.go_back_to(*nearest);
    if (Obstacle found = on_the_map(thing, shut, moments); found.type != Obstacle::Type::none) return found;
    // The search keeps only a few moments in each square.
    if (distance(nearest) <= play_.grid.side) return {};
    const int rise = (nearest->at.y - thing.at.y).floor() / game.tile_size;
    const std::string there = tile_text(play_.mission, nearest->at);
    if (game.view == View::side && rise >= 2)
        return {Obstacle::Type::distance,
                fmt::format(", which is {} tiles above the nearest place that the player got to, {}", rise, there)};
    return {Obstacle::Type::distance, ", to which the player came no nearer than " + there};
}

std::vector<Whereabouts> Obstacles::doors_tried_near(const Whereabouts& thing) {
    std::vector<Whereabouts> doors;
    for (const auto& [level, first] : search_.first_moments) {
        const std::vector<SharedMoment> moments = search_.moments(level);
        for (const Solid& solid : shut_in(level)) {
            const Box near = grown(solid.body, play_.mission.profile.game.tile_size);
            const auto is_near = [&](const SharedMoment& one) {
                return overlaps(near, Box{one->at.x, one->at.y, 1, 1});
            };
            if (std::ranges::any_of(moments, is_near)) doors.push_back(solid.where);
        }
    }
    std::ranges::stable_sort(doors, {}, [&](const Whereabouts& door) {
        return std::pair(door.level != thing.level, length(door.at - thing.at));
    });
    return doors;
}

}  // namespace bestiary::tools
