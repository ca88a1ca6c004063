#include "tools/check/world_check.h"

#include <deque>
#include <map>

#include <fmt/format.h>

#include "language/problems.h"
#include "sim/bodies/bodies.h"
#include "sim/bodies/platformer/params.h"
#include "sim/collision/geometry.h"
#include "sim/rooms/edges.h"
#include "sim/rooms/travellers.h"
#include "sim/rules/rules.h"
#include "sim/systems/tiles.h"
#include "tools/check/generated_levels.h"
#include "tools/check/walkable_area.h"

namespace bestiary::tools {
namespace {

constexpr std::size_t most_listed_rooms = 8;

// Returns a warning at the line that names a level's map.
Problem room_warning(const Game& game, std::size_t level, const std::string& message) {
    const Node& definition = game.package.levels[level].definition;
    const Node* map = definition.find("map");
    return {line_of(map != nullptr ? *map : definition), message, true};
}

const std::string& room_name(const Game& game, std::size_t level) { return game.named(game.levels[level].name).text; }

void check_overlaps(const Game& game, Problems& problems) {
    for (std::size_t a = 0; a < game.levels.size() && problems.size() < most_listed_rooms; ++a) {
        const LevelRules& one = game.levels[a];
        for (std::size_t b = 0; b < a && one.at; ++b) {
            const LevelRules& other = game.levels[b];
            const Size size = game.package.levels[a].size, other_size = game.package.levels[b].size;
            if (!other.at || one.depth != other.depth || one.at->x >= other.at->x + other_size.width ||
                other.at->x >= one.at->x + size.width || one.at->y >= other.at->y + other_size.height ||
                other.at->y >= one.at->y + size.height)
                continue;
            problems.push_back(
                room_warning(game, a,
                             fmt::format(R"(the rooms "{}" and "{}" overlap; move one, or give it another depth)",
                                         room_name(game, a), room_name(game, b))));
            break;
        }
    }
}

// A game of separate levels often spawns its player as each begins. In a world, the player is there already.
void check_player_is_not_spawned_again(const Game& game, const RuleIndex& rules, Problems& problems) {
    const auto spawns_leader = [&](const ActionCall& call) {
        const Expr& kind = game.expressions[call.args[0]];
        return call.op == ActionOp::spawn && kind.op == ExprOp::constant &&
               game.kind(game.named(kind.constant).kind).leads;
    };
    for (const Rule& rule : rules.of(director_kind)) {
        const bool is_unconditional = !rule.any_condition([](ExprId condition) { return condition != no_expr; });
        if (rule.message == MessageId::level && is_unconditional && rule.any_action(spawns_leader)) {
            add_warning(problems, line_of(*rule.statement->source),
                        R"(this spawns another player in each room that the player enters; add "if not players")");
        }
    }
}

// A way into a room.
struct RoomEntry {
    std::size_t level = 0;
    std::optional<Vec2> at;   // If there is none, the player appears at the room's own start.
    bool is_rising = false;   // The player jumps in from the room below.
    bool is_by_rule = false;  // A rule such as `travel` brings the player here.
};

// Finds every cell of every room that the player can get to, assuming that any door can open and any rule can run.
class WorldSearch {
public:
    WorldSearch(const Content& content, const RuleIndex& rules, bool is_quick)
        : content_(content), rules_(rules), is_quick_(is_quick) {}

    Problems run() {
        for (waiting_.push_back({}); !waiting_.empty(); waiting_.pop_front()) enter(waiting_.front());
        std::vector<std::string> unreached;
        for (std::size_t level = 0; level < reached_.size(); ++level) {
            if (reached_[level].empty())
                unreached.push_back(room_name(game_, level));
            else
                check_objectives(level);
        }
        if (unreached.empty() || goes_anywhere_) return problems_;
        const std::size_t listed = std::min(unreached.size(), most_listed_rooms);
        problems_.push_back(room_warning(
            game_, static_cast<std::size_t>(*content_.level(unreached.front())),
            fmt::format(
                "the player cannot reach the room{} {}{}; line up an opening with one in a neighbour, or add a doorway",
                unreached.size() == 1 ? "" : "s", fmt::join(std::span(unreached).first(listed), ", "),
                listed == unreached.size() ? "" : fmt::format(" and {} more", unreached.size() - listed))));
        return problems_;
    }

private:
    KindSet kinds_in(std::size_t level) const {
        KindSet kinds(game_.leader_kinds.begin(), game_.leader_kinds.end());
        kinds.insert({director_kind, game_.levels[level].director});
        add_placed_kinds(game_, level, kinds);
        return rules_.with_spawned(std::move(kinds), static_cast<int>(level));
    }

