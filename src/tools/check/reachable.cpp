#include <bestiary/tools/reachable.h>

#include <algorithm>
#include <string>

#include "sim/bodies/platformer/params.h"
#include "sim/collision/geometry.h"
#include "sim/navigation/platformer/ledge_map.h"
#include "tools/check/jump_reach.h"
#include "tools/check/prizes.h"

namespace bestiary::tools {
namespace {

// A level with a one-way floor wherever a solid creature stands or passes.
class Scaffold {
public:
    explicit Scaffold(const Simulation& sim) : sim_(sim), cells_(sim.cells()), collisions_(sim.game->collisions) {
        collisions_.push_back(Collision::one_way);
        for (const KindId kind : sim.game->solid_kinds) {
            for (const Slot slot : sim.all(kind)) follow(slot);
        }
    }

    CollisionMap ground() const { return {sim_, cells_.data(), collisions_.data()}; }

private:
    void follow(Slot slot) {
        const std::vector<std::vector<Vec2>>& routes = sim_.level().routes;
        const Box body = sim_.kind_of(slot).physics.box;
        const Vec2 at = sim_.creatures.position[slot];
        const auto route = static_cast<std::uint64_t>(sim_.read(slot, VariableId::route) / Number::one) - 1;
        if (route < routes.size()) {
            const std::vector<Vec2>& points = routes[static_cast<std::size_t>(route)];
            for (std::size_t i = 0; i < points.size(); ++i) lay(body, points[i], points[(i + 1) % points.size()]);
            return;
        }
        const Fixed range = sim_.kind_of(slot).uses.walks ? ground().width() : 0;
        const auto end = [&](Fixed move) { return at + Vec2{ground().sweep_along_floor(body.moved(at), move).x, 0}; };
        lay(body, end(-range), end(range));
    }

    void lay(const Box& body, Vec2 from, Vec2 to) {
        const CollisionMap tiles = ground();
        const int steps = (length(to - from) / tiles.tile_size()).floor() * 2 + 1;
        for (int step = 0; step <= steps; ++step) {
            const Box box = body.moved(from + share_of(to - from, whole_share * step / steps));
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

// The tiles that a body can reach into.
class Coverage {
public:
    explicit Coverage(const CollisionMap& ground)
        : ground_(ground),
          reached_(static_cast<std::size_t>(ground.size_in_tiles().width) * ground.size_in_tiles().height) {}

    // False if the level is too big to tell.
    bool explore(const PlatformerParams& params, const Motion& start) {
        LedgeMap map(params);
        map.build_without_leaps(ground_);
        if (map.nodes().size() > most_perches) return false;
        std::vector<std::vector<NavNodeId>> onward(map.stretches().size());
        for (const Link& link : map.links()) onward[map.nodes()[link.from].stretch].push_back(link.to);
        LeapSearch search;
        search.watcher = [&](const Box& body) { each_tile(body, [&](std::size_t cell) { reached_[cell] = true; }); };
        std::vector<NavNodeId> open;
        const auto set_out = [&](std::span<const Motion> starts) {
            for (const Landing& landing : search.run(ground_, params, starts)) {
                if (const auto node = map.perch_at(ground_, landing.at, landing.footing)) open.push_back(*node);
            }
        };
        set_out({&start, 1});
        if (const auto node = map.perch_at(ground_, start.at, Footing::ground)) open.push_back(*node);
        for (std::vector<bool> seen(onward.size()); !open.empty();) {
            const std::uint32_t stretch = map.nodes()[open.back()].stretch;
            open.pop_back();
            if (seen[stretch]) continue;
            seen[stretch] = true;
            set_out(map.starts_on(map.stretches()[stretch]));
            open.insert(open.end(), onward[stretch].begin(), onward[stretch].end());
        }
        return true;
    }

    const std::vector<bool>& cells() const { return reached_; }

    bool meets(const Box& box) const {
        bool met = false;
        each_tile(box, [&](std::size_t cell) { met = met || reached_[cell]; });
        return met;
    }

private:
    template <typename Visit>
    void each_tile(const Box& box, Visit visit) const {
        constexpr Fixed hair = Fixed::from_raw(1);
        const auto [columns, rows] = ground_.size_in_tiles();
        const int last = std::min(ground_.line_at(box.right() - hair), columns - 1);
        const int lowest = std::min(ground_.line_at(box.bottom() - hair), rows - 1);
        for (int row = std::max(ground_.line_at(box.y), 0); row <= lowest; ++row) {
            for (int column = std::max(ground_.line_at(box.x), 0); column <= last; ++column)
                visit(static_cast<std::size_t>(row) * columns + column);
        }
    }

    CollisionMap ground_;
    std::vector<bool> reached_;
};

// Of one whose rules can make it jump better, nothing can be said.
bool is_predictable(const Kind& kind) {
    return kind.is_constant(VariableId::jumps) && kind.is_constant(VariableId::jump_height) &&
           kind.is_constant(VariableId::gravity);
}

void check_level(const Simulation& sim, Problems& problems) {
    const Node* map = sim.level().definition.find("map");
    if (map == nullptr) return;
    const Scaffold scaffold(sim);
    const CollisionMap ground = scaffold.ground();
    Coverage coverage(ground);
    std::optional<KindId> player;
    for (const KindId id : sim.game->groups[players_group]) {
        for (const Slot slot : sim.all(id)) {
            if (!sim.game->kind(id).is_platformer() || !is_predictable(sim.game->kind(id))) return;
            player = id;
            if (coverage.explore(platformer_params_of(sim, slot), sim.platformer_states[slot].motion)) continue;
            return problems.push_back({{map->text},
                                       "this level has over " + std::to_string(most_perches) +
                                           " tiles to stand on, so no creature will plan a jump in it; split it",
                                       true});
        }
    }
    if (!player) return;
    sim.for_each([&](Slot slot) {
        if (is_director(slot) || !is_prize(*sim.game, sim.kind_of(slot), *player)) return;
        Box body = sim.body_of(slot);
        if (const std::optional<Support> floor = ground.floor_below(body, ground.height());
            floor && sim.read(slot, VariableId::gravity) > 0)
            body.height += floor->gap;
        const Fixed grip = sim.kind_of(slot).physics.can_be_solid ? 1 : 0;
        if (coverage.meets({body.x - grip, body.y - grip, body.width + grip * 2, body.height + grip * 2})) return;
        const int column = ground.line_at(body.centre().x), row = ground.line_at(body.bottom() - 1);
        const bool is_text = sim.level().scenery.layers.empty();
        problems.push_back({Place{map->text, is_text ? row + 1 : 0},
                            "the player cannot reach the " + sim.kind_of(slot).name + " on tile " +
                                std::to_string(column) + ", " + std::to_string(row) +
                                "; move it, or if rules open the way, give it assume_reachable = true",
                            true});
    });
}

}  // namespace

std::optional<std::vector<bool>> cells_within_jumps(const Simulation& sim, Slot platformer) {
    if (!is_predictable(sim.kind_of(platformer))) return std::nullopt;
    const Scaffold scaffold(sim);
    Coverage coverage(scaffold.ground());
    if (!coverage.explore(platformer_params_of(sim, platformer), sim.platformer_states[platformer].motion))
        return std::nullopt;
    return coverage.cells();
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
