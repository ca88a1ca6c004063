#include "sim/bodies/free/free_bodies.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "sim/bodies/bodies.h"
#include "sim/bodies/crowd/separation.h"
#include "sim/bodies/crowd/solid_marks.h"
#include "sim/bodies/grid/grid_bodies.h"
#include "sim/collision/collision_map.h"
#include "sim/state/chunks.h"
#include "sim/state/keys.h"

namespace bestiary::sim {
namespace {

Vec2 towards(Vec2 from, Vec2 to, Fixed by) { return length(to - from) <= by ? to : from + with_length(to - from, by); }

// Returns how much of a move fits, one axis after the other. Beside a slanted wall, the move in y can make room for the
// rest of the move in x.
Vec2 sweep_axes(const CollisionMap& map, const Box& body, Vec2 move) {
    const Fixed x = map.sweep_x(body, move.x);
    const Vec2 moved{x, map.sweep_y(body.moved({x, 0}), move.y)};
    if (x == move.x || moved.y == 0 || !map.has_shapes()) return moved;
    return moved + Vec2{map.sweep_x(body.moved(moved), move.x - x), 0};
}

// Returns the part of a move that runs along a wall with this normal.
Vec2 along_wall(Vec2 move, Vec2 normal) { return move - normal * Fixed::from_raw(raw_dot(move, normal) / Fixed::one); }

// Whether a body that falls onto a wall with this normal rests there, as it does on a slope of up to about 45°.
bool holds_up(Vec2 normal, Fixed gravity) {
    return gravity != 0 && (gravity > 0 ? -normal.y : normal.y) >= abs(normal.x) - 0.05;
}

// Returns how much of a move fits, when the body slides along whatever stops it. A second round follows a curved wall
// onto its next piece.
Vec2 slide(const CollisionMap& map, const Box& body, Vec2 move, Fixed gravity = 0) {
    Vec2 moved = sweep_axes(map, body, move), rest = move - moved;
    for (int round = 0; round < 2 && map.has_shapes() && rest != Vec2{}; ++round) {
        const std::optional<Vec2> normal = map.slanted_wall(body.moved(moved), rest);
        if (!normal) break;
        if (holds_up(*normal, gravity)) rest.y = 0;
        const Vec2 along = along_wall(rest, *normal);
        if (raw_dot(along, rest) <= 0 || raw_dot(along, {move.x, rest.y == 0 ? 0 : move.y}) <= 0) break;
        const Vec2 part = sweep_axes(map, body.moved(moved), along);
        moved += part;
        rest = along - part;
    }
    return moved;
}

// Returns how much of a move fits for a body that does not slide, such as a shot. It follows the line in short steps,
// and stops at the first thing that it meets.
Vec2 fly(const CollisionMap& map, const Box& body, Vec2 move) {
    if (map.has_shapes()) return map.sweep_line(body, move);
    constexpr int step_pixels = 4;
    const bool straight = move.x == 0 || move.y == 0;
    const int steps = straight ? 1 : chebyshev_length(move).floor() / step_pixels + 1;
    Vec2 moved;
    for (int step = 1; step <= steps; ++step) {
        const Vec2 wanted = fraction_of(move, whole_move * step / steps) - moved;
        const Vec2 fits = sweep_axes(map, body.moved(moved), wanted);
        if (fits.x != wanted.x) return moved + Vec2{fits.x, 0};
        moved = moved + fits;
        if (fits.y != wanted.y) break;
    }
    return moved;
}

// Corner correction: a walker that clips a corner by up to half its width steps round it. Otherwise a chaser could see
// its target past the corner and push against the wall for ever.
Vec2 round_corner(const CollisionMap& map, const Box& body, Vec2 walk, Vec2 moved, bool rounds_solids) {
    const bool horizontal = abs(walk.x) >= abs(walk.y);
    const Fixed forward = horizontal ? walk.x : walk.y, sideways = horizontal ? walk.y : walk.x;
    if ((horizontal ? moved.x : moved.y) != 0 || abs(sideways) * 2 > abs(forward)) return moved;
    const Fixed slip = map.corner_slip(body, horizontal, forward, rounds_solids);
    if (slip == 0) return moved;
    const Fixed step = std::clamp(slip, -abs(forward), abs(forward));
    if (step != slip) return horizontal ? Vec2{0, step} : Vec2{step, 0};
    // The body enters the gap at once, or its own sideways motion could carry it out of line again.
    const Fixed onward = forward > 0 ? epsilon : Fixed::from_raw(-1);
    return horizontal ? Vec2{onward, step} : Vec2{step, onward};
}

// Moves a body out of the solid creatures that it is in, by the shortest way that no wall blocks. It goes at most
// `speed` further than the solid has just moved.
void push_out(Simulation& sim, const CollisionMap& map, Slot slot, Fixed speed) {
    Creatures& c = sim.creatures;
    const Box& own = sim.kind_of(slot).physics.box;
    const auto is_inside = [&](Slot solid, const Box& other) {
        return overlaps(box_at(own, c.position[slot]), other) && solid != slot;
    };
    map.each_solid_where(sim.body_of(slot), is_inside, [&](Slot solid, const Box& other) {
        const Box body = sim.body_of(slot);
        if (solidity_of(sim, solid) != Solidity::yes) return;
        std::optional<Vec2> best;
        for (const Vec2 escape : {Vec2{other.x - body.right(), 0}, Vec2{other.right() - body.x, 0},
                                  Vec2{0, other.y - body.bottom()}, Vec2{0, other.bottom() - body.y}}) {
            if ((!best || manhattan_length(escape) < manhattan_length(*best)) && slide(map, body, escape) == escape)
                best = escape;
        }
        const Fixed limit = manhattan_length(sim.last_move_of(solid)) + speed;
        c.position[slot] = c.position[slot] + towards({}, best.value_or(Vec2{}), limit);
    });
}

// One body's step after crowd separation: the part that it walks, and the part that its neighbours push it.
struct CrowdStep {
    Vec2 walk;
    Vec2 push;
};

// The fast path, for bodies that only walk and have nothing in their way.
class Walkers {
public:
    explicit Walkers(Creatures& c)
        : flags_(c.flags.data()),
          drifts_(c.drift.data()),
          positions_(c.position.data()),
          velocities_(c.velocity.data()),
          desired_(c.desired_velocity.data()) {}

