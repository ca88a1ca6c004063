// Implements `check_reachable`. It searches everywhere that the player of a side-view level can walk, climb and jump
// to, with the same jump planner that enemies use, and reports the pickups and exits that the search never reaches.
#include <bestiary/tools/reachable.h>

#include "language/problems.h"
#include "sim/bodies/platformer/params.h"
#include "sim/collision/geometry.h"
#include "sim/navigation/platformer/ledge_graph.h"
#include "sim/navigation/platformer/lift_track.h"
#include "tools/check/generated_levels.h"
#include "tools/check/walkable_area.h"
#include "tools/check/world_check.h"

namespace bestiary::tools {
namespace {

constexpr std::size_t max_ledges_checked = 30'000;
constexpr Work exhaustive_search = 20 * thorough_search;

// Gives the navigation graph the most hopeful view of the level's creatures. Any solid one may be a door that opens, so
// it is only a floor unless it is among `walls`, and any that can walk is a lift.
void assume_helpful_fixtures(Simulation& sim, std::span<const Slot> walls) {
    using enum Fixture::Role;
    LedgeState& state = sim.navigation.platformers = {};
    forget_ledge_index(sim);
    for (Slot slot = 0; slot < sim.creatures.slots(); ++slot) {
        if (is_director(slot) || sim.creatures.serial[slot] == 0) continue;
        const CreatureId id = sim.creatures.id(slot);
        const auto is_among = [&](const std::vector<KindId>& kinds) {
            return std::find(kinds.begin(), kinds.end(), sim.creatures.kind[slot]) != kinds.end();
        };
        if (std::ranges::count(walls, slot) > 0) {
            state.fixtures.push_back({sim.body_of(slot), id, 0, wall});
        } else if (is_among(sim.game->solid_kinds)) {
            state.fixtures.push_back(sim.kind_of(slot).uses.walks ? Fixture{LiftTrack(sim, slot).bounds(), id, 0, lift}
                                                                  : Fixture{sim.body_of(slot), id, 0, one_way});
        }
        if (is_among(sim.game->spring_kinds)) state.fixtures.push_back({sim.body_of(slot), id, 0, spring});
    }
    // LedgeState wants them in order of serial, and then of role, which is the order in which they were added.
    std::stable_sort(state.fixtures.begin(), state.fixtures.end(),
                     [](const Fixture& a, const Fixture& b) { return a.id.serial < b.id.serial; });
}

// Sets `reached` to true for each cell that the platformer can reach into, by the jumps that `limit` of work finds from
// each ledge. Returns false if the level is too big.
bool mark_reachable(Simulation& sim, Slot platformer, Work limit, std::vector<bool>& reached,
                    std::span<const Slot> walls = {}) {
    assume_helpful_fixtures(sim, walls);
    const PlannedBody body(sim, platformer, platformer_params_of(sim, platformer));
    const Motion& start = sim.platformer_states[platformer].motion;
    PlanningGround ground(sim, body, start.at, limits::level_side);
    LedgeGraph graph(sim, body);
    const auto mark = [&](const Box& box) {
        each_cell_in(ground.map, box, [&](std::size_t cell) { reached[cell] = true; });
    };
    graph.search.watcher = mark;
    graph.search.stops = ground.stops_in_range();
    // The player may start in the air or between spots, so the first jumps are searched from where it is.
    std::vector<std::optional<Foothold>> open{graph.find_near(ground, start.at, Footing::ground, start.platform)};
    for (const Landing& landing : graph.search.run(ground, {&start, 1}, limit))
        open.push_back(landing.stop != nullptr ? graph.find(*landing.stop)
                                               : graph.find_near(ground, landing.at, landing.footing, {}));
    while (!open.empty() && sim.navigation.platformers.ledges.size() <= max_ledges_checked) {
        const std::optional<Foothold> next = open.back();
        open.pop_back();
        if (!next || graph[next->ledge].stage != Ledge::Stage::unsearched) continue;
        graph.search_jumps(next->ledge, limit, Ledge::Stage::thorough);
        for (int spot = 0; spot < graph[next->ledge].spot_count; ++spot)
            mark(body.params.body.moved(graph[next->ledge].spots[spot]));
        for (std::uint32_t link = 0; link < graph[next->ledge].link_count; ++link)
            open.push_back(graph.find(graph.link_of(next->ledge, link).to));
    }
    graph.search.watcher = nullptr;
    return open.empty();
}

// The search is valid only for a kind whose jumps and other abilities no rule can change.
bool is_predictable(const Kind& kind) {
    return kind.is_constant(VariableId::jumps) && kind.is_constant(VariableId::jump_height) &&
           kind.is_constant(VariableId::gravity) && !kind.varies.platformer;
}

// Returns the pickups and exits that no player gets to, or none if that cannot be known.
std::vector<Slot> unreached_objectives(Simulation& sim, Work limit) {
    std::vector<bool> reached(sim.cells().size());
    std::optional<KindId> player;
    for (const KindId id : sim.game->groups[players_group]) {
        for (const Slot slot : sim.all(id)) {
            const Kind& kind = sim.game->kind(id);
            if (!kind.is_platformer() || !is_predictable(kind) || !mark_reachable(sim, slot, limit, reached)) return {};
            player = id;
        }
    }
    std::vector<Slot> unreached;
    sim.for_each([&](Slot slot) {
        if (!player || is_director(slot) || !is_objective(*sim.game, sim.kind_of(slot), *player)) return;
        // The player cannot overlap a solid creature, so it is enough to get next to one.
        const Fixed margin = sim.kind_of(slot).physics.can_be_solid ? 1 : 0;
        bool is_reached = false;
        each_cell_in(CollisionMap(sim), grown(resting_body_of(sim, slot), margin),
                     [&](std::size_t cell) { is_reached = is_reached || reached[cell]; });
        if (!is_reached) unreached.push_back(slot);
    });
    return unreached;
}

void check_level(Simulation& sim, Problems& problems) {
    const Node* map = sim.level().definition.find("map");
    // Plain jumps reach everything in most levels, and are far quicker to find.
    if ((map == nullptr && sim.placed_rooms.empty()) || unreached_objectives(sim, quick_search).empty()) return;
    const CollisionMap ground(sim);
    for (const Slot slot : unreached_objectives(sim, exhaustive_search)) {
        const Box body = resting_body_of(sim, slot);
        const int column = ground.line_at(body.centre().x), row = ground.line_at(body.bottom() - 1);
        const auto message = [&](Point tile) {
            return fmt::format(
                "the player cannot reach the {} on tile {}, {}; move it, or if rules open the way, give it "
                "assume_reachable = true",
                sim.kind_of(slot).name, tile.x, tile.y);
        };
        if (const std::optional<RoomTile> in_room = room_tile_at(sim, {column, row})) {
            const Problem problem = in_room->problem(message(in_room->tile), true);
            if (std::ranges::none_of(problems,
                                     [&](const Problem& old) { return to_string(old) == to_string(problem); }))
                problems.push_back(problem);
        } else if (map != nullptr) {
            const bool is_text = sim.level().scenery.layers.empty();
            problems.push_back({{map->text, is_text ? row + 1 : 0}, message({column, row}), true});
        }
    }
}

}  // namespace

Box resting_body_of(const Simulation& sim, Slot slot) {
    const CollisionMap ground(sim);
    Box body = sim.body_of(slot);
    const std::optional<Support> floor = ground.floor_below(body, ground.height());
    if (floor && sim.read(slot, VariableId::gravity) > 0) body.height += floor->gap;
    return body;
}

std::optional<std::vector<bool>> cells_within_present_jumps(World world, Slot platformer, std::span<const Slot> walls,
                                                            bool is_quick) {
    Simulation& sim = simulation_of(world);
    std::vector<bool> reached(sim.cells().size());
    if (!mark_reachable(sim, platformer, is_quick ? quick_search : exhaustive_search, reached, walls))
        return std::nullopt;
    return reached;
}

std::optional<std::vector<bool>> cells_within_jumps(World world, Slot platformer, bool is_quick) {
    if (!is_predictable(simulation_of(world).kind_of(platformer))) return std::nullopt;
    return cells_within_present_jumps(std::move(world), platformer, {}, is_quick);
}

}  // namespace bestiary::tools

namespace bestiary {

using namespace tools;

Problems check_reachable(const Content& content) {
    const Game& game = game_of(content);
    Problems problems = game.has_rooms ? check_world(content) : Problems();
    if (game.platformer_kinds.empty()) return problems;
    for (int level = 0; level < content.level_count(); ++level) {
        if (game.has_rooms && !game.package.levels[static_cast<std::size_t>(level)].generator.exists()) continue;
        for (const std::uint64_t seed : seeds_to_try(content, level)) {
            World world(content, {.level = level, .seed = seed});
            check_level(simulation_of(world), problems);
        }
    }
    return problems;
}

}  // namespace bestiary
