#include "sim/bodies/platformer/step.h"

#include <algorithm>

#include "core/roots.h"
#include "sim/bodies/bodies.h"
#include "sim/collision/geometry.h"

namespace bestiary::sim {
namespace {

constexpr Fixed top_speed = 2000;
constexpr Fixed highest_y = -65'536;
constexpr Fixed wall_reach = 2;
constexpr int wall_jump_ticks = 9;

int sign_of(Fixed value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }
std::uint8_t one_less(std::uint8_t count) { return count - (count > 0 ? 1 : 0); }

// Whether coyote time still allows a jump, by the ticks in the air or by the distance from the ledge.
bool is_in_coyote_time(const PlatformerDef& abilities, const Motion& m, int air_ticks) {
    const Vec2 reach = abilities.coyote_reach;
    return air_ticks <= abilities.coyote_ticks ||
           (reach.x > 0 && abs(m.at.x - m.ledge.x) <= reach.x && m.at.y - m.ledge.y <= reach.y);
}

// Puts a body on top of a platform that has just risen past its feet. It returns false if the platform has not.
bool lift_if_caught(const CollisionMap& ground, const Box& body, const SolidBody& platform, Motion& m) {
    const Box own = body.moved(m.at);
    if (own.bottom() <= platform.box.y || own.bottom() > platform.box.y - platform.moved.y ||
        own.x >= platform.box.right() || platform.box.x >= own.right())
        return false;
    shift_body(ground, body, {0, platform.box.y - own.bottom()}, m);
    return true;
}

// Whether the body's own walking is all that moves it sideways, and it is already at that speed or gets there at once.
bool only_walks(const PlatformerParams& params, Fixed walk, const Motion& m) {
    return (m.drift.raw | m.carried.raw | m.jump_buffer | m.dash_left | m.dash_cooldown | m.wall_jump_left) == 0 &&
           (params.acceleration == 0 || m.speed.x == walk);
}

// A fast path for a body that only stands or walks on a level floor. It returns false, and does nothing, if the full
// step may be needed.
bool step_on_level_floor(const CollisionMap& ground, const PlatformerParams& params, const PlatformerInput& in,
                         Motion& m) {
    const bool is_plain = m.footing == Footing::ground && !m.is_off_edge && !in.presses_jump && !in.drops &&
                          in.climb == 0 && in.dash == 0 && (in.caution != Caution::keeps_from_edges || in.walk == 0) &&
                          abs(in.walk) <= top_speed && only_walks(params, in.walk, m);
    if (!is_plain || !ground.is_level_walk(box_at(params.body, m.at), in.walk)) return false;
    m.ledge = m.at = {unchecked(m.at.x.raw + in.walk.raw), m.at.y};
    m.speed.x = in.stops ? Fixed() : in.walk;
    m.platform = {};
    m.clings = false;
    return true;
}

class PlatformerStep {
public:
    PlatformerStep(const CollisionMap& ground, const PlatformerParams& params, const PlatformerInput& input,
                   Motion& motion)
        : ground_(ground), params_(params), abilities_(params.abilities), in_(input), m_(motion) {}

    StepResult take() {
        if (m_.is_off_edge) {
            launch(m_, 0);
            m_.has_coyote = true;
        }
        if (in_.presses_jump) m_.jump_buffer = static_cast<std::uint8_t>(abilities_.buffer_ticks + 1);
        if (in_.drops) drop();
        if (in_.climb != 0) grab();
        if (in_.dash != 0) dash();
        if (in_.may_jump && m_.jump_buffer > 0) jump();
        if (m_.footing == Footing::ladder) {
            climb();
        } else {
            const bool is_dashing = m_.dash_left > 0;
            const Box before = box();
            walk();
            m_.footing == Footing::ground ? keep_to_floor(before) : fly(is_dashing);
        }
        count_ticks();
        out_.is_hurt = ground_.touches_hazard(box());
        out_.is_lost = box().y >= ground_.height();
        return out_;
    }

private:
    Box box() const { return box_at(params_.body, m_.at); }