    // Whether a rule may dig, or may move the player to where it could not walk.
    bool may_ignore_walls(const KindSet& kinds, const Kind& player) const {
        return player.physics.assumed_reachable || !player.is_constant(VariableId::through) ||
               player.physics.through == Through::everything || rules_.any(kinds, [](const Rule& rule) {
                   const bool is_rescue = rule.message == MessageId::hazard || rule.message == MessageId::fall_out;
                   return rule.does({ActionOp::set_tile, ActionOp::stamp}) ||
                          (!is_rescue && rule.assigns({VariableId::position}));
               });
    }

    std::vector<bool> cells_from(World& world, Slot player, const RoomEntry& entry) const {
        Simulation& sim = simulation_of(world);
        std::vector<bool> cells(sim.cells().size(), true);
        if (may_ignore_walls(kinds_in(entry.level), sim.kind_of(player))) return cells;
        const WalkableArea area(sim, rules_, player);
        for (std::size_t cell = 0; area.has_start() && cell < cells.size(); ++cell) cells[cell] = area.covers(cell);
        if (!sim.kind_of(player).is_platformer()) return cells;
        if (entry.is_rising) {
            const PlatformerParams params = platformer_params_of(sim, player);
            launch(sim.platformer_states[player].motion, -speed_for_height(params, params.jump_height));
        }
        World copy(content_);
        copy.restore(world.snapshot());
        return cells_within_jumps(std::move(copy), player, is_quick_).value_or(cells);
    }

    // Whether touching the creature always leads to another level, at least in one of its states.
    bool is_exit(const Simulation& sim, Slot slot, KindId player) const {
        return reacts_to_touch_of(game_, sim.kind_of(slot), player) &&
               std::ranges::any_of(rules_.of(sim.creatures.kind[slot]), [](const Rule& rule) {
                   return rule.message && is_touch(*rule.message) &&
                          rule.does({ActionOp::travel, ActionOp::load_level, ActionOp::next_level}) &&
                          !rule.any_condition([](ExprId condition) { return condition != no_expr; });
               });
    }

    // Warns if the player arrives on an exit, and so leaves again before anyone could press a key.
    void check_arrival(const RoomEntry& entry) {
        if (!arrivals_.insert({entry.level, entry.at ? to_value(*entry.at) : no_point}).second) return;
        World world(content_, {.level = static_cast<int>(entry.level)});
        Simulation& sim = simulation_of(world);
        const std::optional<Slot> player = first_leader(sim);
        if (!player) return;
        if (entry.at) place_body(sim, *player, *entry.at);
        std::optional<Slot> exit;
        sim.for_each([&](Slot slot) {
            if (!is_director(slot) && overlaps(sim.body_of(slot), sim.body_of(*player)) &&
                is_exit(sim, slot, sim.creatures.kind[*player]))
                exit = slot;
        });
        if (!exit) return;
        const Point tile = cell_of_position(sim.creatures.position[*exit], sim.level().size_in_tiles, game_);
        const std::string message = fmt::format(
            R"(in "{}", the player arrives on the {} on tile {}, {}, and leaves again at once; arrive beside it, or make it like = "doorway")",
            room_name(game_, entry.level), sim.kind_of(*exit).name, tile.x, tile.y);
        // The exit may be shut in the state that it starts in, so only playing can tell.
        constexpr int ticks_to_leave = 3;
        for (int tick = 0; tick < ticks_to_leave; ++tick) {
            world.step({});
            if (std::ranges::count(sim.last_events, Event::Type::level, &Event::type) == 0) continue;
            if (std::ranges::count(problems_, message, &Problem::message) == 0)
                problems_.push_back(room_warning(game_, entry.level, message));
            return;
        }
    }

    void enter(RoomEntry entry) {
        const Level& level = game_.package.levels[entry.level];
        // All of a generated level can be reached from its start.
        if (level.generator.exists()) entry.at.reset();
        std::vector<bool>& reached = reached_[entry.level];
        if (entry.is_by_rule && !level.generator.exists()) check_arrival(entry);
        const Point tile = cell_of_position(entry.at.value_or(Vec2{}), level.size_in_tiles, game_);
        const std::size_t start = static_cast<std::size_t>(tile.y) * level.size_in_tiles.width + tile.x;
        // A jump that enters from below can lead further than a fall through the same cell did.
        if (!tried_.insert({entry.level, entry.at ? start : SIZE_MAX}).second ||
            (entry.at && !entry.is_rising && !reached.empty() && reached[start]))
            return;
        World world(content_, {.level = static_cast<int>(entry.level)});
        Simulation& sim = simulation_of(world);
        const std::optional<Slot> player = first_leader(sim);
        if (player && entry.at) place_body(sim, *player, *entry.at);
        const std::vector<bool> cells =
            player ? cells_from(world, *player, entry) : std::vector<bool>(sim.cells().size(), true);
        reached.resize(cells.size());
        for (std::size_t cell = 0; cell < cells.size(); ++cell) reached[cell] = reached[cell] || cells[cell];
        if (player) follow_edges(sim, sim.kind_of(*player), cells);
        follow_rules(sim);
    }

