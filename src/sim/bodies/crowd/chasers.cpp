#include "sim/bodies/crowd/chasers.h"

#include "sim/bodies/bodies.h"
#include "sim/bodies/steering.h"
#include "sim/bodies/walking.h"
#include "sim/navigation/pathfinding.h"

namespace bestiary::sim {
namespace {

// Each job has a short loop of its own with few branches, so that the CPU works on several creatures at once. Most of a
// batch has the same target and state as its first creature, and the others chase alone.
class Chasers {
public:
    Chasers(Simulation& sim, const Batch& batch)
        : sim_(sim),
          c_(sim.creatures),
          batch_(batch),
          first_(batch[0].self),
          kind_(sim.kind_of(first_)),
          target_(c_.target[first_]),
          follower_(sim, first_) {}

    void run() {
        find_directions();
        const bool is_steady = kind_.is_constant(VariableId::speed);
        if (is_steady) {
            follow_field([speed = speed_of(sim_, first_)](Slot) { return speed; });
        } else {
            follow_field([&](Slot slot) { return speed_of(sim_, slot); });
        }
        for (const std::size_t i : std::span(turners_).first(turner_count_))
            turn(sim_, batch_[i].self, walking::angle_along(directions_[i].heading));
        if (other_count_ > 0) steer_others(is_steady);
    }

private:
    // A creature that is unlike the first gets no direction.
    BESTIARY_NOT_INLINE void find_directions() {
        const FlowFollower follower = follower_;
        const Vec2* const positions = c_.position.data();
        CellDirection* next = directions_.data();
        for (const Lane& lane : batch_) *next++ = follower.direction_at(positions[lane.self]);

        const CreatureId* const targets = c_.target.data();
        const StateId *const states = c_.state.data(), state = states[first_];
        const std::uint32_t serial = target_.serial;
        next = directions_.data();
        for (const Lane& lane : batch_) {
            if (targets[lane.self].serial != serial || states[lane.self] != state) [[unlikely]]
                *next = {};
            ++next;
        }
        if (sim_.game->solid_kinds.empty()) return;
        for (std::size_t i = 0; i < batch_.size(); ++i) {
            if (c_.has(batch_[i].self, Flag::needs_fine_grid) != c_.has(first_, Flag::needs_fine_grid))
                directions_[i] = {};
        }
    }

    // Steers those that have a direction, and lists those of them that must turn. It also lists the others.
    template <typename Speed>
    BESTIARY_NOT_INLINE void follow_field(Speed speed) {
        const Angle* const headings = c_.heading.data();
        std::uint16_t* const flags = c_.flags.data();
        PathRequest* const requests = c_.path_request.data();
        Vec2* const desired = c_.desired_velocity.data();
        const FlowFieldId field = follower_.field();
        const Lane* const lanes = batch_.begin();
        std::size_t turner_count = 0;
        for (std::size_t i = 0, size = batch_.size(); i < size; ++i) {
            const Slot slot = lanes[i].self;
            const auto [heading, need] = directions_[i];
            if (need == PathRequest::Of::nothing) [[unlikely]] {
                others_[other_count_++] = static_cast<std::uint8_t>(i);
                continue;
            }
            requests[slot] = {need, field};
            flags[slot] &= static_cast<std::uint16_t>(~(bit(Flag::arrived) | bit(Flag::arriving)));
            desired[slot] = walking::velocity_along(heading, speed(slot));
            turners_[turner_count] = static_cast<std::uint8_t>(i);
            turner_count += headings[slot] != walking::angle_along(heading) ? 1 : 0;
        }
        turner_count_ = turner_count;
    }

    // Those with a clear line to the target need no search.
    void steer_others(bool is_steady) {
        std::array<Slot, Batch::capacity> straight;
        std::size_t count = 0;
        for (const std::size_t i : std::span(others_).first(other_count_)) {
            const Slot slot = batch_[i].self;
            if (directions_[i] == straight_to_goal && !touches_target(sim_, slot, to_target(slot))) {
                straight[count++] = slot;
            } else {
                chase(sim_, slot);
            }
        }
        if (count == 0) return;
        const Fixed usual_speed = speed_of(sim_, first_);
        const VariableReader acceleration = sim_.reader(kind_, VariableId::acceleration);
        for (const Slot slot : std::span(straight).first(count)) {
            c_.path_request[slot] = {PathRequest::Of::near, follower_.field()};
            c_.set(slot, Flag::arrived, false);
            walking::walk_exactly(sim_, slot, to_target(slot), is_steady ? usual_speed : speed_of(sim_, slot),
                                  acceleration_from(acceleration(slot)));
        }
        std::array<std::uint16_t, Batch::capacity> angles;
        for (std::size_t i = 0; i < count; ++i) angles[i] = heading_for(sim_, straight[i], to_target(straight[i])).raw;
        for (std::size_t i = 0; i < count; ++i) turn(sim_, straight[i], Angle{angles[i]});
    }

    Vec2 to_target(Slot slot) const {
        const Vec2 from = c_.position[slot], to = c_.position[target_.slot];
        return {unchecked(to.x.raw - from.x.raw), unchecked(to.y.raw - from.y.raw)};
    }

    Simulation& sim_;
    Creatures& c_;
    const Batch& batch_;
    Slot first_;
    const Kind& kind_;
    CreatureId target_;
    FlowFollower follower_;
    std::array<CellDirection, Batch::capacity> directions_;
    std::array<std::uint8_t, Batch::capacity> turners_;  // This and `others_` hold indices into the batch.
    std::array<std::uint8_t, Batch::capacity> others_;
    std::size_t turner_count_ = 0;
    std::size_t other_count_ = 0;
};

}  // namespace

void chase_together(Simulation& sim, const Batch& batch) { Chasers(sim, batch).run(); }

}  // namespace bestiary::sim
