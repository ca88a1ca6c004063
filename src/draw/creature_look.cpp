#include "draw/creature_look.h"

#include <algorithm>

#include "core/limits.h"
#include "sim/systems/combat.h"
#include "sim/ui/screens.h"

namespace bestiary::draw {
namespace {

constexpr Time flash_time = Time::ms(120);
constexpr Time blink_time = Time::ms(80);

// A player's skin (see `with_skin`) has only a walk animation. So the creature shows the first frame when it stands,
// and spins when it dies. A picture from a map always plays, as it does in the editor.
Pose skin_pose(const Simulation& sim, Slot slot, Angle heading) {
    const Creatures& c = sim.creatures;
    const Clip& clip = sim.kind_of(slot).appearance.skin->walk;
    const bool is_walker = !sim.kind_of(slot).appearance.skin->is_from_map();
    if (is_walker && sim.number(slot, VariableId::health) <= 0)
        heading.raw += static_cast<std::uint16_t>(c.time[slot].raw / blink_time.raw % 4 * 16384);
    const Direction& direction = clip.directions[choose_direction(clip, heading, heading)];
    return {
        clip, direction,
        is_walker && c.velocity[slot] == Vec2{} ? 0 : frame_after(clip, direction, sim.globals.clock * one_tick.raw)};
}

}  // namespace

int flashing_percent(const Simulation& sim) { return keys_of(sim, game_slot).whole(VariableId::camera_flashing); }

Color plain_tint(const Game& game, const Kind& kind) {
    if (has_art(kind)) return white;
    if (kind.team == no_team) return {200, 190, 140, 255};
    return kind.team == game.players_team ? Color{80, 180, 255, 255} : Color{240, 90, 90, 255};
}

Quad look_of(const Simulation& sim, Slot slot, const DrawSettings& settings) {
    const Kind& kind = sim.kind_of(slot);
    Quad look{.tint = sim.state_of(slot).tint.value_or(settings.tint.value_or(plain_tint(*sim.game, kind))),
              .layer = settings.layer,
              .blend = settings.blend,
              .glows = settings.glows};
    if (settings.alpha != 255) look.tint.a = static_cast<std::uint8_t>((look.tint.a * settings.alpha + 127) / 255);
    const Time time_since_hit = sim.creatures.time_since_hit[slot];
    if (time_since_hit < flash_time) {
        const std::int64_t whiteness = 255 - 160 * time_since_hit.raw / flash_time.raw;
        look.flash = {255, 255, 255, static_cast<std::uint8_t>(whiteness * flashing_percent(sim) / 100)};
    } else if (is_invulnerable(sim, slot)) {
        // It blinks between half and full opacity. With less flashing, both come closer to three quarters.
        const int swing = time_since_hit.raw / blink_time.raw % 2 == 0 ? -flashing_percent(sim) : flashing_percent(sim);
        look.tint.a = static_cast<std::uint8_t>(look.tint.a * (300 + swing) / 400);
    }
    return look;
}

Box drawn_box(const Kind& kind, Fixed own_scale) {
    const Box& body = kind.physics.box;
    // The limit keeps the largest body at the largest scale within the range of Fixed.
    const Fixed longest = std::max<Fixed>({body.width, body.height, 1});
    const Fixed scale = std::min(own_scale, std::max<Fixed>(Fixed(2 * limits::image_side) / longest, 1));
    return {body.x * scale, body.y * scale, body.width * scale, body.height * scale};
}

Fixed drawn_z(const Simulation& sim, Slot slot, float progress) {
    if (!sim.kind_of(slot).physics.has_height) return 0;
    const Fixed moved = is_paused(sim) ? Fixed() : sim.number(slot, VariableId::z_moved).to_fixed();
    const Fixed to_come = Fixed::from_raw(static_cast<std::int64_t>((1 - progress) * Fixed::one));
    return std::max<Fixed>(z_of(sim, slot) - moved * to_come, 0);
}

Pose shown_pose(const Simulation& sim, Slot slot, std::optional<Angle> seen_as) {
    if (sim.kind_of(slot).appearance.skin != nullptr)
        return skin_pose(sim, slot, seen_as.value_or(sim.game->as_shown(sim.creatures.heading[slot])));
    const Pose pose = pose_of(sim, slot);
    if (!seen_as) return pose;
    const Direction& direction = pose.clip.directions[choose_direction(pose.clip, *seen_as, *seen_as)];
    return {pose.clip, direction, std::min(pose.index, static_cast<std::uint32_t>(direction.frames.size()) - 1)};
}

}  // namespace bestiary::draw
