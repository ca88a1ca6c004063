// Finds a player who is walled in, and pickups or exits that walls keep the player from reaching. A director is the
// invisible creature that runs the rules of game.toml or of a level.
#include <fmt/core.h>

#include "sim/bodies/platformer/params.h"
#include "tools/check/level_check.h"
#include "tools/check/walkable_area.h"

namespace bestiary::tools {
namespace {

// An enclosed area of up to this many tiles is taken to be a trap, and not a small arena, if more open tiles lie
// outside it.
constexpr int max_trap_tiles = 16;

// Which other creatures are inside and outside the area that one player can reach.
struct Occupants {
    bool has_any_inside = false;  // Something to fight, touch or talk to is inside the area, or can get there.
    bool has_enemy_outside = false;
    bool has_objective_outside = false;
};

class WallCheck {
public:
    WallCheck(const LevelCheck& check, WorkBudget& budget)
        : check_(check), sim_(check.trial.sim()), budget_(budget), players_(check.trial.first_players()) {}

    void run() {
        const auto is_held_by_walls = [&](Slot slot) {
            const Kind& kind = sim_.kind_of(slot);
            return kind.uses.walks && kind.physics.through != Through::everything && !kind.physics.assumed_reachable;
        };
        if (!std::ranges::all_of(players_, is_held_by_walls)) return;
        for (const Slot slot : players_) {
            WalkableArea& area = areas_.emplace_back(sim_, check_.rules, slot);
            if (const std::optional<std::vector<bool>> pit = pit_around(slot)) area.limit_to(*pit);
        }
        const auto is_whole_level = [](const WalkableArea& area) {
            return area.has_start() && area.tiles_outside() == 0 && !area.is_one_spot();
        };
        if (std::ranges::all_of(areas_, is_whole_level) || can_rules_free_player()) return;
        Problems found;
        for (std::size_t i = 0; i < players_.size(); ++i) check_player(players_[i], areas_[i], found);
        if (found.empty()) return check_objectives();
        // A cutscene may show the hero in a cell.
        const LevelEnd end = wait_for_level_end(check_, budget_);
        if (end == LevelEnd::later) return;
        for (Problem& problem : found) {
            problem.warning = problem.warning || end == LevelEnd::unknown;
            check_.problems.push_back(std::move(problem));
        }
    }

private:
    // If a platformer starts in a narrow pit, this returns the cells that it can jump to. A flood fill would escape
    // from the top, though the walls may be too high. Searching jumps is slow, so for other starts it returns nothing.
    std::optional<std::vector<bool>> pit_around(Slot player) const {
        constexpr int max_pit_width = 8;  // In tiles.
        if (!sim_.kind_of(player).is_platformer() || sim_.platformer_states[player].motion.footing != Footing::ground)
            return std::nullopt;
        const CollisionMap ground(sim_);
        const Box body = sim_.body_of(player);
        const Fixed far = ground.tile_size() * max_pit_width;
        if (ground.sweep_along_floor(body, far).x - ground.sweep_along_floor(body, -far).x >= far) return std::nullopt;
        // The search knows only the plainest rules for springs, and takes every hazard for deadly.
        const bool has_spring = check_.rules.any({sim_.creatures.kind[player]}, [](const Rule& rule) {
            return rule.does({ActionOp::bounce, ActionOp::push});
        });
        if (has_spring || ground.touches_hazard({body.x - far, body.y, body.width + far * 2, body.height}))
            return std::nullopt;
        return cells_within_jumps(check_.trial.copy_world(), player);
    }

    bool is_within_reach(Slot slot) const {
        return std::ranges::any_of(areas_, [&](const WalkableArea& area) { return area.is_near(sim_.body_of(slot)); });
    }

    // Whether a rule of this kind can dig or teleport. Sending a player back to `home` leads nowhere new, but changing
    // `home` may. Rules for a hazard or for a fall out of the level do not count.
    bool digs_or_teleports(KindId kind, const Rule& rule) const {
        if (rule.message == MessageId::hazard || rule.message == MessageId::fall_out) return false;
        return rule.any_action([&](const ActionCall& call) {
            if (call.op != ActionOp::assign) return call.op == ActionOp::set_tile || call.op == ActionOp::stamp;
            const bool may_be_of_player = call.args[1] != no_expr || check_.rules.is_player(kind);
            if (call.variable == VariableId::home) return may_be_of_player;
            const Expr& value = check_.game.expressions[call.args[0]];
            const bool is_home = value.op == ExprOp::variable && value.constant == static_cast<Value>(VariableId::home);
            return call.variable == VariableId::position && may_be_of_player && !is_home;
        });
    }

    // Whether any rule can dig or teleport. The touch handler of a creature that stays still where the player cannot
    // reach it does not count.
    bool can_rules_free_player() const {
        return std::ranges::any_of(check_.kinds, [&](KindId kind) {
            const std::vector<Slot>& present = sim_.all(kind);
            const bool is_out_of_reach =
                check_.game.is_creature(kind) && !present.empty() && !check_.rules.is_player(kind) &&
                !check_.game.kind(kind).uses.moves &&
                std::ranges::none_of(present, [&](Slot slot) { return is_within_reach(slot); });
            return std::ranges::any_of(check_.rules.of(kind), [&](const Rule& rule) {
                return digs_or_teleports(kind, rule) && !(is_out_of_reach && rule.message && is_touch(*rule.message));
            });
        });
    }

    bool is_enemy(const Kind& kind) const { return kind.team != no_team && kind.team != check_.game.players_team; }

