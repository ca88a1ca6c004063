#include "model/key_settings.h"

#include "core/limits.h"

namespace bestiary::model {

Value KeyReader::raw(VariableId key) const {
    const VariableSlot& slot = kind.variables[static_cast<std::size_t>(key)];
    return block == nullptr || slot.offset < 0 ? slot.initial : block[slot.offset];
}

Number KeyReader::number(VariableId key) const {
    const KeyRange& range = key_variable(key).range;
    Value value = raw(key);
    if (adjust != nullptr) value = adjust(value, KeyReader{kind}.raw(key));
    return std::clamp(Number::from_raw(value), range.min, range.max);
}

std::optional<Color> KeyReader::color(VariableId key) const {
    return raw(key) == none_of(Type::color) ? std::nullopt : std::optional(to_color(raw(key)));
}

Vec2 KeyReader::offset(VariableId key) const {
    const Vec2 point = raw(key) == no_point ? Vec2{} : to_point(raw(key));
    const auto within = [](Fixed part) { return std::clamp<Fixed>(part, -limits::image_side, limits::image_side); };
    return {within(point.x), within(point.y)};
}

DrawSettings draw_settings_from(const KeyReader& keys, const Game& game) {
    using Id = VariableId;
    const Value blend = keys.raw(Id::blend);
    DrawSettings settings{.scale = keys.fixed(Id::scale),
                          .lift = keys.fixed(Id::lift),
                          .layer = keys.whole(Id::layer),
                          .alpha = (keys.fixed(Id::alpha) * 255 + 0.5).floor(),
                          .rotates = keys.flag(Id::rotate),
                          .visible = keys.flag(Id::visible),
                          .glows = keys.flag(Id::glows),
                          .blend = blend == game.blend_names[1]   ? Blend::add
                                   : blend == game.blend_names[2] ? Blend::multiply
                                                                  : Blend::normal,
                          .squash = keys.raw(Id::squash) == 0 ? Fixed() : keys.fixed(Id::squash),
                          .palette = keys.kind.appearance.palette_named(keys.raw(Id::palette)),
                          .outline = keys.color(Id::outline),
                          .marker = keys.color(Id::marker),
                          .tint = keys.color(Id::tint),
                          .cone = keys.color(Id::cone)};
    // Where everything is simulated flat on the ground, a rider's height shows only in the picture.
    if (game.is_flat()) settings.lift -= keys.offset(Id::rides).y;
    // On a grid, a position is the centre of a tile. Art whose pivot is at its feet must be drawn on the tile's bottom
    // edge.
    const Sprite* sprite = keys.kind.appearance.sprite;
    const bool stands = sprite != nullptr && sprite->figure.y + sprite->figure.height <= 0;
    if (game.is_grid && game.view == View::top && stands && !settings.rotates)
        settings.lift -= Fixed(game.tile_size) / 2;
    return settings;
}

BodySettings body_settings_from(const KeyReader& keys, const Game& game) {
    using Id = VariableId;
    BodySettings settings{.drag = (keys.number(Id::drag) / (ticks_per_second * ticks_per_second)).to_fixed(),
                          .turn_speed = (keys.number(Id::turn_speed) / ticks_per_second).to_fixed(),
                          .late_turn = keys.fixed(Id::corner_slip),
                          .turn_buffer_ticks = keys.time(Id::turn_buffer).raw / Time::ticks(1).raw,
                          .slides = keys.flag(Id::slides),
                          .through = keys.flag(Id::through) ? keys.kind.physics.through_when_set : Through::nothing,
                          .paths_through = keys.flag(Id::paths_through)};
    if (KeyReader{keys.kind}.raw(Id::rides) == no_point) return settings;
    const Vec2 seat = keys.offset(Id::rides);
    settings.rides = {seat.x, game.is_flat() ? Fixed() : seat.y};
    return settings;
}

PlatformerDef platformer_def_from(const KeyReader& keys) {
    using Id = VariableId;
    const auto ticks = [&](Id key) { return (keys.time(key).raw + Time::ticks(1).raw / 2) / Time::ticks(1).raw; };
    const auto per_tick = [&](Id key) { return (keys.number(key) / ticks_per_second).to_fixed(); };
    // The margin keeps a slope of exactly `max_slope` walkable, however its corners were rounded.
    const Vec2 steepest = unit_vector(Angle::degrees(keys.number(Id::max_slope) + 0.25));
    return {.coyote_ticks = ticks(Id::coyote),
            .coyote_reach = keys.kind.physics.platformer.coyote_reach,
            .buffer_ticks = ticks(Id::jump_buffer),
            .jump_cut = keys.fixed(Id::jump_cut),
            .fall_speed = per_tick(Id::fall_speed),
            .corner = keys.fixed(Id::corner_slip),
            .air_control = keys.fixed(Id::air_control),
            .max_rise = steepest.y / steepest.x,
            .step_up = keys.fixed(Id::step_up),
            .climb_speed = per_tick(Id::climb_speed),
            .wall_slide = per_tick(Id::wall_slide_speed),
            .dash_speed = keys.fixed(Id::dash_distance) / ticks(Id::dash_time),
            .dash_ticks = ticks(Id::dash_time),
            .dash_cooldown_ticks = ticks(Id::dash_rest),
            .wall_jump = keys.flag(Id::wall_jump),
            .wary = keys.flag(Id::wary)};
}

CameraRules camera_rules_from(const KeyReader& keys) {
    using Id = VariableId;
    const Vec2 slack = keys.offset(Id::camera_slack);
    return {.lag = keys.time(Id::camera_lag),
            .look_ahead = keys.fixed(Id::camera_look_ahead),
            .slack = {abs(slack.x), abs(slack.y)},
            .offset = keys.offset(Id::camera_offset),
            .zoom = keys.number(Id::camera_zoom),
            .ease = keys.time(Id::camera_ease),
            .frames_group = keys.flag(Id::camera_frame),
            .min_zoom = keys.number(Id::camera_min_zoom),
            .margin = keys.fixed(Id::camera_margin),
            .has_leash = keys.flag(Id::camera_leash),
            .fov = keys.number(Id::camera_fov),
            .height = keys.fixed(Id::camera_height),
            .bob = keys.fixed(Id::camera_bob)};
}

}  // namespace bestiary::model
