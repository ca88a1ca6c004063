#include "sim/systems/levels.h"

#include <algorithm>
#include <array>

#include "sim/camera/transitions.h"
#include "sim/generation/placed_rooms.h"
#include "sim/navigation/platformer/ledge_graph.h"
#include "sim/rooms/memory.h"
#include "sim/rooms/travellers.h"
#include "sim/rules/messages.h"
#include "sim/rules/state_machines.h"
#include "sim/rules/writes.h"
#include "sim/systems/camera.h"
#include "sim/systems/population.h"
#include "sim/systems/saves.h"
#include "sim/tick.h"
#include "sim/ui/screens.h"

namespace bestiary::sim {
namespace {

const Variable& variable_of(const Simulation& sim, VariableId id) {
    return sim.game->variables[static_cast<std::size_t>(id)];
}

// The game's own variables come first in WorldState::variables.
std::size_t game_block_size(const Simulation& sim) { return sim.game->kind(director_kind).initial_block.size(); }

void empty_the_level(Simulation& sim, const std::vector<bool>& travels) {
    leave_others_behind(sim, travels);
    std::erase_if(sim.messages, [&](const Message& message) { return !sim.creatures.alive(message.to); });
    // A traveller's attack goes on, and must not hit a companion twice.
    std::erase_if(sim.hit_records, [&](const HitRecord& hit) { return !travels[hit.attacker_slot]; });
    const auto clear = [](auto&... lists) { (lists.clear(), ...); };
    clear(sim.writes, sim.queued_spawns, sim.initial_values, sim.noises, sim.tile_changes, sim.tile_writes, sim.bursts,
          sim.afterimages, sim.floating_texts, sim.explored);
    sim.navigation = {};
    close_all_screens(sim);
    rebuild_kind_lists(sim);
}

// Returns the slot of a living creature that a player controls, or that of the game if there is none.
Slot living_leader(const Simulation& sim) {
    for (const KindId kind : sim.game->leader_kinds) {
        for (const Slot slot : sim.all(kind)) {
            if (!sim.is_dead(slot)) return slot;
        }
    }
    return game_slot;
}

// Spawns the players that the first level places. A world places none in its other rooms, yet play can start in them.
void borrow_players(Simulation& sim) {
    for (const Placement& placement : sim.game->package.levels.front().placements) {
        const auto kind = static_cast<KindId>(placement.kind + 1);
        if (sim.game->kind(kind).leads) spawn_now(sim, {.at = entrance_for(sim, sim.game->kind(kind)), .kind = kind});
    }
}

// Makes the level's creatures: the travellers, those that it remembers, and the rest afresh.
void populate(Simulation& sim, LevelChange how, const std::vector<bool>& travels) {
    const std::vector<Placement>& placements = sim.level().placements;
    std::vector<bool> wanted(placements.size(), true);
    if (how == LevelChange::retry) restore_creatures(sim, sim.arrivals, wanted);
    if (how >= LevelChange::travel) land_travellers(sim, travels, how);
    sim.arrivals = stored_creatures(sim, find_travellers(sim));
    if (first_leader(sim)) {
        for (std::size_t i = 0; i < placements.size(); ++i) wanted[i] = !sim.game->kinds[placements[i].kind + 1].leads;
    }
    const StoredRoom* memory = memory_of(sim, sim.globals.level);
    const std::vector<CreatureId> restored =
        memory != nullptr ? restore_creatures(sim, *memory, wanted) : std::vector<CreatureId>();
    restore_references(sim, restored, place_creatures(sim, wanted));
    // A level with no place in the world may be meant to have no player, as a cutscene is.
    const bool needs_player = sim.level_rules().at || (sim.game->has_rooms && how == LevelChange::restart);
    if (needs_player && !first_leader(sim)) borrow_players(sim);
}

// `draws` is how many random numbers the levels' rules have used. It carries over, or every retry of a level would be
// the same. For a new game, `how` is `restart`.
void fill_the_level(Simulation& sim, LevelChange how, std::uint32_t draws, const std::vector<bool>& travels) {
    const LevelRules& rules = sim.level_rules();
    sim.globals.clock = 0;
    forget_ledge_index(sim);
    if (rules.music) sim.globals.music = *rules.music;
    add_director(sim, rules.director);
    sim.creatures.random_draws[level_slot] = draws;
    generate_rooms(sim);
    if (const StoredRoom* memory = memory_of(sim, sim.globals.level)) restore_terrain(sim, *memory);
    if (how == LevelChange::restart) {
        compute_game_keys(sim);
        start_creature(sim, game_slot);
    }
    compute_level_keys(sim);
    populate(sim, how, travels);
    sim.saved_block.assign(sim.variables.begin(),
                           sim.variables.begin() + static_cast<std::ptrdiff_t>(game_block_size(sim)));
    apply_writes(sim);
    start_creature(sim, level_slot);
    apply_writes(sim);
    deliver(sim, {.to = sim.creatures.id(game_slot), .id = MessageId::level});
    apply_spawns(sim);
    apply_writes(sim);
    snap_camera(sim);
}

// Sets the game's variables to `block`, apart from those that are stored between runs. The game stays in its state, so
// it also keeps its place in that state's steps.
void restore_game_block(Simulation& sim, const std::vector<Value>& block) {
    const Kept kept = kept_values(sim);
    constexpr std::array steps{VariableId::steps_position, VariableId::steps_wait, VariableId::steps_lasting};
    std::array<Value, steps.size()> place{};
    for (std::size_t i = 0; i < steps.size(); ++i) place[i] = sim.read(game_slot, steps[i]);
    std::copy(block.begin(), block.end(), sim.variables.begin());
    for (std::size_t i = 0; i < steps.size(); ++i) sim.write(game_slot, steps[i], place[i]);
    set_kept_values(sim, kept);
}

// Carries out the change that has been requested. `stores` says whether the level that is left remembers this visit.
void change_level(Simulation& sim, bool stores) {
    Globals& globals = sim.globals;
    const LevelChange how = std::exchange(globals.level_change, LevelChange::none);
    const std::uint32_t draws = sim.creatures.random_draws[level_slot];
    const std::vector<bool> travels =
        how >= LevelChange::travel ? find_travellers(sim) : std::vector<bool>(sim.creatures.slots());
    if (stores && !sim.level().generator.exists()) store_room(sim, travels);
    empty_the_level(sim, travels);
    clear_rooms(sim, how == LevelChange::retry);
    globals.level = std::exchange(globals.destination, 0);
    if (how == LevelChange::retry || how == LevelChange::restart) {
        restore_game_block(sim,
                           how == LevelChange::retry ? sim.saved_block : sim.game->kind(director_kind).initial_block);
        // The level may have begun during a flash, which must not show again.
        sim.write(game_slot, VariableId::flash_time, 0);
        globals.darkness = {};
        globals.transition.darkness_after = 0;
        globals.slow_motion = {};
    }
    reveal_level(sim, true);
    if (how == LevelChange::restart) {
        sim.messages.clear();
        sim.rooms.clear();
        sim.creatures.requested[game_slot] = no_state;
    }
    note_new_level(sim, how);
    sim.events.push_back({.type = Event::Type::level,
                          .name = sim.game->named(sim.level_rules().name).text,
                          .value = static_cast<int>(globals.level)});
    fill_the_level(sim, how, draws, travels);
}

}  // namespace

void begin_game(Simulation& sim, const WorldDef& def) {
    sim.globals.seed = def.seed;
    sim.globals.level = static_cast<std::uint32_t>(def.level);
    sim.free_blocks.assign(sim.game->kinds.size(), -1);
    rebuild_kind_lists(sim);
    add_director(sim, director_kind);
    set_kept_values(sim, def.kept);
    fill_the_level(sim, LevelChange::restart, 0, {});
    if (def.title && sim.game->interface.title) sim.screen_orders.push_back(*sim.game->interface.title);
}

void request_level_change(Simulation& sim, LevelChange level_change, std::int64_t level) {
    const auto last = static_cast<std::int64_t>(sim.game->levels.size()) - 1;
    sim.globals.level_change = level_change;
    sim.globals.arrival = no_point;
    sim.globals.arrival_marker = 0;
    sim.globals.crosser = living_leader(sim);
    sim.globals.destination = static_cast<std::uint32_t>(std::clamp<std::int64_t>(level, 0, last));
}

void go_to_next_level(Simulation& sim) {
    if (sim.globals.level + 1 < sim.game->levels.size())
        return request_level_change(sim, LevelChange::onward, sim.globals.level + 1);
    if (sim.game->interface.win) sim.enqueue<std::int32_t>(sim.screen_orders, *sim.game->interface.win);
}

void apply_level_change(Simulation& sim) {
    LevelChange& how = sim.globals.level_change;
    if (how == LevelChange::none) return;
    // What this tick's hits have given to a traveller, or have spawned for it, must not be lost with the level.
    if (how >= LevelChange::travel) apply_queued(sim);
    // A player who is killed on the threshold stays behind. One who arrived dead would be dead after every retry too.
    if (how >= LevelChange::travel && sim.globals.crosser != game_slot && living_leader(sim) == game_slot) {
        how = LevelChange::none;
        return reveal_level(sim, false);
    }
    change_level(sim, how != LevelChange::retry && how != LevelChange::restart);
}

void replace_level(Simulation& sim) {
    request_level_change(sim, sim.game->has_rooms ? LevelChange::travel : LevelChange::onward, sim.globals.level);
    change_level(sim, false);
}

void set_kept_values(Simulation& sim, const Kept& kept) {
    for (const VariableId id : sim.game->kept) {
        const auto found = kept.find(variable_of(sim, id).name);
        if (found != kept.end()) sim.write(game_slot, id, sim.game->from_kept(id, found->second));
    }
}

Kept kept_values(const Simulation& sim) {
    Kept kept;
    for (const VariableId id : sim.game->kept)
        kept[variable_of(sim, id).name] = sim.game->to_kept(id, sim.read(game_slot, id));
    return kept;
}

}  // namespace bestiary::sim
