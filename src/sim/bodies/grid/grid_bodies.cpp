#include "sim/bodies/grid/grid_bodies.h"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/bodies/bodies.h"
#include "sim/bodies/crowd/solid_marks.h"
#include "sim/bodies/height/pits.h"
#include "sim/collision/collision_map.h"
#include "sim/state/keys.h"
#include "sim/systems/animation.h"
#include "sim/systems/first_person.h"

namespace bestiary::sim {
namespace {

// The offsets of a step of one unit, by GridDirection. Looking one up is quicker than a branch that is hard to predict.
constexpr std::array<Point, 5> unit_steps{{{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

Fixed along(Vec2 vector, GridDirection direction) {
    const Point step = unit_steps[static_cast<std::size_t>(direction)];
    return unchecked(std::int64_t{vector.x.raw} * step.x + std::int64_t{vector.y.raw} * step.y);
}

Vec2 offset_of(GridDirection direction, Fixed distance) {
    const Point step = unit_steps[static_cast<std::size_t>(direction)];
    return {unchecked(std::int64_t{distance.raw} * step.x), unchecked(std::int64_t{distance.raw} * step.y)};
}

// Returns how much of a move along one axis fits.
Fixed room_ahead(const CollisionMap& map, const Box& body, Vec2 move) {
    return abs(move.x != 0 ? map.sweep_x(body, move.x) : map.sweep_y(body, move.y));
}

// Moves one grid body by one tick.
class Stepper {
public:
    Stepper(Simulation& sim, const Kind& kind, const CollisionMap& map, SolidMarks* marks, Slot slot)
        : sim_(sim),
          c_(sim.creatures),
          kind_(kind),
          map_(map),
          marks_(marks),
          slot_(slot),
          state_(c_.grid_states[slot]),
          at_(c_.position[slot]) {}

    void move() {
        const GridDirection next = std::exchange(state_.next, GridDirection::none);
        state_.stopped = GridDirection::none;
        c_.set(slot_, Flag::blocked, c_.has(slot_, Flag::at_dead_end));
        c_.set(slot_, Flag::at_dead_end, false);
        const bool is_dead = sim_.read(kind_, slot_, VariableId::health) <= 0;
        const Fixed own_speed = is_dead ? Fixed() : speed_of(sim_, slot_);
        if (take_plain_step(own_speed)) return;
        take_any_step(next, own_speed, is_dead);
        if (marks_ != nullptr && kind_.physics.can_be_solid && at_ != c_.previous_position[slot_])
            marks_->add(box_at(kind_.physics.box, at_));
    }

private:
    void take_any_step(GridDirection next, Fixed own_speed, bool is_dead) {
        c_.velocity[slot_] = {};
        const Vec2 drift = take_drift();
        const bool walks = state_.course != GridDirection::none || next != GridDirection::none;
        if (drift != Vec2{} && length(drift) > (walks ? own_speed : 0) && is_carried(drift)) return;
        if (is_dead) return;

        // Whatever distance is left when a step ends goes into the next step, so that the speed is even.
        const Fixed speed = std::clamp<Fixed>(own_speed + along(drift, state_.course), 0, sim_.game->tile_size);
        const Fixed left = continue_step(speed);
        if (state_.course == GridDirection::none && next != GridDirection::none && (left > 0 || speed == 0))
            start_step(next, left);
        c_.velocity[slot_] = at_ - c_.previous_position[slot_];
    }

    // The fast path, for a body that is in the middle of a step with nothing in its way. Otherwise it returns false.
    bool take_plain_step(Fixed speed) {
        if (state_.course == GridDirection::none || c_.drift[slot_] != Vec2{} || speed <= 0 ||
            speed >= rest_of_step(sim_, slot_))
            return false;
        const Vec2 move = offset_of(state_.course, speed);
        const Vec2 to{unchecked(at_.x.raw + move.x.raw), unchecked(at_.y.raw + move.y.raw)};
        const Box &body = kind_.physics.box, covered = swept_between(body, at_, to);
        const bool is_alone = marks_ != nullptr
                                  ? marks_->stays_alone(box_at(body, at_), kind_.physics.can_be_solid, covered)
                                  : sim_.game->solid_kinds.empty();
        const bool is_inside = covered.x >= 0 && covered.y >= 0 && across(covered).high <= map_.width().raw &&
                               down(covered).high <= map_.height().raw;
        if (!is_alone || !is_inside || !map_.is_clear_of_walls(covered)) return false;
        at_ = to;
        c_.velocity[slot_] = move;
        return true;
    }

    // Continues the present step, and returns the part of `distance` that is left. If something has come into its way,
    // the body turns back.
    Fixed continue_step(Fixed distance) {
        if (state_.course == GridDirection::none) return distance;
        const Fixed wanted = std::min(distance, rest_of_step(sim_, slot_));
        const Fixed fits = room_ahead(map_, kind_.physics.box.moved(at_), offset_of(state_.course, wanted));
        at_ = at_ + offset_of(state_.course, fits);
        if (at_ == middle_of_tile(sim_, at_) && (fits > 0 || distance == 0)) {
            state_.course = GridDirection::none;
        } else if (fits < wanted) {
            state_.course = at_ == middle_of_tile(sim_, at_) ? GridDirection::none : turned(state_.course, 2);
            c_.set(slot_, Flag::blocked);
        }
        return distance - wanted;
    }

    void start_step(GridDirection direction, Fixed distance) {
        if (!is_first_person_player(sim_, slot_) && !c_.has(slot_, Flag::aiming))
            turn(sim_, slot_, angle_of(direction));
        if (!can_step(sim_, slot_, at_, direction) ||
            shuns_step(sim_, slot_, at_, at_ + unit_vector(direction) * sim_.game->tile_size)) {
            state_.stopped = direction;
            return c_.set(slot_, Flag::blocked);
        }
        if (direction == state_.latest) state_.memory = 0;
        if (distance == 0) return;
        state_.course = direction;
        continue_step(distance);
    }

    Vec2 take_drift() {
        const Vec2 drift = c_.drift[slot_];
        if (drift == Vec2{}) return drift;
        c_.drift[slot_] =
            with_length(drift, std::max<Fixed>(length(drift) - body_setting(sim_, slot_, &BodySettings::drag), 0));
        return drift;
    }

    // Lets knockback carry the body along its row or column. It returns false if it cannot. The body finishes such a
    // step at its own speed.
    bool is_carried(Vec2 drift) {
        const GridDirection direction = quarter_of(angle_of(drift));
        const Fixed speed = std::min<Fixed>(length(drift), sim_.game->tile_size);
        // Knockback that would carry the body less than half a tile starts no step.
        const bool is_strong = speed * speed >= body_setting(sim_, slot_, &BodySettings::drag) * sim_.game->tile_size;
        if (state_.course == GridDirection::none ? !is_strong || !can_step(sim_, slot_, at_, direction)
                                                 : is_across(direction, state_.course))
            return false;
        state_.course = direction;
        continue_step(speed);
        return true;
    }

    Simulation& sim_;
    Creatures& c_;
    const Kind& kind_;
    const CollisionMap& map_;
    SolidMarks* marks_;  // It may be null.
    Slot slot_;
    GridBodyState& state_;
    Vec2& at_;
};

// Switches between the idle clip and the walk clip, unless a rule has chosen another.
void show_stepping(Simulation& sim, Slot slot) {
    const MovementClips& clips = sim.kind_of(slot).appearance.movement_clips;
    const ClipId playing = sim.creatures.clip[slot];
    if (!sim.state_of(slot).uses_movement_clips || (playing != clips.idle && playing != clips.walk)) return;
    const ClipId wanted = sim.creatures.velocity[slot] == Vec2{} ? clips.idle : clips.walk;
    if (wanted != blank_clip && wanted != playing) start_clip(sim, slot, wanted);
}

}  // namespace

Vec2 middle_of_tile(const Simulation& sim, Vec2 point) {
    const auto middle = [&](Fixed at, int tiles) {
        const std::int64_t line = std::min(sim.game->per_tile(std::max(at.floor(), 0)), tiles - 1);
        return unchecked((2 * line + 1) * sim.game->tile_size * (Fixed::one / 2));
    };
    return {middle(point.x, sim.level().size_in_tiles.width), middle(point.y, sim.level().size_in_tiles.height)};
}

Vec2 step_end(const Simulation& sim, Slot slot) {
    const Vec2 at = sim.creatures.position[slot], middle = middle_of_tile(sim, at);
    const GridDirection course = sim.creatures.grid_states[slot].course;
    return along(middle - at, course) > 0 ? middle : middle + offset_of(course, sim.game->tile_size);
}

Fixed rest_of_step(const Simulation& sim, Slot slot) {
    const std::int32_t tile = sim.game->tile_size * Fixed::one;
    // This is negative on a course to the left or up, and the middles of tiles are the same either side of 0.
    const std::int32_t within = along(sim.creatures.position[slot], sim.creatures.grid_states[slot].course).raw % tile;
    const std::int32_t rest = tile / 2 - within;
    return unchecked(rest <= 0 ? rest + tile : rest > tile ? rest - tile : rest);
}

bool can_step(const Simulation& sim, Slot slot, Vec2 from, GridDirection direction) {
    if (direction == GridDirection::none) return false;
    const int tile = sim.game->tile_size;
    const CollisionMap map = collision_map_for(sim, slot);
    const Vec2 move = offset_of(direction, tile), to = from + move;
    if (room_ahead(map, sim.kind_of(slot).physics.box.moved(from), move) != tile) return false;
    // A solid grid body reserves the tile that it is stepping onto.
    bool is_taken = false;
    map.each_solid({to.x - tile, to.y - tile, 2 * tile, 2 * tile}, [&](Slot other, const Box&) {
        is_taken = is_taken || (other != slot && sim.kind_of(other).is_grid_body() && step_end(sim, other) == to);
    });
    return !is_taken;
}

void place_grid_body(Simulation& sim, Slot slot, Vec2 wanted) {
    const Kind& kind = sim.kind_of(slot);
    const Vec2 middle = middle_of_tile(sim, wanted);
    sim.creatures.position[slot] = middle_of_tile(
        sim, middle + map_for(sim, kind, through_of(sim, slot)).escape_from_walls(kind.physics.box.moved(middle)));
    sim.creatures.grid_states[slot] = {};
}

void move_grid_bodies(Simulation& sim, KindId id) {
    Creatures& c = sim.creatures;
    const Kind& kind = sim.game->kind(id);
    Fixed& slack = sim.spatial_hashes[kind.physics.spatial_hash].slack;
    SolidMarks* const marks = marks_for_moving(sim, id);
    std::optional<CollisionMap> map;
    for (const Slot slot : sim.all(id)) {
        c.previous_position[slot] = c.position[slot];
        if (!c.active(slot)) continue;
        if (!map || kind.varies.body || sim.game->has_height) map.emplace(collision_map_for(sim, slot));
        Stepper(sim, kind, *map, marks, slot).move();
        c.set(slot, Flag::aiming, false);
        const Vec2 &from = c.previous_position[slot], &to = c.position[slot];
        slack.raw = std::max({slack.raw, std::abs(to.x.raw - from.x.raw), std::abs(to.y.raw - from.y.raw)});
        show_stepping(sim, slot);
    }
}

}  // namespace bestiary::sim