    Vec2 sweep(Fixed move) const {
        return ground_.sweep_along_floor(box(), move, stride_of(params_, m_.footing == Footing::ground));
    }

    void count_ticks() {
        m_.jump_buffer = one_less(m_.jump_buffer);
        m_.dash_cooldown = one_less(m_.dash_cooldown);
        if (m_.footing == Footing::air) {
            m_.air_ticks += m_.air_ticks < UINT8_MAX ? 1 : 0;
            m_.has_coyote = m_.has_coyote && is_in_coyote_time(abilities_, m_, m_.air_ticks + 1);
        } else if (!m_.is_off_edge) {
            m_.ledge = m_.at;
        }
    }

    void settle(Footing footing) {
        m_.footing = footing;
        m_.speed.y = m_.carried = 0;
        m_.air_jumps = m_.air_ticks = m_.wall_jump_left = 0;
        m_.has_coyote = m_.can_cut = m_.has_dashed = m_.clings = false;
    }

    void stand_on(const Support& floor) {
        m_.at.y += floor.gap;
        m_.platform = floor.platform != nullptr ? floor.platform->id : CreatureId{};
    }

    // Drops through a one-way platform.
    void drop() {
        const std::optional<Support> floor =
            m_.footing == Footing::ground ? ground_.floor_below(box(), 0) : std::nullopt;
        if (!floor || !floor->is_one_way) return;
        launch(m_, floor->platform != nullptr ? std::max<Fixed>(floor->platform->moved.y, 0) : 0);
        m_.at.y += epsilon;
        m_.jump_buffer = 0;
    }

    // Grabs a ladder. A rising body does not, or holding up would undo a jump from the ladder.
    void grab() {
        if (m_.footing == Footing::ladder || m_.speed.y < 0 || m_.dash_left > 0) return;
        const bool goes_down_from_floor = m_.footing == Footing::ground && in_.climb > 0;
        if (goes_down_from_floor ? !ground_.is_over_ladder(box()) : !ground_.ladder_row(box())) return;
        settle(Footing::ladder);
        m_.platform = {};
    }

    void dash() {
        if (abilities_.dash_speed == 0 || m_.dash_cooldown > 0 || m_.has_dashed) return;
        if (m_.footing == Footing::ladder) launch(m_, 0);
        m_.speed = {abilities_.dash_speed * in_.dash, 0};
        m_.dash_left = static_cast<std::uint8_t>(abilities_.dash_ticks);
        m_.wall_jump_left = 0;
        m_.has_dashed = m_.footing == Footing::air;
        out_.dashed = true;
    }

    void end_dash() {
        m_.dash_left = 0;
        m_.dash_cooldown = static_cast<std::uint8_t>(abilities_.dash_cooldown_ticks + 1);
        m_.speed.x = std::clamp(m_.speed.x, -params_.speed, params_.speed);
    }

    void jump() {
        if (can_jump_from_ground(params_, m_)) {
            out_.jump = 1;
        } else if (const int wall = wall_beside(ground_, params_, m_); wall != 0) {
            out_.jump = 1;
            m_.speed.x = params_.speed * -wall;
            m_.wall_jump_left = wall_jump_ticks;
        } else if (m_.footing == Footing::air && m_.air_jumps + 1 < params_.jumps) {
            out_.jump = ++m_.air_jumps + 1;
        } else {
            return;
        }
        if (m_.dash_left > 0) end_dash();
        for (const SolidBody& platform : ground_.platforms)
            m_.carried = platform.id == m_.platform ? platform.moved.x : m_.carried;
        launch(m_, -speed_for_height(params_, params_.jump_height));
        m_.can_cut = !in_.is_full_jump;
        m_.jump_buffer = 0;
    }

    void choose_speed() {
        if (m_.dash_left > 0) return;
        if (m_.wall_jump_left > 0) {
            --m_.wall_jump_left;
        } else if (params_.acceleration == 0 || in_.stops) {
            m_.speed.x = in_.walk;
        } else {
            const Fixed share = m_.footing == Footing::air ? abilities_.air_control : 1;
            m_.speed.x = move_toward(m_.speed.x, in_.walk, std::max(params_.acceleration * share, epsilon));
        }
    }

