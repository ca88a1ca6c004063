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
constexpr Work plain_search = quick_search / 4;  // It finds little but single jumps and drops.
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

bool reaches_into(const CollisionMap& map, const std::vector<bool>& reached, const Box& box) {
    bool is_reached = false;
    each_cell_in(map, box, [&](std::size_t cell) { is_reached = is_reached || reached[cell]; });
    return is_reached;
}

// Finds the cells that a platformer can reach into. Only one search can use a world at a time.
class ReachSearch {
public:
    ReachSearch(Simulation& sim, Slot platformer, std::vector<bool>& reached, std::span<const Slot> walls = {})
        : sim_(sim),
          reached_(reached),
          body_(sim, platformer, platformer_params_of(sim, platformer)),
          start_(sim.platformer_states[platformer].motion) {
        assume_helpful_fixtures(sim, walls);
        graph_.emplace(sim, body_).search.watcher = [this](const Box& box) { mark(box); };
    }
    ReachSearch(const ReachSearch&) = delete;
    ReachSearch& operator=(const ReachSearch&) = delete;
    ~ReachSearch() { graph_->search.watcher = nullptr; }

    // Marks all that the jumps lead to which `limit` of work finds from each ledge. Returns false if the level is too
    // big.
    bool mark_all(Work limit) {
        set_out(limit);
        for (std::size_t next = 0; next < ledges_.size() && fits(); ++next)
            search_from(ledges_[next], limit, Ledge::Stage::thorough);
        return fits();
    }

    // Searches until it has reached into each of the boxes, or has run out of jumps. Plain jumps reach everything in
    // most levels and are far quicker to find, so it tries harder ones last, and only near what is still out of reach.
    bool look_for(std::vector<Box> goals) {
        struct Pass {
            Work limit;
            Ledge::Stage stage;
            int tiles;             // How near to the ledge's known jumps something must be out of reach.
            std::size_t next = 0;  // An index into `ledges_`.
        };
        std::array passes{Pass{plain_search, Ledge::Stage::outdated, 3}, Pass{quick_search, Ledge::Stage::quick, 6},
                          Pass{quick_search, Ledge::Stage::quick, 32},
                          Pass{exhaustive_search, Ledge::Stage::thorough, 32}};
        list_wanted_cells(goals);
        set_out(exhaustive_search);
        while (fits()) {
            while (!goals.empty() && reaches_into(map_, reached_, goals.back())) goals.pop_back();
            const auto pass = std::ranges::find_if(passes, [&](const Pass& one) { return one.next < ledges_.size(); });
            if (goals.empty() || pass == passes.end()) return true;
            const LedgeId id = ledges_[pass->next++];
            const Ledge& ledge = (*graph_)[id];
            Box near = grown(ledge.reach, map_.tile_size() * pass->tiles);
            // A fall can lead any distance down.
            if (pass->stage == Ledge::Stage::thorough && ledge.stage == Ledge::Stage::unsearched)
                near.height = map_.height();
            if (ledge.stage < pass->stage && has_wanted_cell(near)) search_from(id, pass->limit, pass->stage);
        }
        return false;
    }

private:
    // The bits of an entry of `wanted_`.
    enum Wanted : std::uint8_t { to_stand_in = 1, to_reach_into = 2 };

    bool fits() const { return sim_.navigation.platformers.ledges.size() <= max_ledges_checked; }