    Occupants occupants_of(Slot player, const WalkableArea& area) const {
        const Game& game = check_.game;
        const KindId own = sim_.creatures.kind[player];
        // The action `damage` passes through walls, unless its victim is the creature itself or one that it has met.
        const auto damages_from_afar = [&](const Rule& rule) {
            return rule.any_action([&](const ActionCall& call) {
                const ExprOp victim = game.expressions[call.args[0]].op;
                return call.op == ActionOp::damage && victim != ExprOp::self && victim != ExprOp::other;
            });
        };
        const bool shoots_through_walls =
            std::ranges::any_of(check_.rules.with_spawned({own}, check_.index), [&](KindId id) {
                return (game.kind(id).combat.strikes && game.kind(id).physics.through == Through::everything) ||
                       std::ranges::any_of(check_.rules.of(id), damages_from_afar);
            });
        Occupants occupants;
        for (const KindId id : check_.kinds) {
            const Kind& kind = game.kind(id);
            const bool is_decoration = !is_enemy(kind) && check_.rules.of(id).empty() && transitions_of(kind).empty();
            if (!game.is_creature(id) || check_.rules.is_player(id) || kind.physics.rides || is_decoration) continue;
            const bool passes_walls = kind.physics.assumed_reachable ||
                                      (kind.uses.moves && kind.physics.through == Through::everything) ||
                                      (is_enemy(kind) && shoots_through_walls);
            for (const Slot slot : sim_.all(id)) {
                if (passes_walls || area.is_near(sim_.body_of(slot))) {
                    occupants.has_any_inside = true;
                } else {
                    occupants.has_enemy_outside = occupants.has_enemy_outside || is_enemy(kind);
                    occupants.has_objective_outside = occupants.has_objective_outside || is_objective(game, kind, own);
                }
            }
        }
        return occupants;
    }

    // Waves of enemies may be spawned into an arena that starts empty.
    bool do_directors_spawn_enemies() const {
        return std::ranges::any_of(check_.rules.with_spawned({director_kind, check_.director()}, check_.index),
                                   [&](KindId id) { return is_enemy(check_.game.kind(id)); });
    }

    // Whether a rule ends the level according to a position or a tile. Such an exit is not a creature, so it may be
    // inside the area.
    bool does_position_end_level() const {
        return check_.rules.any(check_.kinds, [&](const Rule& rule) {
            using enum ExprOp;
            return rule.does({ActionOp::next_level, ActionOp::load_level, ActionOp::travel}) &&
                   rule_uses(check_.game, rule, {tile_at, position, x, y, point_x, point_y});
        });
    }

    // A wall that a body already overlaps does not stop it, so it may be able to walk out.
    bool is_stuck_in_wall(Slot player) const {
        const CollisionMap map(sim_, Through::solids);
        const Box body = sim_.body_of(player);
        const Fixed tile = check_.game.tile_size;
        const auto leads_out = [&](Fixed move) {
            return map.sweep_x(body, move) == move || map.sweep_y(body, move) == move;
        };
        return !map.is_clear_of_walls(body) && !leads_out(tile) && !leads_out(-tile);
    }

    void check_player(Slot player, const WalkableArea& area, Problems& found) const {
        const auto add = [&](const char* what, bool is_warning) {
            found.push_back(check_.problem(check_.describe(player) + what, is_warning, player));
        };
        if (!area.has_start()) {
            if (is_stuck_in_wall(player)) add(" is stuck in a wall; move it, or give it a smaller body.size", false);
            return;
        }
        const Occupants occupants = occupants_of(player, area);
        const bool is_lesser_part = area.tiles_inside() < area.tiles_outside();
        const bool is_trap = area.is_one_spot() || (is_lesser_part && area.tiles_inside() <= max_trap_tiles);
        const bool is_cut_off = occupants.has_objective_outside || (occupants.has_enemy_outside && is_lesser_part);
        if (occupants.has_any_inside || (!is_trap && (!is_cut_off || do_directors_spawn_enemies()))) return;
        add(sim_.kind_of(player).physics.span == Size{1, 1}
                ? " is walled in; move it or open a way, or if rules let it out, give it assume_reachable = true"
                : " is walled in, or too big for the way out; move it, open a way, or give it a smaller body.size",
            !area.is_one_spot() && (!is_cut_off || does_position_end_level()));
    }

    // Reports the pickups and exits that are out of reach. For a platformer, `check_reachable` does this instead,
    // because it knows how far the player can jump.
    void check_objectives() const {
        if (sim_.kind_of(players_.front()).is_platformer() || !std::ranges::all_of(areas_, &WalkableArea::has_start))
            return;
        for (const KindId id : check_.kinds) {
            const auto is_for = [&](Slot player) {
                return is_objective(check_.game, check_.game.kind(id), sim_.creatures.kind[player]);
            };
            if (!check_.game.is_creature(id) || std::ranges::none_of(players_, is_for)) continue;
            std::vector<Slot> missed = sim_.all(id);
            std::erase_if(missed, [&](Slot slot) { return is_within_reach(slot); });
            if (missed.empty()) continue;
            check_.problems.push_back(check_.problem(
                fmt::format(
                    "walls keep the player from {}{}; open a way, or if rules do, give it assume_reachable = true",
                    check_.describe(missed.front()),
                    missed.size() == 1 ? "" : fmt::format(", and from {} more", missed.size() - 1)),
                true, missed.front()));
        }
    }

    const LevelCheck& check_;
    const Simulation& sim_;
    WorkBudget& budget_;
    std::vector<Slot> players_;
    std::vector<WalkableArea> areas_;  // The area that each of `players_` can reach.
};

}  // namespace

void check_player_can_get_out(const LevelCheck& check, WorkBudget& budget) {
    if (!check.level_rules().has_walls && check.game.solid_kinds.empty()) return;
    check.trial.rewind();
    WallCheck(check, budget).run();
}

}  // namespace bestiary::tools
