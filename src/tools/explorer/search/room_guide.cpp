#include "tools/explorer/search/room_guide.h"

#include <algorithm>
#include <queue>

#include "sim/collision/collision_map.h"
#include "sim/rooms/edges.h"

namespace bestiary::tools {

RoomGuide::RoomGuide(const Simulation& sim, const GameProfile& profile) : grid(sim), ways_into_(grid.count()) {
    find_tolls(sim);
    for (const Vec2 outward : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) find_openings(sim, outward);
    find_things(sim, profile);
}

// Walking across a tile takes about 10 ticks, so a way that is known costs less than any guess. Side-on, open air costs
// more the higher it is above a floor or a ladder.
void RoomGuide::find_tolls(const Simulation& sim) {
    constexpr int on_foot = 20, falling = 12, for_each_tile_up = 8, highest = 10, hazard = 200;
    const CollisionMap map(sim, Through::solids);
    const auto [columns, rows] = map.size_in_tiles();
    const int tile = sim.game->tile_size;
    tolls_.resize(grid.count());
    for (int column = 0; column < columns; ++column) {
        for (int row = rows - 1, height = highest; row >= 0; --row, height = std::min(height + 1, highest)) {
            const Vec2 middle{column * tile + tile / 2, row * tile + tile / 2};
            const Box probe{middle.x, middle.y, 1, 1};
            if (map.is_wall(column, row)) {
                height = -1;
                continue;
            }
            if (sim.game->view != View::side || map.is_ladder(column, row) || map.floor_below(probe, tile)) height = 0;
            const bool hurts = map.touches_hazard(probe.moved({0, tile / 4}));
            if (hurts) height = highest / 2;
            const int toll = hurts ? hazard : on_foot + for_each_tile_up * height;
            Toll& known = tolls_[grid.square_at(middle)];
            if (known.otherwise == 0 || toll < known.otherwise)
                known = {static_cast<std::uint8_t>(height > 0 && !hurts ? falling : toll),
                         static_cast<std::uint8_t>(toll)};
        }
    }
}

void RoomGuide::find_openings(const Simulation& sim, Vec2 outward) {
    const CollisionMap map(sim, Through::solids);
    const auto [columns, rows] = map.size_in_tiles();
    const int tile = sim.game->tile_size;
    const bool is_upright = outward.x != 0;
    std::optional<std::size_t> last;
    for (int along = 0; along < (is_upright ? rows : columns); ++along) {
        const Point cell =
            is_upright ? Point{outward.x > 0 ? columns - 1 : 0, along} : Point{along, outward.y > 0 ? rows - 1 : 0};
        const Vec2 middle{cell.x * tile + tile / 2, cell.y * tile + tile / 2};
        const std::optional<Arrival> beyond =
            map.is_wall(cell.x, cell.y) ? std::nullopt : room_at(*sim.game, sim.globals.level, middle + outward * tile);
        if (beyond && beyond->level != last)
            goals.push_back({.outward = outward, .neighbour = static_cast<int>(beyond->level)});
        last = beyond ? std::optional(beyond->level) : std::nullopt;
        if (!beyond) continue;
        Goal& opening = goals.back();
        opening.at = opening.squares.empty() ? middle : opening.at + (is_upright ? Vec2{0, tile} : Vec2{tile, 0}) * 0.5;
        opening.squares.push_back(grid.square_at(middle));
    }
}

void RoomGuide::find_things(const Simulation& sim, const GameProfile& profile) {
    constexpr std::size_t most_that_are_rare = 4, max_goals = 200;
    const Creatures& c = sim.creatures;
    for (const bool is_common : {false, true}) {
        sim.for_each([&](Slot slot) {
            if (c.origin[slot] == 0 || !profile.role_of(c.kind[slot]).is_worth_a_visit || goals.size() >= max_goals ||
                (sim.all(c.kind[slot]).size() > most_that_are_rare) != is_common)
                return;
            // A tall thing is best met at its foot.
            const Box body = sim.body_of(slot);
            const Vec2 at{body.centre().x, std::max(body.centre().y, body.bottom() - sim.game->tile_size / 2)};
            goals.push_back({.at = at,
                             .squares = {grid.square_at(at)},
                             .origin = c.origin[slot],
                             .kind = c.kind[slot],
                             .is_common = is_common});
        });
    }
}

void RoomGuide::note_way(std::size_t from, std::size_t to, int ticks) {
    if (std::max(from, to) >= ways_into_.size()) return;
    int& least = ways_into_[to].try_emplace(from, ticks).first->second;
    least = std::min(least, ticks);
}

// This is Dijkstra's search, backwards from the goal.
Directions RoomGuide::directions_to(std::size_t goal, std::span<const std::uint16_t> attempts) const {
    constexpr int ticks_for_an_attempt = 100;
    Directions made{goals[goal], grid, std::vector(grid.count(), Directions::nowhere),
                    std::vector<std::uint16_t>(grid.count())};
    using Entry = std::pair<int, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto offer = [&](std::size_t square, int ticks, std::size_t next) {
        if (ticks >= made.ticks[square]) return;
        made.ticks[square] = ticks;
        made.next[square] = static_cast<std::uint16_t>(next);
        open.emplace(ticks, square);
    };
    for (const std::size_t square : made.goal.squares) offer(square, 0, square);
    while (!open.empty()) {
        const auto [ticks, to] = open.top();
        open.pop();
        if (ticks > made.ticks[to]) continue;
        for (const auto& [from, taken] : ways_into_[to]) offer(from, ticks + taken, to);
        for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
            const Point at = grid.column_and_row(to) + step;
            if (at.x < 0 || at.y < 0 || at.x >= grid.size.width || at.y >= grid.size.height) continue;
            const std::size_t from = static_cast<std::size_t>(at.y) * grid.size.width + at.x;
            const int toll = step.y < 0 ? tolls_[from].down : tolls_[from].otherwise;
            if (toll > 0) offer(from, ticks + toll + ticks_for_an_attempt * attempts[from], to);
        }
    }
    return made;
}

std::optional<std::size_t> RoomGuide::exit_near(Vec2 point, int neighbour) const {
    constexpr int furthest = 3;
    std::optional<std::size_t> best;
    int least = furthest + 1;
    for (std::size_t i = 0; i < goals.size(); ++i) {
        if (goals[i].is_common || (goals[i].is_opening() && goals[i].neighbour != neighbour)) continue;
        for (const std::size_t square : goals[i].squares) {
            const int apart = grid.squares_between(square, grid.square_at(point));
            if (apart >= least) continue;
            best = i;
            least = apart;
        }
    }
    return best;
}

}  // namespace bestiary::tools
