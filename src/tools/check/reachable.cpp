// Implements `check_reachable`. It searches everywhere that the player of a side-view level can walk, climb and jump
// to, with the same jump planner that enemies use, and reports the pickups and exits that the search never reaches.
#include <bestiary/tools/reachable.h>

#include "language/problems.h"
#include "sim/bodies/platformer/params.h"
#include "sim/collision/geometry.h"
#include "sim/navigation/platformer/nav_graph.h"
#include "tools/check/walkable_area.h"

namespace bestiary::tools {
namespace {

// A copy of the level's tiles with one-way floors added wherever a solid creature stands or travels. The search can
// then treat moving platforms as fixed ones.
class LevelWithPlatforms {
public:
    explicit LevelWithPlatforms(const Simulation& sim)
        : sim_(sim), cells_(sim.cells()), collisions_(sim.game->collisions) {
        collisions_.push_back(Collision::one_way);
        for (const KindId kind : sim.game->solid_kinds) {
            for (const Slot slot : sim.all(kind)) add_path_of(slot);
        }
    }

    CollisionMap ground() const { return CollisionMap(sim_); }

private:
    // Adds floors along a solid creature's route. One that walks with no route is assumed to go from wall to wall.
    void add_path_of(Slot slot) {
        const std::vector<std::vector<Vec2>>& routes = sim_.level().routes;
        const Box body = sim_.kind_of(slot).physics.box;
        const Vec2 at = sim_.creatures.position[slot];
        // The variable counts routes from 1. Its 0, for no route, wraps around to an index that is too large.
        const auto route = static_cast<std::uint64_t>(sim_.read(slot, VariableId::route) / Number::one) - 1;
        if (route < routes.size()) {
            const std::vector<Vec2>& points = routes[static_cast<std::size_t>(route)];
            for (std::size_t i = 0; i < points.size(); ++i) add_floor(body, points[i], points[(i + 1) % points.size()]);
            return;
        }
        const Fixed range = sim_.kind_of(slot).uses.walks ? ground().width() : 0;
        const auto end = [&](Fixed move) { return at + Vec2{ground().sweep_along_floor(body.moved(at), move).x, 0}; };
        add_floor(body, end(-range), end(range));
    }

    void add_floor(const Box& body, Vec2 from, Vec2 to) {
        const CollisionMap tiles = ground();
        const int steps = (length(to - from) / tiles.tile_size()).floor() * 2 + 1;
        for (int step = 0; step <= steps; ++step) {
            const Box box = body.moved(from + fraction_of(to - from, whole_move * step / steps));
            const int row = tiles.line_at(box.y);
            for (int column = tiles.line_at(box.x); tiles.tile_size() * column < box.right(); ++column) {
                if (row < 0 || row >= tiles.size_in_tiles().height ||
                    tiles.collision_at(column, row) != Collision::empty)
                    continue;
                cells_[static_cast<std::size_t>(row) * tiles.size_in_tiles().width + column] =
                    static_cast<std::uint16_t>(collisions_.size() - 1);
            }
        }
    }