    // On a slope the leading foot is above the floor, by up to the slope's rise over the body's width.
    bool has_floor_ahead(const Box& body, const Support& floor, int direction) const {
        const Box foot{direction > 0 ? body.right() - epsilon : body.x, body.y, epsilon, body.height};
        const std::optional<Support> ahead =
            ground_.floor_below(foot, body.width * std::max<Fixed>(abilities_.max_rise, 1) + abilities_.step_up);
        if (!ahead) return false;
        const bool is_gentle = abs(ahead->rise) <= abilities_.max_rise;
        return ahead->gap <= abilities_.step_up || (is_gentle && (ahead->rise != 0 || floor.rise != 0)) ||
               (is_gentle && ground_.has_shapes() && is_floor_unbroken(body, direction));
    }

    // A short slope or some stairs can fit under a body, between the peak that it rests on and its leading foot.
    bool is_floor_unbroken(const Box& body, int direction) const {
        return walk_on_floor(ground_, params_, m_.at + Vec2{body.x - box().x, body.y - box().y}, body.width * direction)
            .has_value();
    }

    // Whether the body's caution allows it to take this step.
    bool is_safe_step(Vec2 step) const {
        if (in_.caution == Caution::none || m_.footing != Footing::ground) return true;
        const std::optional<Support> floor = floor_after_step(ground_, params_, box(), box().moved(step));
        if (!floor) return false;
        const Box there = box().moved(step + Vec2{0, floor->gap});
        return (in_.caution == Caution::keeps_footing || has_floor_ahead(there, *floor, sign_of(step.x))) &&
               (!ground_.touches_hazard(there) || ground_.touches_hazard(box()));
    }

    void walk() {
        choose_speed();
        const Fixed wanted = std::clamp(m_.speed.x + m_.drift + m_.carried, -top_speed, top_speed);
        Vec2 step = wanted == 0 ? Vec2{} : sweep(wanted);
        // A cautious body gives up its own step, but knockback still moves it.
        if (step.x != 0 && !is_safe_step(step)) step = sweep(std::clamp(m_.drift, -top_speed, top_speed));
        m_.at = m_.at + step;
        const bool is_stopped = abs(step.x) < abs(wanted) || sign_of(step.x) != sign_of(wanted);
        out_.blocked = is_stopped && sign_of(m_.speed.x) == sign_of(wanted);
        m_.clings = abilities_.wall_jump && out_.blocked && m_.footing == Footing::air && m_.speed.y >= 0 &&
                    wall_beside(ground_, params_, m_) != 0;
        if (m_.dash_left == 1) end_dash();
        m_.dash_left = one_less(m_.dash_left);
        if (is_stopped && m_.dash_left == 0) m_.speed.x = m_.carried = 0;
        if (in_.stops && m_.dash_left == 0) m_.speed.x = 0;
        if (m_.drift != 0) m_.drift = is_stopped && step.x != m_.drift ? 0 : move_toward(m_.drift, 0, params_.drag);
    }

    void keep_to_floor(const Box& before) {
        const std::optional<Support> floor = floor_after_step(ground_, params_, before, box());
        m_.is_off_edge = !floor;
        if (floor) stand_on(*floor);
    }

    // Applies gravity, and returns how far the body falls in this tick. The arc is an exact parabola, with one tick at
    // its very top.
    Fixed fall_in_this_tick() {
        Fixed& speed = m_.speed.y;
        if (m_.can_cut && in_.releases_jump && speed < 0) speed = speed * abilities_.jump_cut;
        m_.can_cut = m_.can_cut && !in_.releases_jump && speed < 0;
        if (m_.clings) speed = std::min(speed, abilities_.wall_slide);
        const std::int64_t before = speed.raw, gravity = params_.gravity.raw;
        if (before < 0 && before + gravity >= 0) {
            speed = 0;
            return unchecked(-before * before / (2 * gravity));
        }
        const Fixed limit = m_.clings ? abilities_.wall_slide : abilities_.fall_speed;
        speed = std::clamp(std::min(speed + params_.gravity, std::max(speed, limit)), -top_speed, top_speed);
        return unchecked((before + speed.raw) / 2);
    }

