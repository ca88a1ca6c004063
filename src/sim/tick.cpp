#include "sim/tick.h"

#include "sim/animation.h"
#include "sim/bodies.h"
#include "sim/brains.h"
#include "sim/camera.h"
#include "sim/combat.h"
#include "sim/messages.h"
#include "sim/population.h"
#include "sim/rules.h"
#include "sim/senses.h"

namespace bestiary {
namespace {

void advance_clocks(Simulation& sim) {
    Creatures& c = sim.creatures;
    ++sim.globals.tick;
    sim.for_each([&](Slot slot) {
        const bool frozen = c.stop[slot] > Time{};
        c.set(slot, Flag::frozen, frozen);
        c.stop[slot] = {std::max(c.stop[slot].raw - one_tick.raw, 0)};
        c.since_hit[slot] = c.since_hit[slot] + one_tick;
        if (!frozen) c.time[slot] = c.time[slot] + one_tick;
    });
}

}  // namespace

void begin_level(Simulation& sim) {
    sim.free_blocks.assign(sim.game->kinds.size(), -1);
    rebuild_roster(sim);
    give_birth(sim, {.kind = director_kind});
    for (const Placement& placement : sim.level().placements) {
        give_birth(sim, {.at = placement.at, .kind = static_cast<KindId>(placement.kind + 1)});
    }
    deliver_births(sim);
    apply_writes(sim);
    snap_camera(sim);
}

void play_tick(Simulation& sim, const Input& input) {
    // A program may have placed whom the camera follows since the level began.
    if (sim.globals.tick == 0) snap_camera(sim);
    sim.globals.input = input;
    advance_clocks(sim);
    announce_input(sim);
    advance_clips(sim);
    sense(sim);
    deliver_messages(sim);
    think(sim);
    deliver_births(sim);
    apply_writes(sim);
    wrap_clips(sim);
    move_bodies(sim);
    resolve_hits(sim);
    remove_leavers(sim);
    move_camera(sim);
    sim.last_events.swap(sim.events);
    sim.events.clear();
}

}  // namespace bestiary
