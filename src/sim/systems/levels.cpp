#include "sim/systems/levels.h"

#include <algorithm>
#include <array>

#include "sim/generation/placed_rooms.h"
#include "sim/navigation/platformer/ledge_graph.h"
#include "sim/rules/messages.h"
#include "sim/rules/state_machines.h"
#include "sim/rules/writes.h"
#include "sim/systems/camera.h"
#include "sim/systems/population.h"
#include "sim/ui/screens.h"

namespace bestiary::sim {
namespace {

const Variable& variable_of(const Simulation& sim, VariableId id) {
    return sim.game->variables[static_cast<std::size_t>(id)];
}

// The game's own variables come first in WorldState::variables.
std::size_t game_block_size(const Simulation& sim) { return sim.game->kind(director_kind).initial_block.size(); }

void empty_the_level(Simulation& sim) {
    // This keeps only the first slot, which is that of the hidden creature that runs the game's rules.
    Creatures::each_column(sim.creatures, [](auto& column) { column.resize(level_slot); });
    sim.variables.resize(game_block_size(sim));
    sim.free_blocks.assign(sim.game->kinds.size(), -1);
    std::erase_if(sim.messages, [](const Message& message) { return message.to.slot != game_slot; });
    const auto clear = [](auto&... lists) { (lists.clear(), ...); };
    clear(sim.platformer_states, sim.free_slots, sim.writes, sim.queued_spawns, sim.initial_values, sim.hit_records,
          sim.noises, sim.tile_changes, sim.tile_writes, sim.bursts, sim.explored);
    sim.navigation = {};
    close_all_screens(sim);
    rebuild_kind_lists(sim);
}

// `draws` is how many random numbers the levels' rules have used. It carries over, or every retry of a level would be
// the same.
void fill_the_level(Simulation& sim, bool is_new_game, std::uint32_t draws) {
    const LevelRules& rules = sim.level_rules();
    sim.globals.clock = 0;
    forget_ledge_index(sim);
    if (rules.music) sim.globals.music = *rules.music;
    add_director(sim, rules.director);
    sim.creatures.random_draws[level_slot] = draws;
    generate_rooms(sim);
    if (is_new_game) {
        compute_game_keys(sim);
        start_creature(sim, game_slot);
    }
    sim.saved_block.assign(sim.variables.begin(),
                           sim.variables.begin() + static_cast<std::ptrdiff_t>(game_block_size(sim)));
    place_creatures(sim, std::vector<bool>(sim.level().placements.size(), true));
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

}  // namespace

void begin_game(Simulation& sim, const WorldDef& def) {
    sim.globals.seed = def.seed;
    sim.globals.level = static_cast<std::uint32_t>(def.level);
    sim.free_blocks.assign(sim.game->kinds.size(), -1);
    rebuild_kind_lists(sim);
    add_director(sim, director_kind);
    set_kept_values(sim, def.kept);
    fill_the_level(sim, true, 0);
    if (def.title && sim.game->interface.title) sim.screen_orders.push_back(*sim.game->interface.title);
}

void request_level_change(Simulation& sim, LevelChange level_change, std::int64_t level) {
    const auto last = static_cast<std::int64_t>(sim.game->levels.size()) - 1;
    sim.globals.level_change = level_change;
    sim.globals.destination = static_cast<std::uint32_t>(std::clamp<std::int64_t>(level, 0, last));
}

void go_to_next_level(Simulation& sim) {
    if (sim.globals.level + 1 < sim.game->levels.size())
        return request_level_change(sim, LevelChange::onward, sim.globals.level + 1);
    if (sim.game->interface.win) sim.enqueue<std::int32_t>(sim.screen_orders, *sim.game->interface.win);
}

void apply_level_change(Simulation& sim) {
    const LevelChange level_change = std::exchange(sim.globals.level_change, LevelChange::none);
    if (level_change == LevelChange::none) return;
    const std::uint32_t draws = sim.creatures.random_draws[level_slot];
    empty_the_level(sim);
    clear_rooms(sim, level_change == LevelChange::retry);
    sim.globals.level = std::exchange(sim.globals.destination, 0);
    if (level_change != LevelChange::onward) {
        restore_game_block(
            sim, level_change == LevelChange::retry ? sim.saved_block : sim.game->kind(director_kind).initial_block);
        sim.globals.darkness = {};
    }
    if (level_change == LevelChange::restart) {
        sim.messages.clear();
        sim.creatures.requested[game_slot] = no_state;
    }
    sim.events.push_back({.type = Event::Type::level, .value = static_cast<int>(sim.globals.level)});
    fill_the_level(sim, level_change == LevelChange::restart, draws);
}

void set_kept_values(Simulation& sim, const Kept& kept) {
    for (const VariableId id : sim.game->kept) {
        const auto found = kept.find(variable_of(sim, id).name);
        if (found == kept.end()) continue;
        const Value value = std::max(found->second.raw, -INT64_MAX);
        sim.write(game_slot, id, variable_of(sim, id).type == Type::flag ? value != 0 : value);
    }
}

Kept kept_values(const Simulation& sim) {
    Kept kept;
    for (const VariableId id : sim.game->kept) {
        const Variable& variable = variable_of(sim, id);
        kept[variable.name] =
            Number::from_raw(sim.read(game_slot, id) * (variable.type == Type::flag ? Number::one : 1));
    }
    return kept;
}

}  // namespace bestiary::sim