    // Corner correction: a rising body that clips a ceiling's corner is nudged past it, but never against the direction
    // in which it walks. In the same way it glances off a steep overhang.
    bool slip_round_corner(Fixed rise) {
        const Box body = box();
        const Fixed side = ground_.tile_size();
        for (const int direction : {1, -1}) {
            const Fixed to_tile_edge = direction > 0 ? side * (ground_.line_at(body.x) + 1) - body.x
                                                     : side * ground_.line_at(body.right() - epsilon) - body.right();
            const Fixed shift = ground_.has_shapes() && abilities_.corner > 0
                                    ? ground_.escape_along(body.moved({0, -rise}), true, abilities_.corner * direction)
                                          .value_or(to_tile_edge)
                                    : to_tile_edge;
            if (abs(shift) > abilities_.corner || sign_of(shift) == -sign_of(in_.walk)) continue;
            if (ground_.sweep_along_floor(body, shift) != Vec2{shift, 0} ||
                ground_.headroom(body.moved({shift, 0}), rise) != rise)
                continue;
            m_.at.x += shift;
            return true;
        }
        return false;
    }

    void fly(bool is_dashing) {
        const Fixed fall = is_dashing ? 0 : fall_in_this_tick();
        if (fall < 0) {
            Fixed rise = ground_.headroom(box(), -fall);
            if (rise != -fall && slip_round_corner(-fall)) rise = -fall;
            if (rise != -fall) m_.speed.y = 0;
            m_.at.y = std::max(m_.at.y - rise, highest_y);
        } else {
            descend(fall);
        }
    }

    // Slides down a slope that is too steep to stand on, with the part of a fall that lies along that slope. It returns
    // how far the body then has to drop to be back on the slope.
    Fixed slide_off(const Support& floor, Fixed fall) {
        const Vec2 along = with_length({1, abs(floor.rise)}, 1);
        const Fixed aside = std::max(fall * along.y * along.x, epsilon);
        m_.at.y += floor.gap;
        const Vec2 moved = sweep(floor.rise > 0 ? -aside : aside);
        // Between two slopes, a body that went all the way across would only swing from one to the other.
        const bool meets_slope = abs(moved.x) < aside && moved.y == 0 && abs(moved.x) > seam_tolerance;
        m_.at += meets_slope ? Vec2{moved.x / 2, 0} : moved;
        return std::min(fall, aside * abs(floor.rise) + epsilon);
    }

    void descend(Fixed fall) {
        const auto is_steep = [&](const Support& floor) {
            return !ground_.can_stand_on(box(), floor, abilities_.max_rise);
        };
        std::optional<Support> floor = ground_.floor_below(box(), fall);
        if (floor && is_steep(*floor)) {
            fall = slide_off(*floor, fall - floor->gap);
            floor = ground_.floor_below(box(), fall);
            if (floor && is_steep(*floor)) fall = std::exchange(floor, std::nullopt)->gap;
        }
        if (floor) {
            out_.landed = true;
            out_.impact = m_.speed.y;
            stand_on(*floor);
            settle(Footing::ground);
        } else {
            m_.at.y = std::min(m_.at.y + fall, ground_.height() + params_.body.height + ground_.tile_size());
        }
    }

    // Moves a body on a ladder. Unless it walks off, it is drawn to the ladder's middle.
    void climb() {
        const Fixed middle = ground_.tile_size() * ground_.line_at(m_.at.x) + ground_.tile_size() / 2;
        const Fixed speed = abilities_.climb_speed;
        const bool leaves = in_.walk != 0 && in_.climb == 0;
        const Fixed across = leaves ? in_.walk : move_toward(0, middle - m_.at.x, speed);
        m_.at = m_.at + sweep(across);
        m_.speed = {0, std::clamp(in_.climb, -speed, speed)};
        const Fixed rise = m_.speed.y < 0 ? ground_.headroom(box(), -m_.speed.y) : 0;
        m_.at.y -= rise;
        std::optional<Support> floor;
        if (m_.speed.y > 0) {
            floor = ground_.floor_below(box(), m_.speed.y, ground_.is_over_ladder(box().moved({0, m_.speed.y})));
            if (!floor) m_.at.y += m_.speed.y;
        }
        if (!floor && ground_.ladder_row(box())) return;
        if (!floor) floor = ground_.floor_below(box(), rise);
        if (!floor) {
            launch(m_, 0);
            m_.has_coyote = true;
            return;
        }
        stand_on(*floor);
        settle(Footing::ground);
    }

