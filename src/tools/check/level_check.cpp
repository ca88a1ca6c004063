#include "tools/check/level_check.h"

#include <fmt/core.h>

#include "bake/game_files.h"
#include "import/level/level_formats.h"
#include "language/keys/forms.h"
#include "sim/systems/tiles.h"
#include "tools/check/generated_levels.h"

namespace bestiary::tools {
namespace {

Point tile_under(const Simulation& sim, Slot slot) {
    return cell_of_position(sim.creatures.position[slot], sim.level().size_in_tiles, *sim.game);
}

// Whether a screen leads to another level, or is a final one such as the credits. The game over screen never counts.
// One that offers `close` or `retry` is not final.
bool is_end_of_level(const Game& game, ScreenId screen) {
    if (screen == game_over_screen(game)) return false;
    const RuleList rules = rules_from_screen(game, screen);
    const bool is_overlay = !game.interface.screens[screen].pauses && game.interface.screens[screen].menu.empty();
    return any_rule_does(rules, {ActionOp::next_level, ActionOp::load_level, ActionOp::travel}) ||
           (!is_overlay && !any_rule_does(rules, {ActionOp::close, ActionOp::retry}));
}

LevelEnd play_until_level_ends(const LevelCheck& check, WorkBudget& budget) {
    constexpr int max_cutscene_ticks = 300 * ticks_per_second, ticks_to_be_sure = 60 * ticks_per_second,
                  opening_ticks = 3;
    Trial& trial = check.trial;
    const auto ends_level = [&](ScreenId screen) { return is_end_of_level(check.game, screen); };
    for (const OpenScreen& open : trial.sim().screens) {
        if (ends_level(open.id)) return LevelEnd::later;
    }
    ButtonMasher masher(check.game, /*presses_pause=*/false);
    while (trial.log().ticks < max_cutscene_ticks) {
        if (!trial.can_afford_step(budget))
            return trial.log().ticks < ticks_to_be_sure ? LevelEnd::unknown : LevelEnd::never;
        trial.dismiss_screen();
        trial.step(budget, trial.log().ticks >= opening_ticks && trial.sim().screens.empty() ? masher.next() : Input{});
        if (trial.log().has_finished_level())
            return trial.log().ticks <= opening_ticks ? LevelEnd::at_once : LevelEnd::later;
        if (std::ranges::any_of(trial.log().opened, ends_level)) return LevelEnd::later;
        // Credits may end in `restart`. But a restart at the very start is just how the game reacts to having no
        // player.
        if (trial.log().has_restarted) return trial.log().ticks > opening_ticks ? LevelEnd::later : LevelEnd::never;
    }
    return LevelEnd::never;
}

}  // namespace

std::string LevelCheck::describe(Slot slot) const {
    Point tile = tile_under(trial.sim(), slot);
    if (const std::optional<RoomTile> in_room = room_tile_at(trial.sim(), tile)) tile = in_room->tile;
    return fmt::format("the {} on tile {}, {}", trial.sim().kind_of(slot).name, tile.x, tile.y);
}

Problem LevelCheck::problem(const std::string& message, bool is_warning, std::optional<Slot> about) const {
    if (generated) {
        const PlacedRoom start = generated->rooms.front();
        if (const auto in_room = room_tile_at(trial.sim(), about ? tile_under(trial.sim(), *about) : start.at))
            return in_room->problem(message, is_warning);
    }
    return problem_in_map(level(), about ? tile_under(trial.sim(), *about).y : 0, message, is_warning);
}

Problem problem_in_map(const Level& level, int row, const std::string& message, bool is_warning) {
    const Node* map = level.definition.find("map");
    if (map == nullptr) {
        const Place& place = level.definition.place;
        return {place.file.empty() ? Place{"game.toml", 1} : Place{place.file, place.line}, message, is_warning};
    }
    if (!is_map_name(map_file_of(map->text))) return {{map->text, row + 1}, message, is_warning};
    // A baked level does not remember the lines of an editor's file, so this gives the line that names the file.
    const std::string& name = level.name.text;
    const bool needs_name = !name.empty() && map_file_of(map->text) == map->text;
    return {{map->place.file, map->place.line},
            fmt::format(R"(in "{}{}", {})", map->text, needs_name ? "#" + name : "", message),
            is_warning};
}

LevelEnd wait_for_level_end(const LevelCheck& check, WorkBudget& budget) {
    const auto may_end_level = [](const Rule& rule) {
        if (rule.does({ActionOp::next_level, ActionOp::load_level, ActionOp::travel})) return true;
        return !rule.belongs_to_screen && !is_stock(rule.statement->source->place) &&
               rule.does({ActionOp::open, ActionOp::quit, ActionOp::restart});
    };
    if (!check.rules.any(check.kinds, may_end_level)) return LevelEnd::never;
    check.trial.rewind();
    const LevelEnd end = play_until_level_ends(check, budget);
    check.trial.rewind();
    return end;
}

}  // namespace bestiary::tools