    const Simulation& sim_;
    std::vector<std::uint16_t> cells_;
    std::vector<Collision> collisions_;
};

// Sets `reached` to true for each cell that the platformer can reach into. Returns false if the level is too big.
bool mark_reachable(const Simulation& sim, const CollisionMap& ground, Slot platformer, std::vector<bool>& reached) {
    const PlatformerParams params = platformer_params_of(sim, platformer);
    const Motion& start = sim.platformer_states[platformer].motion;
    NavGraph map(params);
    map.build_without_jumps(ground);
    if (map.nodes().size() > max_nodes_with_jumps) return false;
    std::vector<std::vector<NavNodeId>> onward(map.segments().size());
    for (const Link& link : map.links()) onward[map.nodes()[link.from].segment].push_back(link.to);
    JumpSearch search;
    search.watcher = [&](const Box& body) {
        each_cell_in(ground, body, [&](std::size_t cell) { reached[cell] = true; });
    };
    std::vector<NavNodeId> open;
    const auto jump_from = [&](std::span<const Motion> starts) {
        for (const Landing& landing : search.run(ground, params, starts)) {
            if (const auto node = map.node_at(ground, landing.at, landing.footing)) open.push_back(*node);
        }
    };
    jump_from({&start, 1});
    if (const auto node = map.node_at(ground, start.at, Footing::ground)) open.push_back(*node);
    for (std::vector<bool> seen(onward.size()); !open.empty();) {
        const std::uint32_t segment = map.nodes()[open.back()].segment;
        open.pop_back();
        if (seen[segment]) continue;
        seen[segment] = true;
        jump_from(map.starts_on(map.segments()[segment]));
        open.insert(open.end(), onward[segment].begin(), onward[segment].end());
    }
    return true;
}

// The search is valid only for a kind whose jumps and other abilities no rule can change.
bool is_predictable(const Kind& kind) {
    return kind.is_constant(VariableId::jumps) && kind.is_constant(VariableId::jump_height) &&
           kind.is_constant(VariableId::gravity) && !kind.varies.platformer;
}

void check_level(const Simulation& sim, Problems& problems) {
    const Node* map = sim.level().definition.find("map");
    if (map == nullptr) return;
    const LevelWithPlatforms level(sim);
    const CollisionMap ground = level.ground();
    std::vector<bool> reached(sim.cells().size());
    std::optional<KindId> player;
    for (const KindId id : sim.game->groups[players_group]) {
        for (const Slot slot : sim.all(id)) {
            if (!sim.game->kind(id).is_platformer() || !is_predictable(sim.game->kind(id))) return;
            player = id;
            if (mark_reachable(sim, ground, slot, reached)) continue;
            return add_warning(
                problems, {map->text},
                "this level has over {} tiles to stand on, so no creature will plan a jump in it; split it",
                max_nodes_with_jumps);
        }
    }
    if (!player) return;
    sim.for_each([&](Slot slot) {
        if (is_director(slot) || !is_objective(*sim.game, sim.kind_of(slot), *player)) return;
        Box body = sim.body_of(slot);
        if (const std::optional<Support> floor = ground.floor_below(body, ground.height());
            floor && sim.read(slot, VariableId::gravity) > 0)
            body.height += floor->gap;
        // The player cannot overlap a solid creature, so it is enough to get next to one.
        const Fixed margin = sim.kind_of(slot).physics.can_be_solid ? 1 : 0;
        bool is_reached = false;
        each_cell_in(ground, grown(body, margin), [&](std::size_t cell) { is_reached = is_reached || reached[cell]; });
        if (is_reached) return;
        const int column = ground.line_at(body.centre().x), row = ground.line_at(body.bottom() - 1);
        const bool is_text = sim.level().scenery.layers.empty();
        add_warning(problems, {map->text, is_text ? row + 1 : 0},
                    "the player cannot reach the {} on tile {}, {}; move it, or if rules open the way, give it "
                    "assume_reachable = true",
                    sim.kind_of(slot).name, column, row);
    });
}

}  // namespace

std::optional<std::vector<bool>> cells_within_jumps(const Simulation& sim, Slot platformer) {
    std::vector<bool> reached(sim.cells().size());
    if (!is_predictable(sim.kind_of(platformer)) ||
        !mark_reachable(sim, LevelWithPlatforms(sim).ground(), platformer, reached))
        return std::nullopt;
    return reached;
}

}  // namespace bestiary::tools

namespace bestiary {

using namespace tools;

Problems check_reachable(const Content& content) {
    Problems problems;
    if (game_of(content).platformer_kinds.empty()) return problems;
    for (int level = 0; level < content.level_count(); ++level)
        check_level(simulation_of(World(content, {.level = level})), problems);
    return problems;
}

}  // namespace bestiary