    const CollisionMap& ground_;
    const PlatformerParams& params_;
    const PlatformerDef& abilities_;
    const PlatformerInput& in_;
    Motion& m_;
    StepResult out_;
};

}  // namespace

bool step_in_open_air(const CollisionMap& ground, const PlatformerParams& params, Fixed walk, Motion& m) {
    const int before = m.speed.y.raw, after = before + params.gravity.raw, limit = params.abilities.fall_speed.raw;
    const bool is_plain = m.footing == Footing::air && !m.has_coyote && !m.clings && only_walks(params, walk, m) &&
                          before <= limit && limit <= top_speed.raw && (before < 0) == (after < 0);
    if (!is_plain) return false;
    const int speed = std::min(after, limit), fall = (before + speed) / 2;
    if (!ground.is_open(box_at(params.body, m.at), std::abs(walk.raw), std::abs(fall))) return false;
    m.at.x.raw += walk.raw;
    m.at.y.raw += fall;
    m.speed = {walk, unchecked(speed)};
    m.can_cut = m.can_cut && before < 0;
    m.air_ticks += m.air_ticks < UINT8_MAX ? 1 : 0;
    return true;
}

StepResult step_platformer(const CollisionMap& ground, const PlatformerParams& params, const PlatformerInput& input,
                           Motion& motion) {
    if (step_on_level_floor(ground, params, input, motion)) return {};
    return PlatformerStep(ground, params, input, motion).take();
}

bool can_jump_from_ground(const PlatformerParams& params, const Motion& motion) {
    if (params.jumps == 0) return false;
    if (!motion.is_aloft()) return true;
    return (motion.has_coyote || motion.is_off_edge) &&
           is_in_coyote_time(params.abilities, motion, motion.air_ticks + 1);
}

// A body cannot jump off the level's edges, or off its walls where they go on above its top.
int wall_beside(const CollisionMap& ground, const PlatformerParams& params, const Motion& motion) {
    if (!params.abilities.wall_jump || motion.footing != Footing::air) return 0;
    const Box body = params.body.moved(motion.at);
    if (body.bottom() <= 0) return 0;
    const auto is_stopped = [&](Fixed move) {
        return ground.sweep_along_floor(body, move, stride_of(params, false)).x != move;
    };
    if (body.right() + wall_reach < ground.width() && is_stopped(wall_reach)) return 1;
    return body.x > wall_reach && is_stopped(-wall_reach) ? -1 : 0;
}

// The body keeps to stairs and to a slope that goes down. Where neither floor slopes, it drops by at most the greater
// of its `step_up` and the distance walked, so that a large `max_rise` does not glue it to the floor below a ledge.
std::optional<Support> floor_after_step(const CollisionMap& ground, const PlatformerParams& params, const Box& before,
                                        const Box& after) {
    const PlatformerDef& abilities = params.abilities;
    const Fixed walked = abs(after.x - before.x), step = walked == 0 ? Fixed() : abilities.step_up;
    const Fixed on_level = std::max(walked, step), on_slope = walked * abilities.max_rise + step + seam_tolerance;
    const std::optional<Support> floor =
        ground.floor_below(after, ground.has_shapes() ? std::max(on_level, on_slope) : on_level);
    if (!floor || !ground.can_stand_on(after, *floor, abilities.max_rise)) return std::nullopt;
    if (floor->gap <= on_level || floor->rise != 0) return floor;
    const std::optional<Support> last = ground.floor_below(before, 0);
    return last && last->rise != 0 ? floor : std::nullopt;
}

std::optional<Vec2> walk_on_floor(const CollisionMap& ground, const PlatformerParams& params, Vec2 from, Fixed move) {
    // A longer step could carry the body over a gap. With tiny tiles, the limit for them is less than a pixel.
    const Fixed longest =
        std::min(std::max<Fixed>(params.body.width / 3, 1), ground.tile_size() / 4 + params.abilities.step_up);
    for (const Fixed end = from.x + move; from.x != end;) {
        const Fixed wanted = std::clamp(end - from.x, -longest, longest);
        const Box before = params.body.moved(from);
        const Vec2 step = ground.sweep_along_floor(before, wanted, stride_of(params, true));
        if (abs(step.x) < abs(wanted)) return std::nullopt;
        const std::optional<Support> floor = floor_after_step(ground, params, before, before.moved(step));
        if (!floor) return std::nullopt;
        from += step + Vec2{0, floor->gap};
        if (ground.touches_hazard(params.body.moved(from))) return std::nullopt;
        if ((end - from.x) * sign_of(move) < 0) break;
    }
    return from;
}

void launch(Motion& motion, Fixed speed) {
    motion.footing = Footing::air;
    motion.speed.y = std::clamp(speed, -top_speed, top_speed);
    motion.platform = {};
    motion.is_off_edge = motion.has_coyote = motion.can_cut = motion.clings = false;
}

// A little is added, so that rounding never keeps the body from a ledge of exactly that height.
Fixed speed_for_height(const PlatformerParams& params, Fixed height) {
    return root_of_product(params.gravity * 2, height + 0.0625);
}

void shift_body(const CollisionMap& ground, const Box& body, Vec2 by, Motion& m) {
    m.at = m.at + ground.sweep_along_floor(body.moved(m.at), by.x);
    if (by.y < 0) {
        m.at.y -= ground.headroom(body.moved(m.at), -by.y);
    } else if (by.y > 0) {
        const std::optional<Support> floor = ground.floor_below(body.moved(m.at), by.y);
        m.at.y += floor ? floor->gap : by.y;
    }
}

void squeeze_out(const CollisionMap& ground, const Box& body, const SolidBody& platform, Fixed speed, Motion& m) {
    const Box own = body.moved(m.at), &other = platform.box;
    const Fixed limit = manhattan_length(platform.moved) + speed;
    std::optional<Vec2> best;
    for (const Vec2 escape : {Vec2{other.x - own.right(), 0}, Vec2{other.right() - own.x, 0},
                              Vec2{0, other.y - own.bottom()}, Vec2{0, other.bottom() - own.y}}) {
        // Gravity would undo a slow push upward, so a way up or down must fit in one tick.
        if (abs(escape.y) > limit) continue;
        Motion tried = m;
        shift_body(ground, body, escape, tried);
        if (!overlaps(body.moved(tried.at), other) && (!best || length(escape) < length(*best))) best = escape;
    }
    if (best) shift_body(ground, body, {std::clamp(best->x, -limit, limit), best->y}, m);
}

void meet_solid(const CollisionMap& ground, const Box& body, const SolidBody& platform, bool pushes, Motion& m) {
    if (!lift_if_caught(ground, body, platform, m) && pushes && overlaps(body.moved(m.at), platform.box))
        squeeze_out(ground, body, platform, squeeze_speed, m);
}

PlatformerInput planned_input(const PlatformerParams& params, const JumpInput& input, int tick) {
    using enum JumpInput::Act;
    const JumpInput::Act act = tick == input.tick ? input.act : none;
    return {.walk = unchecked(params.speed.raw * input.direction),
            .climb = params.abilities.climb_speed * (input.act == climb_up     ? -1
                                                     : input.act == climb_down ? 1
                                                                               : 0),
            .presses_jump = act == jump,
            .may_jump = act == jump,
            .releases_jump = input.releases_jump,
            .drops = act == drop,
            .dash = act == dash ? input.direction : std::int8_t{0}};
}

const JumpInput& input_at(const JumpPlan& plan, int tick) {
    std::size_t index = 0;
    while (index + 1 < plan.count && plan.inputs[index + 1].tick <= tick) ++index;
    return plan.inputs[index];
}

}  // namespace bestiary::sim
