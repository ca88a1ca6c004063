#include "sim/tick.h"

#include "sim/bodies/bodies.h"
#include "sim/camera/slow_motion.h"
#include "sim/camera/transitions.h"
#include "sim/collision/nearby.h"
#include "sim/generation/placed_rooms.h"
#include "sim/looks/looks.h"
#include "sim/navigation/planner.h"
#include "sim/navigation/platformer/route_planner.h"
#include "sim/rooms/edges.h"
#include "sim/rules/messages.h"
#include "sim/rules/state_machines.h"
#include "sim/rules/writes.h"
#include "sim/systems/animation.h"
#include "sim/systems/camera.h"
#include "sim/systems/clocks.h"
#include "sim/systems/combat.h"
#include "sim/systems/effects.h"
#include "sim/systems/first_person.h"
#include "sim/systems/levels.h"
#include "sim/systems/population.h"
#include "sim/systems/saves.h"
#include "sim/systems/senses.h"
#include "sim/systems/tiles.h"
#include "sim/systems/timers.h"
#include "sim/systems/walls.h"
#include "sim/ui/conversation.h"
#include "sim/ui/screens.h"

namespace bestiary::sim {
namespace {

// Stores this tick's input. A button that was released while a menu had the input is reported as released now, so that
// it does not stay held.
void take_input(Simulation& sim, Input input) {
    for (std::size_t i = 0; i < input.players.size(); ++i) {
        input.players[i].released |= sim.globals.input.players[i].held & ~input.players[i].held;
    }
    sim.globals.input = input;
    announce_input(sim);
}

// Lets the inspector's profiler time each system.
void report_system_end(const Simulation& sim, const char* system) {
    if (sim.observer != nullptr) sim.observer->system_ends(system);
}

void play(Simulation& sim, const Input& input) {
    struct System {
        void (*run)(Simulation&);
        const char* name;
    };
    // clang-format off
    static constexpr System systems[] = {
        {look_around, "senses"},
        {advance_clips, "animation"},
        {age_looks, "animation"},
        {sense, "senses"},
        {run_timers, "messages"},
        {deliver_messages, "messages"},
        {deliver_touches, "touches"},
        {run_state_machines, "brains"},
        {apply_queued, "births and deaths"},
        {wrap_clips, "animation"},
        {apply_leash, "camera"},
        {find_crossing, "bodies"},
        {note_intended_moves, "bodies"},
        {move_bodies, "bodies"},
        {announce_walls, "bodies"},
        {plan_paths, "navigation"},
        {plan_platformer_routes, "navigation"},
        {resolve_hits, "combat"},
        {remove_marked, "births and deaths"},
        {move_camera, "camera"},
    };
    // clang-format on
    advance_clocks(sim);
    take_input(sim, input);
    report_system_end(sim, "clocks and input");
    for (const System& system : systems) {
        system.run(sim);
        report_system_end(sim, system.name);
    }
}

// Plays a tick under a screen that pauses the game. The screen's rules still take effect.
void play_paused(Simulation& sim) {
    apply_queued(sim);
    sim.creatures.previous_position = sim.creatures.position;
    hold_camera(sim);
}

void play_screens_and_world(Simulation& sim, const Input& input) {
    if (is_held_by_transition(sim)) return keep_pause(sim, input);
    const Input for_creatures = run_interface(sim, input);
    if (is_paused(sim)) return play_paused(sim);
    if (const std::optional<Input> due = input_if_due(sim, for_creatures)) play(sim, *due);
}

void change_level_and_screens(Simulation& sim) {
    if (waits_for_transition(sim)) return;
    apply_level_change(sim);
    change_screens(sim);
    // One line's box closes and the next one's opens in the same tick, so the game never runs between them.
    if (run_conversation(sim) && !waits_for_transition(sim)) {
        apply_level_change(sim);
        change_screens(sim);
    }
    apply_saves(sim);
}

// Runs `work` under the limits of one tick, and raises an overload event for each limit that it reaches.
template <typename Work>
void within_limits(Simulation& sim, Work work) {
    sim.ticking = true;
    sim.effort_left = limits::effort;
    sim.limits_met = 0;
    work();
    sim.within(sim.effort_left >= 0, Limit::effort);
    sim.ticking = false;
    for (const auto& [limit, name] : {std::pair(Limit::creatures, "creatures"), std::pair(Limit::queue, "queue"),
                                      std::pair(Limit::effort, "effort")}) {
        if ((sim.limits_met >> static_cast<unsigned>(limit) & 1) == 0) continue;
        sim.events.push_back({.type = Event::Type::overload, .name = name});
    }
}

}  // namespace

void apply_queued(Simulation& sim) {
    apply_spawns(sim);
    apply_stamps(sim);
    apply_writes(sim);
    apply_tiles(sim);
}

void start_world(Simulation& sim, const WorldDef& def) {
    within_limits(sim, [&] {
        begin_saves(sim, def);
        begin_game(sim, def);
        change_screens(sim);
    });
}

void play_tick(Simulation& sim, const Input& input) {
    within_limits(sim, [&] {
        if (sim.observer != nullptr) sim.observer->tick_begins();
        // A C++ program may have moved the camera's subject between the start of the level and its first tick.
        if (sim.globals.clock == 0) snap_camera(sim);
        ++sim.globals.tick;
        renew_spatial_hashes(sim);
        age_effects(sim);
        play_screens_and_world(sim, input);
        change_level_and_screens(sim);
        report_system_end(sim, "levels and screens");
    });
    sim.last_events.swap(sim.events);
    sim.events.clear();
}

}  // namespace bestiary::sim
