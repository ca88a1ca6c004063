#include "tools/inspector/quick_save.h"

#include <algorithm>

#include <bestiary/save.h>

#include "core/files.h"
#include "sim/state/simulation.h"

namespace bestiary::tools {
namespace {

// A screen also counts as open if it is under another screen, or is due to open in the next tick.
bool is_screen_open(const Simulation& sim, std::string_view name) {
    const std::vector<Screen>& screens = sim.game->interface.screens;
    const auto screen = std::ranges::find(screens, name, &Screen::name);
    if (screen == screens.end() || !screen->exists) return false;
    const auto id = static_cast<ScreenId>(screen - screens.begin());
    return std::ranges::count(sim.screens, id, &OpenScreen::id) > 0 || std::ranges::count(sim.screen_orders, id) > 0;
}

// A level that never had a player, such as a puzzle played with the mouse, has lost none.
bool has_lost_every_player(const Simulation& sim) {
    const std::vector<KindId>& kinds = sim.game->groups[players_group];
    bool had_player = false;
    for (const KindId kind : kinds) {
        for (const Slot slot : sim.all(kind)) {
            if (!sim.is_dead(slot)) return false;
            had_player = true;
        }
    }
    return had_player || std::ranges::any_of(sim.level().placements, [&](const Placement& placement) {
               return std::ranges::binary_search(kinds, static_cast<KindId>(placement.kind + 1));
           });
}

}  // namespace

Result<std::filesystem::path> quick_save_path(const Content& content, QuickSlot slot) {
    return save_path(content, slot == QuickSlot::latest ? "quick" : "quick-previous");
}

std::optional<std::string_view> reason_not_to_save(const World& world) {
    const Simulation& sim = simulation_of(world);
    if (is_screen_open(sim, "title")) return "the game has not begun";
    if (is_screen_open(sim, "game_over")) return "the game is over";
    if (is_screen_open(sim, "win")) return "the game is won";
    if (has_lost_every_player(sim)) return "no player is alive";
    return std::nullopt;
}

Result<Done> write_quick_save(const World& world) {
    const Result<std::filesystem::path> latest = quick_save_path(world.content(), QuickSlot::latest);
    if (!latest) return latest.problems();
    const std::string bytes = make_save(world);
    if (std::error_code ignored; std::filesystem::exists(*latest, ignored)) {
        const Result<std::string> replaced = read_file(*latest);
        if (!replaced) return replaced.problems();
        // Saving the same moment twice must not push the earlier save out of the backup.
        if (*replaced == bytes) return Done{};
        const Result<std::filesystem::path> previous = quick_save_path(world.content(), QuickSlot::previous);
        if (!previous) return previous.problems();
        if (Result<Done> copied = write_file(*previous, *replaced); !copied) return copied;
    }
    return write_file(*latest, bytes);
}

}  // namespace bestiary::tools
