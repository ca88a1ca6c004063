// Computes particles from their bursts, and draws them in the 2D views.
#include "draw/particles.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"
#include "draw/canvas.h"
#include "sim/ui/screens.h"

namespace bestiary::draw {
namespace {

// Returns the particle `index` of a burst that is `seconds` old, or nothing if that particle has expired.
std::optional<Particle> particle_of(const Particles& kind, const ParticleBurst& burst, int index, float seconds) {
    std::uint32_t draws = static_cast<std::uint32_t>(index) * 8;
    const auto random = [&](Fixed low, Fixed high) {
        return Fixed::from_raw(random_between(random_bits(burst.effect, burst.seed, draws++), low.raw, high.raw));
    };
    const float life = to_float(random(0.6, 1)) * static_cast<float>(kind.life.raw) / Time::per_second;
    if (seconds >= life) return std::nullopt;

    const Angle turn = Angle::degrees(Number(random(-kind.spread / 2, kind.spread / 2)));
    const float life_used = seconds / life, start = to_float(random(0, kind.radius));
    Particle particle{
        .from = burst.at,
        .direction = unit_vector(rotated(burst.heading, turn.raw)),
        .distance = start + to_float(random(kind.speed.least, kind.speed.most)) * seconds * (1 - life_used / 2),
        .drop = (to_float(kind.gravity) * seconds / 2 - to_float(random(kind.rise.least, kind.rise.most))) * seconds,
        .is_square = kind.sprite == nullptr,
        .size = kind.size,
        .tint = kind.color,
        .layer = kind.layer,
        .blend = kind.blend,
        .glows = kind.glows};
    // Seen from the side, a burst that stayed level would be a bar. Without a `rise`, it spreads up and down as well.
    if (kind.rise.least == 0 && kind.rise.most == 0) {
        const float steepest = std::min(to_float(kind.spread) / 2, 90.0F);
        particle.elevation = to_float(random(-1, 1)) * steepest;
    }
    if (kind.fades) particle.tint = faded(kind.color, 1 - life_used * life_used);
    if (particle.is_square) return particle;

    const Rect& figure = kind.sprite->figure;
    const auto [picture, offset] = first_clip_frame(*kind.sprite, std::lround(seconds * Time::per_second)).body;
    particle.cutout = {picture, {offset.x - figure.x - figure.width / 2, offset.y - figure.y - figure.height / 2}};
    return particle;
}

}  // namespace

void each_particle(const Simulation& sim, float progress, const std::function<void(const Particle&)>& visit) {
    if (is_paused(sim)) progress = 1;
    for (const ParticleBurst& burst : sim.bursts) {
        const float seconds = (static_cast<float>(sim.globals.clock - burst.began) + progress) / ticks_per_second;
        const Particles& kind = sim.game->particles[burst.effect];
        for (int i = 0; i < kind.count; ++i) {
            if (const std::optional<Particle> particle = particle_of(kind, burst, i, seconds)) visit(*particle);
        }
    }
}

void draw_particles(const Simulation& sim, Canvas& canvas) {
    each_particle(sim, canvas.progress(), [&](const Particle& particle) {
        const Vec2 from = canvas.projection().shown(particle.from),
                   direction = canvas.projection().vector_shown(particle.direction);
        const auto whole = [](float value) { return static_cast<int>(std::lround(std::clamp(value, -1e6F, 1e6F))); };
        const Point at{whole(to_float(from.x) + to_float(direction.x) * particle.distance),
                       whole(to_float(from.y) + to_float(direction.y) * particle.distance + particle.drop)};
        Quad look{.tint = particle.tint,
                  .layer = particle.layer,
                  .depth = to_float(from.y),
                  .blend = particle.blend,
                  .glows = particle.glows};
        if (particle.is_square) {
            const int width = std::max(1, particle.size.floor());
            return canvas.fill(Rect{at.x - width / 2, at.y - width / 2, width, width}, look);
        }
        look.scale = {to_float(particle.size), to_float(particle.size)};
        look.smooth = sim.game->smooth && particle.size != 1;
        canvas.picture(particle.cutout, at, look);
    });
}

}  // namespace bestiary::draw