    // Returns 0 if the body does nothing but walk in this tick.
    BESTIARY_HOT std::uint64_t disturbance(Slot slot) const {
        constexpr unsigned unusual = bit(Flag::frozen) | bit(Flag::leaving) | bit(Flag::arriving) |
                                     bit(Flag::at_dead_end) | bit(Flag::blocked) | bit(Flag::has_right_of_way);
        return (flags_[slot] & unusual) | bits_of(drifts_[slot]);
    }

    // Returns 0 if the body has not moved.
    BESTIARY_HOT std::uint64_t take_plain_step(Slot slot, Vec2 end) const {
        const std::uint64_t change = bits_of(positions_[slot]) ^ bits_of(end);
        positions_[slot] = end;
        velocities_[slot] = desired_[slot];
        desired_[slot] = {};
        return change;
    }

private:
    static std::uint64_t bits_of(const Vec2& vector) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &vector, sizeof bits);
        return bits;
    }

    const std::uint16_t* flags_;
    const Vec2* drifts_;
    Vec2* positions_;
    Vec2* velocities_;
    Vec2* desired_;
};

// Moves at most a chunk of one kind's creatures, which have the same settings.
class Mover {
public:
    Mover(Simulation& sim, const Kind& kind, const BodySettings& body, std::span<const Slot> slots)
        : sim_(sim), c_(sim.creatures), kind_(kind), body_(body), map_(sim, body.through), slots_(slots) {
        if (are_consecutive(slots)) {
            std::copy_n(&c_.position[slots.front()], slots.size(), &c_.previous_position[slots.front()]);
        } else {
            for (const Slot slot : slots) c_.previous_position[slot] = c_.position[slot];
        }
        PackedVectors positions, walks;
        steps_.positions = packed(c_.position, slots, positions);
        const bool accelerates = !is_always_zero(VariableId::acceleration);
        if (accelerates) {
            for (std::size_t i = 0; i < slots.size(); ++i) walks.set(i, accelerated(slots[i]));
            walks.clear_spare_lanes(slots.size());
        }
        steps_.walks = accelerates ? walks.parts.data() : packed(c_.desired_velocity, slots, walks);
        separate_crowd(sim, kind, slots, steps_);
        steps_.positions = steps_.walks = nullptr;  // They may point into arrays that end with this function.
        only_walks_ = !accelerates && !kind.physics.rides && (body.slides || !map_.has_shapes()) &&
                      (sim.game->has_height || is_always_zero(VariableId::gravity));
    }

