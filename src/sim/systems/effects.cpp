#include "sim/systems/effects.h"

#include <algorithm>

namespace bestiary::sim {
namespace {

constexpr std::size_t most_bursts = 1024;

}  // namespace

void play_sound(Simulation& sim, Slot by, SoundId sound, Number volume) {
    if (sound == no_sound) return;
    sim.enqueue(sim.events, {.type = Event::Type::sound,
                             .creature = is_director(by) ? CreatureId{} : sim.creatures.id(by),
                             .name = sim.game->package.sounds[sound - 1].name,
                             .value = std::clamp<Number>(volume * Number(sim.game->sound_volumes[sound - 1]), 0, 1),
                             .at = sim.creatures.position[by]});
}

// Its own counter seeds it, so that adding an effect to a game changes none of the game's random numbers.
void throw_particles(Simulation& sim, std::uint32_t effect, Vec2 at, Angle heading) {
    if (sim.bursts.size() == most_bursts) return;
    sim.bursts.push_back(
        {sim.globals.clock, at, effect, static_cast<std::uint16_t>(sim.globals.bursts_made++), heading});
}

void shake(Simulation& sim, Fixed pixels, Time length) {
    if (pixels >= sim.globals.shake.now())
        sim.globals.shake = {.from = std::min<Fixed>(pixels, 1024), .length = length};
}

void fade(Simulation& sim, Fixed darkness, Time length) {
    Tween& ramp = sim.globals.darkness;
    darkness = std::clamp<Fixed>(darkness, 0, 1);
    // Asked for in every tick, it must still arrive.
    if (darkness != ramp.to || length == Time{}) ramp = {.from = ramp.now(), .to = darkness, .length = length};
}

void age_effects(Simulation& sim) {
    for (Tween* ramp : {&sim.globals.shake, &sim.globals.darkness})
        ramp->age = std::min(ramp->age + one_tick, ramp->length);
    std::erase_if(sim.bursts, [&](const ParticleBurst& burst) {
        return (sim.globals.clock - burst.born - 1) * one_tick.raw >= sim.game->particles[burst.effect].life.raw;
    });
}

}  // namespace bestiary::sim
