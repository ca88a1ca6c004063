// A particle's place and look are worked out from its burst's age, so rewinding and pausing need nothing more.
#include <algorithm>
#include <cmath>

#include "draw/canvas.h"
#include "sim/playback.h"
#include "sim/screens.h"

namespace bestiary {
namespace {

float real(Fixed value) { return static_cast<float>(value.to_double()); }

void draw_particle(const Simulation& sim, const Burst& burst, int index, float seconds, Canvas& canvas) {
    const Particles& kind = sim.game->particles[burst.effect];
    std::uint32_t draws = static_cast<std::uint32_t>(index) * 8;
    const auto between = [&](Fixed least, Fixed most) {
        return Fixed::from_raw(random_between(random_bits(burst.effect, burst.seed, draws++), least.raw, most.raw));
    };
    const float life = real(between(0.6, 1)) * static_cast<float>(kind.life.raw) / Time::per_second;
    if (seconds >= life) return;
    const Angle turn = Angle::degrees(Number(between(-kind.spread / 2, kind.spread / 2)));
    const Vec2 from = canvas.projection().shown(burst.at);
    const Vec2 way =
        canvas.projection().way_shown(unit_vector({static_cast<std::uint16_t>(burst.heading.raw + turn.raw)}));
    const float spent = seconds / life;
    const float start = real(between(0, kind.radius));
    const float far = start + real(between(kind.speed.least, kind.speed.most)) * seconds * (1 - spent / 2);
    const float drop = (real(kind.gravity) * seconds / 2 - real(between(kind.rise.least, kind.rise.most))) * seconds;
    const auto whole = [](float value) { return static_cast<int>(std::lround(std::clamp(value, -1e6F, 1e6F))); };
    const Point at{whole(real(from.x) + real(way.x) * far), whole(real(from.y) + real(way.y) * far + drop)};

    Quad look{.tint = kind.color, .layer = kind.layer, .depth = real(from.y)};
    if (kind.fades) look.tint.a = static_cast<std::uint8_t>(static_cast<float>(look.tint.a) * (1 - spent * spent));
    if (kind.sprite == nullptr) {
        const int side = std::max(1, kind.size.floor());
        return canvas.fill(Rect{at.x - side / 2, at.y - side / 2, side, side}, look);
    }
    const Clip& clip = kind.sprite->clips.front();
    const Direction& direction = clip.directions.front();
    const Rect& figure = kind.sprite->figure;
    Cutout cutout = direction.frames[frame_after(clip, direction, std::lround(seconds * Time::per_second))].body;
    cutout.offset = {cutout.offset.x - figure.x - figure.width / 2, cutout.offset.y - figure.y - figure.height / 2};
    look.scale = {real(kind.size), real(kind.size)};
    look.smooth = sim.game->smooth && kind.size != 1;
    canvas.picture(cutout, at, look);
}

}  // namespace

void draw_particles(const Simulation& sim, Canvas& canvas) {
    const float progress = is_paused(sim) ? 1 : canvas.progress();
    for (const Burst& burst : sim.bursts) {
        const float seconds = (static_cast<float>(sim.globals.clock - burst.born) + progress) / ticks_per_second;
        for (int i = 0; i < sim.game->particles[burst.effect].count; ++i) draw_particle(sim, burst, i, seconds, canvas);
    }
}

}  // namespace bestiary