    // Moves the bodies, and returns true if any has moved. `marks` may be null.
    bool move_all(const SolidMarks* marks) {
        if (only_walks_ && !kind_.physics.can_be_solid) return move_together(marks);
        Fixed& slack = sim_.spatial_hashes[kind_.physics.spatial_hash].slack;
        bool moved = false;
        const Walkers walkers(c_);
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            const bool is_plain = only_walks_ && walkers.disturbance(slots_[i]) == 0 && is_step_free(map_, i);
            if (is_plain ? walkers.take_plain_step(slots_[i], steps_.ends[i]) == 0 : !move(i)) continue;
            moved = true;
            if (kind_.physics.can_be_solid) slack = std::max(slack, manhattan_length(sim_.last_move_of(slots_[i])));
        }
        return moved;
    }

private:
    // Moves bodies that are never in each other's way, so their order does not matter.
    bool move_together(const SolidMarks* marks) {
        const std::size_t size = slots_.size();
        const bool meets_solids = body_.through == Through::nothing && !sim_.game->solid_kinds.empty();
        // Among whole tiles, only a step onto another tile can meet a wall.
        if ((meets_solids && marks == nullptr) || map_.has_shapes() || !body_.slides) {
            std::iota(steps_.crossing.begin(), steps_.crossing.begin() + size, 0U);
            steps_.crossing_count = size;
        }
        std::array<std::uint8_t, chunk_size> is_hindered;
        std::fill_n(is_hindered.begin(), size, 0);
        const bool reads_marks = meets_solids && marks != nullptr;
        // A local map stays in registers while the loop writes to memory.
        const CollisionMap map(sim_, reads_marks ? Through::solids : body_.through);
        for (const std::uint32_t i : std::span(steps_.crossing).first(steps_.crossing_count))
            is_hindered[i] = is_step_free(map, i) ? 0 : 1;
        if (reads_marks) {
            for (const std::uint32_t i : near_solids(*marks)) is_hindered[i] = is_step_free(map_, i) ? 0 : 1;
        }
        std::array<std::uint32_t, chunk_size> others;
        std::size_t count = 0;
        std::uint64_t any_step = 0;
        const Walkers walkers(c_);
        const Slot* const slots = slots_.data();
        for (std::size_t i = 0; i < size; ++i) {
            if ((walkers.disturbance(slots[i]) | is_hindered[i]) == 0) [[likely]] {
                any_step |= walkers.take_plain_step(slots[i], steps_.ends[i]);
            } else {
                others[count++] = static_cast<std::uint32_t>(i);
            }
        }
        bool moved = any_step != 0;
        for (const std::uint32_t i : std::span(others).first(count)) moved |= move(i);
        return moved;
    }

    // Lists the steps that may meet a solid creature, in place of those that cross a tile edge.
    std::span<const std::uint32_t> near_solids(const SolidMarks& marks) {
        const Box body = kind_.physics.box;
        std::size_t count = 0;
        for (std::uint32_t i = 0; i < slots_.size(); ++i) {
            const Vec2 from = c_.position[slots_[i]], to = steps_.ends[i];
            steps_.crossing[count] = i;
            count += marks.may_meet(swept_between(body, from, to)) ? 1 : 0;
        }
        return std::span(steps_.crossing).first(count);
    }

    BESTIARY_HOT bool is_step_free(const CollisionMap& map, std::size_t i) const {
        const Vec2 move = move_of(i);
        return (!kind_.uses.moves && body_.slides && move == Vec2{}) ||
               map.is_step_free(kind_.physics.box, c_.position[slots_[i]], move, slots_[i]);
    }

    // The general path: moves one body, with drift, gravity and walls. It returns true if the body has moved.
    bool move(std::size_t index) {
        const Slot slot = slots_[index];
        if (!c_.active(slot) || (kind_.physics.rides && c_.owner[slot])) return false;
        if (!body_.slides && !map_.is_clear_of_walls(sim_.body_of(slot))) {
            c_.set(slot, Flag::blocked);
            return false;
        }
        const Vec2 from = c_.position[slot];
        if (sim_.game->has_height) map_.heights = heights_of(sim_, slot);
        step(slot, crowd_step(index));
        if (kind_.uses.moves && body_.slides && !sim_.game->solid_kinds.empty())
            push_out(sim_, map_, slot, squeeze_speed);
        map_.heights = {};
        return c_.position[slot] != from;
    }

    bool is_always_zero(VariableId id) const {
        return kind_.is_constant(id) && sim_.read(kind_, slots_.front(), id) == 0;
    }

    CrowdStep crowd_step(std::size_t i) const {
        return {{unchecked(steps_.across.walk[i]), unchecked(steps_.down.walk[i])},
                {unchecked(steps_.across.push[i]), unchecked(steps_.down.push[i])}};
    }

    Vec2 move_of(std::size_t i) const {
        const auto [walk, push] = crowd_step(i);
        return {unchecked(walk.x.raw + push.x.raw), unchecked(walk.y.raw + push.y.raw)};
    }

    Vec2 accelerated(Slot slot) const {
        const Fixed acceleration = acceleration_from(sim_.read(kind_, slot, VariableId::acceleration));
        return acceleration == 0 || c_.has(slot, Flag::arriving)
                   ? c_.desired_velocity[slot]
                   : towards(c_.velocity[slot], c_.desired_velocity[slot], acceleration);
    }

    Vec2 take_desired_velocity(Slot slot) {
        const bool arriving = c_.has(slot, Flag::arriving);
        const Vec2 walk = accelerated(slot);
        c_.velocity[slot] = arriving ? Vec2{} : walk;
        c_.desired_velocity[slot] = {};
        c_.set(slot, Flag::blocked, c_.has(slot, Flag::at_dead_end));
        c_.clear(slot, Flag::arriving, Flag::at_dead_end);
        return walk;
    }

    void step(Slot slot, CrowdStep own) {
        // In a game with height, gravity pulls along z and not along y.
        const Value weight = sim_.game->has_height ? 0 : sim_.read(kind_, slot, VariableId::gravity);
        const Fixed gravity = weight == 0 ? Fixed() : per_tick_squared(Number::from_raw(weight));
        const bool arriving = c_.has(slot, Flag::arriving);
        const Vec2 aim = c_.desired_velocity[slot], desired = take_desired_velocity(slot);
        if (arriving) own.walk = desired;
        if (c_.has(slot, Flag::has_right_of_way) && aim != Vec2{}) own = {desired};
        if (gravity != 0) own = {{own.walk.x, desired.y}, {own.push.x, 0}};

        if (c_.drift[slot] == Vec2{} && gravity == 0 && own.walk + own.push == Vec2{}) return;
        step_among_walls(slot, own, aim, gravity);
    }

    // `aim` is the velocity that the body's rules asked for, before acceleration and its crowd changed that.
    void step_among_walls(Slot slot, const CrowdStep& own, Vec2 aim, Fixed gravity) {
        Vec2& drift = c_.drift[slot];
        drift = {std::clamp(drift.x, -max_body_speed, max_body_speed),
                 std::clamp(drift.y, -max_body_speed, max_body_speed)};
        // Half of this tick's gravity makes the arc the true parabola.
        const Vec2 move = own.walk + own.push + drift + Vec2{0, gravity / 2};
        const Box body = sim_.body_of(slot);
        Vec2 moved = body_.slides ? slide(map_, body, move, gravity) : fly(map_, body, move);

        if (drift != Vec2{} || gravity != 0) {
            drift = drift_after(body, drift, move, moved, gravity);
            const Vec2 slowed = towards({drift.x, gravity == 0 ? drift.y : 0}, {}, body_.drag);
            drift = {slowed.x, gravity == 0 ? slowed.y : drift.y};
        }
        if (moved != move && !body_.slides) {
            c_.set(slot, Flag::blocked);
        } else if (moved != move && own.walk != Vec2{}) {
            const bool follows_path = c_.path_request[slot].of != PathRequest::Of::nothing;
            // A path on the fine grid may graze a solid creature, and a rounded step would then catch on its corner.
            const bool grazes = follows_path && (map_.has_shapes() || c_.has(slot, Flag::needs_fine_grid));
            if (gravity == 0) moved = round_corner(map_, body, own.walk, moved, grazes);
            if (follows_path) brake_on_wall(slot, aim);
            // A body is not `blocked` if only its crowd or its own momentum has carried it against the wall.
            const bool is_carried = aim != Vec2{} && aim != own.walk + own.push && gravity == 0;
            if (is_stopped(slot, own.walk, moved) &&
                (!is_carried || is_stopped(slot, aim, round_corner(map_, body, aim, slide(map_, body, aim), grazes))))
                c_.set(slot, Flag::blocked);
        }
        c_.position[slot] = c_.position[slot] + moved;
    }

    // A body that has run into a wall on its path loses any momentum that is carrying it the wrong way. Otherwise it
    // would slide to and fro past a narrow gap.
    void brake_on_wall(Slot slot, Vec2 aim) {
        Vec2& velocity = c_.velocity[slot];
        if (std::int64_t{velocity.x.raw} * aim.x.raw < 0) velocity.x = 0;
        if (std::int64_t{velocity.y.raw} * aim.y.raw < 0) velocity.y = 0;
    }

    // A wall takes away the part of the drift that leads into it.
    Vec2 drift_after(const Box& body, Vec2 drift, Vec2 move, Vec2 moved, Fixed gravity) const {
        if (map_.has_shapes() && body_.slides && moved != move && moved != Vec2{}) {
            const Vec2 fallen = drift + Vec2{0, gravity};
            const std::optional<Vec2> normal = map_.slanted_wall(body.moved(moved), fallen);
            if (normal && !holds_up(*normal, gravity)) return along_wall(fallen, *normal);
        }
        return {moved.x == move.x ? drift.x : 0, moved.y == move.y ? drift.y + gravity : 0};
    }

    // Whether a body counts as `blocked`. One that follows a path may brush a corner, so it counts only if it has not
    // moved at all. One that waits for a path never counts. Any other counts if it has made less than an eighth of its
    // step.
    bool is_stopped(Slot slot, Vec2 walk, Vec2 moved) const {
        const PathRequest need = c_.path_request[slot];
        if (need.of != PathRequest::Of::nothing) return moved == Vec2{} && !need.is_waiting();
        return manhattan_length(moved) * 8 < manhattan_length(walk) &&
               (moved.x == 0 || moved.y == 0 || map_.slanted_wall(sim_.body_of(slot).moved(moved), walk));
    }

    Simulation& sim_;
    Creatures& c_;
    const Kind& kind_;
    const BodySettings& body_;
    CollisionMap map_;
    std::span<const Slot> slots_;
    CrowdSteps steps_;
    bool only_walks_ = false;  // Whether these bodies can take plain steps.
};

}  // namespace

