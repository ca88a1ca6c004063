#include "tools/check/level_check.h"

#include <fmt/core.h>

#include "bake/level/level_baker.h"
#include "import/level/level_formats.h"
#include "language/keys/forms.h"
#include "sim/collision/collision_map.h"

namespace bestiary::tools {
namespace {

Point tile_under(const Simulation& sim, Slot slot) {
    const CollisionMap terrain(sim);
    // In the side view a position is at the feet, which are on the border of the tile below.
    const Vec2 at = sim.creatures.position[slot] - Vec2{0, sim.game->view == View::side ? 1 : 0};
    return {terrain.line_at(at.x), std::max(terrain.line_at(at.y), 0)};
}

// A screen that leads to another level, or a last one such as the credits. One that offers `retry` tells of a loss.
bool is_end_of_level(const Game& game, ScreenId screen) {
    if (screen == game_over_screen(game)) return false;
    const RuleList rules = rules_from_screen(game, screen);
    const bool is_overlay = !game.interface.screens[screen].pauses && game.interface.screens[screen].menu.empty();
    return any_rule_does(rules, {ActionOp::next_level, ActionOp::load_level}) ||
           (!is_overlay && !any_rule_does(rules, {ActionOp::close, ActionOp::retry}));
}

LevelEnd play_until_level_ends(const LevelCheck& check, WorkBudget& budget) {
    constexpr int longest_cutscene = 300 * ticks_per_second, long_enough = 60 * ticks_per_second, moment = 3;
    Trial& trial = check.trial;
    const auto ends_level = [&](ScreenId screen) { return is_end_of_level(check.game, screen); };
    for (const OpenScreen& open : trial.sim().screens) {
        if (ends_level(open.id)) return LevelEnd::later;
    }
    ButtonMasher masher(check.game, false);
    while (trial.ticks() < longest_cutscene) {
        if (!trial.can_afford_step(budget)) return trial.ticks() < long_enough ? LevelEnd::unknown : LevelEnd::never;
        trial.dismiss_screen();
        trial.step(budget, trial.ticks() >= moment && trial.sim().screens.empty() ? masher.next() : Input{});
        if (trial.has_finished_level()) return trial.ticks() <= moment ? LevelEnd::at_once : LevelEnd::later;
        if (std::ranges::any_of(trial.opened(), ends_level)) return LevelEnd::later;
        // Credits may end in `restart`. One that comes at once is the answer to a missing player.
        if (trial.has_restarted()) return trial.ticks() > moment ? LevelEnd::later : LevelEnd::never;
    }
    return LevelEnd::never;
}

}  // namespace

std::string LevelCheck::describe(Slot slot) const {
    const Point tile = tile_under(trial.sim(), slot);
    return fmt::format("the {} on tile {}, {}", trial.sim().kind_of(slot).name, tile.x, tile.y);
}

Problem LevelCheck::problem(const std::string& message, bool is_warning, std::optional<Slot> about) const {
    const Node* map = level().definition.find("map");
    if (map == nullptr) {
        const Place& place = level().definition.place;
        return {place.file.empty() ? Place{"game.toml", 1} : Place{place.file, place.line}, message, is_warning};
    }
    if (!is_map_name(map_file_of(map->text)))
        return {{map->text, about ? tile_under(trial.sim(), *about).y + 1 : 1}, message, is_warning};
    // A baked level does not remember the lines of an editor's file, so this gives the line that names the file.
    const std::string& name = level().name.text;
    const bool needs_name = !name.empty() && map_file_of(map->text) == map->text;
    return {{map->place.file, map->place.line},
            fmt::format(R"(in "{}{}", {})", map->text, needs_name ? "#" + name : "", message),
            is_warning};
}

LevelEnd wait_for_level_end(const LevelCheck& check, WorkBudget& budget) {
    const auto may_end_level = [](const Rule& rule) {
        if (rule.does({ActionOp::next_level, ActionOp::load_level})) return true;
        return !rule.is_of_screen && !is_stock(rule.statement->source->place) &&
               rule.does({ActionOp::open, ActionOp::quit, ActionOp::restart});
    };
    if (!check.rules.any(check.kinds, may_end_level)) return LevelEnd::never;
    check.trial.rewind();
    const LevelEnd end = play_until_level_ends(check, budget);
    check.trial.rewind();
    return end;
}

}  // namespace bestiary::tools
