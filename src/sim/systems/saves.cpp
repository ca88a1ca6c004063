#include "sim/systems/saves.h"

#include <algorithm>

#include "core/require.h"
#include "sim/systems/levels.h"
#include "sim/systems/population.h"
#include "sim/systems/tiles.h"
#include "sim/ui/screens.h"

namespace bestiary::sim {
namespace {

constexpr SlotMask autosave_bit = SlotMask{1} << autosave_slot;

// Returns the slot that a rule's number names, or -1.
int save_slot_of(Value number) {
    return number >= 0 && number < save_slot_count * Number::one ? static_cast<int>(number / Number::one) : -1;
}

// Counts the open screens from the one of this name up to the topmost. It is 0 if that screen is not open.
std::size_t screens_from(const Simulation& sim, std::string_view name) {
    const auto is_it = [&](const OpenScreen& open) { return sim.game->interface.screens[open.id].name == name; };
    return static_cast<std::size_t>(sim.screens.end() - std::find_if(sim.screens.begin(), sim.screens.end(), is_it));
}

bool is_open_or_opening(const Simulation& sim, std::string_view name) {
    const auto opens_it = [&](std::int32_t order) {
        if (order == close_screen) return false;
        const Screen& screen = sim.game->interface.screens[static_cast<std::size_t>(order)];
        return screen.exists && screen.name == name;
    };
    return screens_from(sim, name) > 0 || std::any_of(sim.screen_orders.begin(), sim.screen_orders.end(), opens_it);
}

// A level that never had a player, such as a puzzle played with the mouse, has lost none.
bool has_lost_every_player(const Simulation& sim) {
    const std::vector<KindId>& kinds = sim.game->groups[players_group];
    bool had_player = !sim.arrivals.creatures.empty();
    for (const KindId kind : kinds) {
        for (const Slot slot : sim.all(kind)) {
            if (!sim.is_dead(slot)) return false;
            had_player = true;
        }
    }
    const std::vector<Placement>& placements = sim.level().placements;
    return had_player || std::any_of(placements.begin(), placements.end(), [&](const Placement& placement) {
               return std::binary_search(kinds.begin(), kinds.end(), static_cast<KindId>(placement.kind + 1));
           });
}

bool can_autosave(const Simulation& sim) {
    return sim.game->autosaves && sim.saves.may_autosave && !reason_not_to_save(sim);
}

// The tick number is kept, so that a recording or a timeline can contain a load. The pointer and the stick are kept
// too, or a menu would mistake their change for the player's input.
void load_state(Simulation& sim, const WorldState& saved) {
    const Kept kept = kept_values(sim);
    const Globals before = sim.globals;
    replace_state(sim, saved);
    sim.globals.tick = sim.saves.last_load = before.tick;
    sim.globals.menu_pointer = before.menu_pointer;
    sim.globals.menu_stick = before.menu_stick;
    // A game is often saved from its pause menu, which must not reappear with Quit or Save still selected.
    if (const std::size_t menus = screens_from(sim, "pause"); menus > 0) {
        sim.screen_orders.assign(menus, close_screen);
        change_screens(sim);
    }
    set_kept_values(sim, kept);
}

}  // namespace

void begin_saves(Simulation& sim, const WorldDef& def) {
    SaveSlots& saves = sim.saves;
    if (def.saves) {
        require(def.saves->game == sim.game, "WorldDef::saves were read for other content");
        saves.stored = def.saves;
        saves.states = def.saves->states;
    }
    const Interface& interface = sim.game->interface;
    const bool has_title = def.title && interface.title && interface.screens[*interface.title].exists;
    const bool is_empty = saves.states[autosave_slot] == nullptr;
    saves.may_autosave = has_title || is_empty;
    // The very start of a game is not worth replacing a save with.
    saves.is_autosave_due = has_title && is_empty;
}

void request_save_action(Simulation& sim, ActionOp action, Value slot) {
    SaveSlots& saves = sim.saves;
    const int index = save_slot_of(slot);
    if (index < 0) return sim.enqueue(sim.events, {.type = Event::Type::overload, .name = "save slots"});
    if (action == ActionOp::load) {
        saves.to_load = index;
    } else if (action == ActionOp::save) {
        saves.to_save |= SlotMask{1} << index;
    } else {
        saves.to_delete |= SlotMask{1} << index;
        saves.to_save &= ~(SlotMask{1} << index);
    }
}

const WorldState* saved_state(const Simulation& sim, Value slot) {
    const int index = save_slot_of(slot);
    return index < 0 ? nullptr : sim.saves.states[static_cast<std::size_t>(index)].get();
}

void note_new_level(Simulation& sim, LevelChange change) {
    // A retry makes no progress, and slot 0 may hold a save point that is further into the level.
    if (change != LevelChange::retry) sim.saves.is_autosave_due = true;
    if (change != LevelChange::restart) return;
    sim.globals.played = 0;
    sim.saves.may_autosave = true;
}

void apply_saves(Simulation& sim) {
    SaveSlots& saves = sim.saves;
    const int to_load = std::exchange(saves.to_load, -1);
    const SlotMask to_delete = std::exchange(saves.to_delete, 0);
    SlotMask to_save = std::exchange(saves.to_save, 0);
    // The first level begins behind the title screen. A rule that saves as a level begins must not replace the save
    // that the player is about to continue from.
    if (to_save != 0 && is_open_or_opening(sim, "title")) to_save = 0;

    const bool is_slot_taken = ((to_save | to_delete) & autosave_bit) != 0;
    const bool loads = to_load >= 0 && saves.states[static_cast<std::size_t>(to_load)] != nullptr;
    saves.has_autosaved = saves.is_autosave_due && !is_slot_taken && !loads && can_autosave(sim);
    if (is_slot_taken || loads || saves.has_autosaved) {
        saves.may_autosave = true;
        saves.is_autosave_due = false;
    }
    const SlotMask written = to_save | (saves.has_autosaved ? autosave_bit : 0);
    saves.changed = written | to_delete;
    const std::shared_ptr<const WorldState> state = written != 0 ? std::make_shared<WorldState>(sim) : nullptr;
    for (int slot = 0; saves.changed >> slot != 0; ++slot) {
        if ((saves.changed >> slot & 1) == 0) continue;
        saves.states[static_cast<std::size_t>(slot)] = (written >> slot & 1) != 0 ? state : nullptr;
        if ((to_save >> slot & 1) != 0) sim.events.push_back({.type = Event::Type::save, .value = slot});
    }
    if (const WorldState* saved = saved_state(sim, to_load * Number::one)) {
        sim.events.push_back({.type = Event::Type::load, .value = to_load});
        load_state(sim, *saved);
    }
}

std::optional<std::string_view> reason_not_to_save(const Simulation& sim) {
    if (is_open_or_opening(sim, "title")) return "the game has not begun";
    if (is_open_or_opening(sim, "game_over")) return "the game is over";
    if (is_open_or_opening(sim, "win")) return "the game is won";
    if (has_lost_every_player(sim)) return "no player is alive";
    return std::nullopt;
}

bool saves_on_closing(const Simulation& sim) { return sim.saves.stored != nullptr && can_autosave(sim); }

void replace_state(Simulation& sim, const WorldState& state) {
    static_cast<WorldState&>(sim) = state;
    rebuild_kind_lists(sim);
    rebuild_cells(sim);
}

}  // namespace bestiary::sim