// Solid creatures move on one thread, because each is in the way of the next. Their spatial hash stays in use
// meanwhile, with a margin for how far they have moved.
void move_free_bodies(Simulation& sim, KindId id) {
    const Kind& kind = sim.game->kind(id);
    Fixed& slack = sim.spatial_hashes[kind.physics.spatial_hash].slack;
    const SolidMarks* const marks = kind.physics.can_be_solid ? nullptr : marks_for_moving(sim, id);
    in_chunks(sim, sim.all(id), !kind.physics.can_be_solid,
              [&](std::span<const Slot> slots, std::vector<Deferred>& movers) {
                  const std::size_t at_once = kind.varies.body ? 1 : slots.size();
                  BodySettings body = kind.physics;
                  bool moved = false;
                  for (std::size_t i = 0; i < slots.size(); i += at_once) {
                      if (kind.varies.body) body = own_body_settings(sim, slots[i]);
                      moved |= Mover(sim, kind, body, slots.subspan(i, at_once)).move_all(marks);
                  }
                  // One entry for each chunk that has moved, so that `slack` is set afterwards on one thread.
                  if (moved) movers.push_back({slots.front()});
              });
    each_deferred(sim, [&](const Deferred&) { slack = std::max(slack, epsilon); });
}

void place_free_body(Simulation& sim, Slot slot, Vec2 wanted) {
    const Kind& kind = sim.kind_of(slot);
    const Physics& physics = kind.physics;
    Vec2& position = sim.creatures.position[slot];
    if (kind.appearance.is_panel && sim.game->view != View::side) {
        position = middle_of_tile(sim, wanted);
        return;
    }
    // Scenery stays where it is put, since a torch may hang on a wall. So does a shot, which could otherwise be moved
    // through a thin wall.
    const bool is_fixed = (kind.team == no_team && !kind.uses.moves) || !slides_along_walls(sim, slot);
    const CollisionMap map = collision_map_for(sim, slot);
    position = map.keep_inside(is_fixed ? Box{} : physics.box, wanted);
    if (is_fixed) return;
    position = position + map.escape_from_walls(physics.box.moved(position));
    if (kind.uses.moves && !physics.can_be_solid) push_out(sim, map, slot, limits::level_side);
}

}  // namespace bestiary::sim
