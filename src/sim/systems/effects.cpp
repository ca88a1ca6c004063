#include "sim/systems/effects.h"

#include <algorithm>

namespace bestiary::sim {

void play_sound(Simulation& sim, Slot by, SoundId sound, Number volume, Number pitch) {
    if (sound == no_sound) return;
    const SoundSettings& settings = sim.game->sound_settings[sound - 1];
    const CreatureId creature = is_director(by) ? CreatureId{} : sim.creatures.id(by);
    // The random pitch advances no counter, so that giving a sound a range changes none of the game's random numbers.
    const std::uint64_t bits = random_bits(scramble(sim.globals.seed) + sim.globals.tick, creature.serial, sound);
    pitch = pitch * Number::from_raw(random_between(bits, settings.pitch.least.raw, settings.pitch.most.raw));
    sim.enqueue(sim.events, {.type = Event::Type::sound,
                             .creature = creature,
                             .name = sim.game->package.sounds[sound - 1].name,
                             .value = std::clamp<Number>(volume * Number(settings.volume), 0, 1),
                             .at = sim.creatures.position[by],
                             .pitch = std::clamp(pitch, min_pitch, max_pitch)});
}

// A counter of its own seeds each burst, so that adding an effect to a game changes none of the game's random numbers.
void emit_particles(Simulation& sim, std::uint32_t effect, Vec2 at, Angle heading) {
    constexpr std::size_t max_bursts = 1024;
    if (sim.bursts.size() == max_bursts) return;
    sim.bursts.push_back(
        {sim.globals.clock, at, effect, static_cast<std::uint16_t>(sim.globals.bursts_made++), heading});
}

void shake(Simulation& sim, Fixed pixels, Time length) {
    if (pixels >= sim.globals.shake.now())
        sim.globals.shake = {.from = std::min<Fixed>(pixels, 1024), .length = length};
}

void fade(Simulation& sim, Fixed darkness, Time length, TransitionStyle style) {
    Tween& tween = sim.globals.darkness;
    darkness = std::clamp<Fixed>(darkness, 0, 1);
    ScreenTransition& transition = sim.globals.transition;
    // A slide keeps its style and direction to its end, so a fade that starts meanwhile is a plain one.
    const bool is_clear = tween.now() == 0 && tween.to == 0;
    if (transition.stage == ScreenTransition::Stage::none && (style != TransitionStyle::none || is_clear))
        transition = {.style = style};
    // A rule may ask for the same fade in every tick, which must not restart it.
    if (darkness != tween.to || length == Time{}) tween = {.from = tween.now(), .to = darkness, .length = length};
}

void age_effects(Simulation& sim) {
    for (Tween* tween : {&sim.globals.shake, &sim.globals.darkness})
        tween->age = std::min(tween->age + one_tick, tween->length);
    ScreenTransition& transition = sim.globals.transition;
    if (transition.stage != ScreenTransition::Stage::none) transition.age = transition.age + one_tick;
    std::erase_if(sim.bursts, [&](const ParticleBurst& burst) {
        return (sim.globals.clock - burst.began - 1) * one_tick.raw >= sim.game->particles[burst.effect].life.raw;
    });
}

}  // namespace bestiary::sim
