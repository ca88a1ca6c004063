// Reports a level that has no player character, unless the level is a cutscene or is played in another way, such as by
// tapping. The report is an error if the mistake is certain, and otherwise a warning. A director is the invisible
// creature that runs the rules of game.toml or of a level.
#include <fmt/core.h>

#include "tools/check/level_check.h"

namespace bestiary::tools {
namespace {

// Whether this kind hunts the players or reacts to their touch, which suggests that its level should have one.
bool waits_for_player(const Game& game, const Kind& kind) {
    const Expr &target = game.expressions[kind.target], &group = game.expressions[target.args[0]];
    const bool hunts = kind.uses.targets && kind.team != game.players_team && target.op == ExprOp::nearest &&
                       group.op == ExprOp::constant && group.constant == prey_group;
    return hunts || kind.listens(MessageId::first_touch + players_group) ||
           std::ranges::any_of(game.groups[players_group],
                               [&](KindId player) { return reacts_to_touch_of(game, kind, player); });
}

// Whether a kind makes a level playable with no player character. A shopkeeper who reacts to a button when the hero is
// near does not make a level playable without the hero.
bool is_played_without_character(const LevelCheck& check, KindId id) {
    const Kind& kind = check.game.kind(id);
    return check.rules.takes_input(id) && !kind.physics.rides &&
           (kind.listens(MessageId::tap) || !waits_for_player(check.game, kind));
}

std::string how_to_add_player(const LevelCheck& check) {
    if (check.rules.players().empty()) return R"(give a creature like = "player", and put it in the map)";
    const KindId player = check.rules.players().front();
    const std::string& name = check.game.kind(player).name;
    if (check.rules.with_spawned({director_kind}, 0).contains(player))
        return fmt::format(R"(the game's "enter" runs only in the first level, so move spawn({}) to "on.level")", name);
    if (!check.has_map())
        return fmt::format(R"x(list a map with the {0} in "levels", or add on.level = ["spawn({0})"])x", name);
    return fmt::format("put the {} in its map", name);
}

}  // namespace

void check_level_without_player(const LevelCheck& check, WorkBudget& budget) {
    const auto is_played = [&](KindId id) { return id != director_kind && is_played_without_character(check, id); };
    if (std::ranges::any_of(check.kinds, is_played)) return;
    const bool is_awaited =
        std::ranges::any_of(check.kinds, [&](KindId id) { return waits_for_player(check.game, check.game.kind(id)); });
    const bool game_has_player = !check.rules.players().empty(),
               game_takes_input = check.rules.takes_input(director_kind);
    const bool has_map = check.has_map();
    // It may be a game of taps or of screens, or a scene that is only watched.
    if (!game_has_player && (game_takes_input || !is_awaited || !has_map)) return;
    const bool game_takes_taps = game_takes_input && check.game.kind(director_kind).listens(MessageId::tap);
    if (game_takes_taps && !is_awaited) return;
    const LevelEnd end = wait_for_level_end(check, budget);
    // A level's own rules may send the player straight on to another.
    if (end == LevelEnd::later ||
        (end == LevelEnd::at_once && !is_awaited && !check.rules.of(check.director()).empty()))
        return;
    const bool may_be_played = game_takes_taps || (game_takes_input && !is_awaited);
    // A game with no map, or with no player anywhere, may exist only for scenarios, or be filled in by C++.
    const bool is_certain = end == LevelEnd::never && has_map && game_has_player && !may_be_played;
    check.problems.push_back(check.problem("this level has no player; " + how_to_add_player(check), !is_certain));
}

}  // namespace bestiary::tools