    void follow_edges(const Simulation& sim, const Kind& player, const std::vector<bool>& cells) {
        const CollisionMap map(sim);
        const auto [columns, rows] = map.size_in_tiles();
        const Fixed tile = map.tile_size();
        const auto try_cell = [&](int column, int row, Vec2 outward) {
            const Vec2 at =
                map.keep_inside(player.physics.box,
                                {tile * column + tile / 2, tile * row + (game_.view == View::side ? tile : tile / 2)});
            if (!cells[static_cast<std::size_t>(row) * columns + column] || map.is_wall(column, row)) return;
            const bool is_vertical = player.is_platformer() && outward.y != 0;
            const Vec2 crossing{
                at.x, !is_vertical ? at.y : (outward.y > 0 ? map.height() : 0) - player.physics.box.centre().y};
            const std::optional<Arrival> arrival = arrival_across(sim, player, crossing, outward);
            if (!arrival) return;
            if (arrival->is_in_wall)
                warn_of_blocked_hole(sim, column, arrival->level);
            else
                waiting_.push_back({arrival->level, arrival->at, is_vertical && outward.y < 0});
        };
        for (int row = 0; row < rows; ++row) {
            try_cell(0, row, {-1, 0});
            try_cell(columns - 1, row, {1, 0});
        }
        for (int column = 0; column < columns; ++column) {
            try_cell(column, 0, {0, -1});
            try_cell(column, rows - 1, {0, 1});
        }
    }

    void warn_of_blocked_hole(const Simulation& sim, int column, std::size_t below) {
        if (!blocked_holes_.insert({sim.globals.level, below}).second) return;
        problems_.push_back(room_warning(
            game_, sim.globals.level,
            fmt::format(
                R"(the hole in column {} of the floor of "{}" ends in a wall of "{}"; a room's floor must be its own)",
                column, room_name(game_, sim.globals.level), room_name(game_, below))));
    }

    bool is_reached(const Simulation& sim, Slot slot) const {
        bool found = false;
        // The player cannot overlap a solid creature, and can use a lever on a wall, so it is enough to get next to
        // one.
        const Fixed margin = game_.view == View::side ? Fixed(1) : Fixed(game_.tile_size) / 2;
        each_cell_in(CollisionMap(sim), grown(resting_body_of(sim, slot), margin),
                     [&](std::size_t cell) { found = found || reached_[sim.globals.level][cell]; });
        return found;
    }

    // Follows a `travel` or a `load_level` of a creature that is in the room, or else of a kind that may be spawned
    // there.
    void follow_action(const Simulation& sim, const ActionCall& call, std::optional<Slot> slot) {
        const auto is_constant = [&](ExprId id) { return game_.expressions[id].op == ExprOp::constant; };
        // A value is known if it is written in the rule, or if the map gives it and no rule changes it.
        const auto known = [&](ExprId id) -> std::optional<Value> {
            const Expr& expr = game_.expressions[id];
            if (expr.op == ExprOp::constant) return expr.constant;
            if (expr.op == ExprOp::point && is_constant(expr.args[0]) && is_constant(expr.args[1]))
                return evaluate_pure(sim, id, game_slot);
            const auto variable = static_cast<VariableId>(expr.constant);
            const auto sets_it = [&](const Rule& rule) { return rule.assigns({variable}); };
            if (expr.op != ExprOp::variable || !slot || rules_.any(kinds_in(sim.globals.level), sets_it))
                return std::nullopt;
            return sim.read(*slot, variable);
        };
        const Expr& level = game_.expressions[call.args[0]];
        std::optional<Value> number = known(level.op == ExprOp::look_up ? level.args[0] : call.args[0]);
        if (number && level.op == ExprOp::look_up)
            number = game_.lookups[static_cast<std::size_t>(level.constant)](*number);
        goes_anywhere_ |= !number;
        if (!number || *number < 0) return;
        const std::size_t to = std::min(static_cast<std::size_t>(*number / Number::one), game_.levels.size() - 1);
        const std::optional<Value> at = call.args[1] != no_expr ? known(call.args[1]) : no_point;
        const Value marker = call.args[2] != no_expr ? known(call.args[2]).value_or(not_found) : not_found;
        if (marker != not_found && enter_at_marker(to, static_cast<GroupId>(marker))) return;
        if (!at) unsure_.insert(to);
        waiting_.push_back({.level = to,
                            .at = at && *at != no_point ? std::optional(to_point(*at)) : std::nullopt,
                            .is_by_rule = at.has_value()});
    }