    // The cells that a jump could be worth making for are the goals, and those from which another jump could start.
    void list_wanted_cells(std::span<const Box> goals) {
        const auto [columns, rows] = map_.size_in_tiles();
        const auto want = [&](const Box& box, Wanted why) {
            each_cell_in(map_, box, [&](std::size_t cell) { wanted_[cell] |= why; });
        };
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                const Collision here = map_.collision_at(column, row);
                const bool has_floor = row + 1 == rows ? !sim_.level_rules().has_floors
                                                       : map_.collision_at(column, row + 1) != Collision::empty;
                if (here != Collision::solid && (here != Collision::empty || has_floor))
                    wanted_[static_cast<std::size_t>(row) * columns + column] = to_stand_in;
            }
        }
        for (const Fixture& fixture : sim_.navigation.platformers.fixtures) want(grown(fixture.box, 1), to_stand_in);
        for (const Box& goal : goals) want(goal, to_reach_into);
    }

    bool has_wanted_cell(const Box& box) const {
        std::uint8_t any = 0;
        each_cell_in(map_, box, [&](std::size_t cell) { any |= wanted_[cell]; });
        return any != 0;
    }

    void mark(const Box& box, std::uint8_t done = to_reach_into) {
        each_cell_in(map_, box, [&](std::size_t cell) {
            reached_[cell] = true;
            wanted_[cell] &= ~done;
        });
    }

    void add(std::optional<Foothold> found) {
        is_listed_.resize(sim_.navigation.platformers.ledges.size());
        if (!found || is_listed_[found->ledge]) return;
        is_listed_[found->ledge] = true;
        ledges_.push_back(found->ledge);
        const Ledge& ledge = (*graph_)[found->ledge];
        for (const Vec2 at : std::span(ledge.spots).first(ledge.spot_count))
            mark(body_.params.body.moved(at), to_stand_in | to_reach_into);
    }

    // The player may start in the air or between spots, so the first jumps are searched from where it is.
    void set_out(Work limit) {
        PlanningGround ground(sim_, body_, start_.at, limits::level_side);
        graph_->search.stops = ground.stops_in_range();
        add(graph_->find_near(ground, start_.at, Footing::ground, start_.platform));
        for (const Landing& landing : graph_->search.run(ground, {&start_, 1}, limit))
            add(landing.stop != nullptr ? graph_->find(*landing.stop)
                                        : graph_->find_near(ground, landing.at, landing.footing, {}));
    }

    void search_from(LedgeId id, Work limit, Ledge::Stage stage) {
        graph_->search_jumps(id, limit, stage);
        for (std::uint32_t link = 0; link < (*graph_)[id].link_count; ++link)
            add(graph_->find(graph_->link_of(id, link).to));
    }

    Simulation& sim_;
    std::vector<bool>& reached_;
    const PlannedBody body_;
    const Motion start_;
    const CollisionMap map_{sim_};
    std::optional<LedgeGraph> graph_;
    std::vector<LedgeId> ledges_;  // Those that have been reached, in that order.
    std::vector<bool> is_listed_;  // By LedgeId.
    std::vector<std::uint8_t> wanted_ = std::vector<std::uint8_t>(reached_.size());  // By cell.
};

// The search is valid only for a kind whose jumps and other abilities no rule can change.
bool is_predictable(const Kind& kind) {
    return kind.is_constant(VariableId::jumps) && kind.is_constant(VariableId::jump_height) &&
           kind.is_constant(VariableId::gravity) && !kind.varies.platformer;
}

// Returns the pickups and exits that no player gets to, or none if that cannot be known.
std::vector<Slot> unreached_objectives(Simulation& sim) {
    std::vector<Slot> players;
    for (const KindId id : sim.game->groups[players_group]) {
        if (!sim.all(id).empty() && !(sim.game->kind(id).is_platformer() && is_predictable(sim.game->kind(id))))
            return {};
        players.insert(players.end(), sim.all(id).begin(), sim.all(id).end());
    }
    std::vector<Slot> unreached;
    sim.for_each([&](Slot slot) {
        if (!players.empty() && !is_director(slot) &&
            is_objective(*sim.game, sim.kind_of(slot), sim.creatures.kind[players.back()]))
            unreached.push_back(slot);
    });
    // The player cannot overlap a solid creature, so it is enough to get next to one.
    const auto area_of = [&](Slot slot) {
        return grown(resting_body_of(sim, slot), sim.kind_of(slot).physics.can_be_solid ? 1 : 0);
    };
    std::vector<bool> reached(sim.cells().size());
    for (const Slot player : players) {
        if (unreached.empty()) break;
        std::vector<Box> goals;
        for (const Slot slot : unreached) goals.push_back(area_of(slot));
        if (!ReachSearch(sim, player, reached).look_for(std::move(goals))) return {};
        std::erase_if(unreached, [&](Slot slot) { return reaches_into(CollisionMap(sim), reached, area_of(slot)); });
    }
    return unreached;
}

void check_level(Simulation& sim, Problems& problems) {
    const Node* map = sim.level().definition.find("map");
    if (map == nullptr && sim.placed_rooms.empty()) return;
    const CollisionMap ground(sim);
    for (const Slot slot : unreached_objectives(sim)) {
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
    if (!ReachSearch(sim, platformer, reached, walls).mark_all(is_quick ? quick_search : exhaustive_search))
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