    // Returns false, with a warning, if the level has no member of the group.
    bool enter_at_marker(std::size_t to, GroupId marker) {
        const Level& level = game_.package.levels[to];
        const std::vector<KindId>& kinds = game_.groups[marker];
        if (const std::optional<Vec2> at = marker_position(game_, level, marker)) {
            waiting_.push_back({.level = to, .at = at, .is_by_rule = true});
            return true;
        }
        if (!kinds.empty() && !level.generator.exists() && missing_markers_.insert({to, marker}).second) {
            problems_.push_back(
                room_warning(game_, to,
                             fmt::format(R"(a rule travels to the {} of "{}", which has none; place one there)",
                                         game_.kind(kinds.front()).name, room_name(game_, to))));
        }
        return false;
    }

    void follow_rules(const Simulation& sim) {
        const std::size_t level = sim.globals.level;
        for (const KindId kind : kinds_in(level)) {
            for (const Rule& rule : rules_.of(kind)) {
                for (const ActionCall& call : rule.statement->actions) {
                    if (call.op == ActionOp::next_level && level + 1 < reached_.size()) waiting_.push_back({level + 1});
                    if (call.op != ActionOp::travel && call.op != ActionOp::load_level) continue;
                    if (sim.all(kind).empty()) follow_action(sim, call, std::nullopt);
                    const bool needs_touch = rule.message && is_touch(*rule.message) && !game_.kind(kind).uses.moves;
                    for (const Slot slot : sim.all(kind)) {
                        if (!needs_touch || is_reached(sim, slot)) follow_action(sim, call, slot);
                    }
                }
            }
        }
    }

    void check_objectives(std::size_t level) {
        // A generated level is checked by itself, in several layouts.
        if (goes_anywhere_ || unsure_.contains(level) || game_.package.levels[level].generator.exists()) return;
        const World world(content_, {.level = static_cast<int>(level)});
        const Simulation& sim = simulation_of(world);
        const std::optional<Slot> player = first_leader(sim);
        std::vector<Slot> missed;
        sim.for_each([&](Slot slot) {
            if (player && !is_director(slot) && is_objective(game_, sim.kind_of(slot), sim.creatures.kind[*player]) &&
                !is_reached(sim, slot))
                missed.push_back(slot);
        });
        if (missed.empty()) return;
        const CollisionMap map(sim);
        const Vec2 middle = sim.centre_of(missed.front());
        problems_.push_back(room_warning(
            game_, level,
            fmt::format(
                R"(in "{}", the player cannot reach the {} on tile {}, {}{}; open a way, or if rules do, give it )"
                "assume_reachable = true",
                room_name(game_, level), sim.kind_of(missed.front()).name, map.line_at(middle.x), map.line_at(middle.y),
                missed.size() == 1 ? "" : fmt::format(", or {} more", missed.size() - 1))));
    }

    const Content& content_;
    const RuleIndex& rules_;
    bool is_quick_;
    const Game& game_ = game_of(content_);
    std::vector<std::vector<bool>> reached_{
        game_.levels.size()};  // By level and cell. A room never entered has no cells.
    std::deque<RoomEntry> waiting_;
    std::set<std::pair<std::size_t, std::size_t>> tried_;  // Each entry, as its level and cell.
    std::set<std::pair<std::size_t, Value>> arrivals_;     // The level and the point of each that has been checked.
    std::set<std::pair<std::size_t, std::size_t>> blocked_holes_;  // The rooms above and below.
    std::set<std::pair<std::size_t, GroupId>> missing_markers_;    // The level, and the group that it lacks.
    std::set<std::size_t> unsure_;  // The rooms in which a rule puts the player at a point that only play decides.
    bool goes_anywhere_ = false;    // Some rule leads to a level that only play decides.
    Problems problems_;
};

}  // namespace

bool is_entered_by_travellers(const Game& game, int level) {
    const auto leads = [&](const Placement& placement) { return game.kinds[placement.kind + 1].leads; };
    const Level& map = game.package.levels[static_cast<std::size_t>(level)];
    return game.has_rooms && level > 0 && !map.generator.exists() && std::ranges::none_of(map.placements, leads);
}

Problems check_world(const Content& content) {
    const RuleIndex rules(game_of(content));
    Problems problems;
    check_overlaps(game_of(content), problems);
    check_player_is_not_spawned_again(game_of(content), rules, problems);
    // Plain jumps reach everything in most worlds, and are far quicker to find.
    if (!WorldSearch(content, rules, true).run().empty())
        std::ranges::move(WorldSearch(content, rules, false).run(), std::back_inserter(problems));
    return problems;
}

}  // namespace bestiary::tools
