// What differs between free bodies, platformers and grid bodies. Systems call through this table and do not test the
// kind. To add a kind of body, fill in one more table.
#pragma once

#include <optional>

#include "sim/navigation/path_step.h"
#include "sim/state/simulation.h"

namespace bestiary::sim {

// The range of a wanderer that does not keep near its home.
inline constexpr Fixed anywhere = Fixed::from_raw(INT32_MAX);

struct BodyOperations {
    // Puts the body at rest at the point, or as near to it as it fits.
    void (*place)(Simulation&, Slot, Vec2 wanted);
    // Moves all creatures of one kind by one tick. Null for platformers, which move last, since others carry them.
    void (*move_all)(Simulation&, KindId);

    // The actions that walk. Each only decides where the body wants to go in this tick.
    void (*steer)(Simulation&, Slot);
    void (*move)(Simulation&, Slot, Angle direction);
    void (*move_to)(Simulation&, Slot, Vec2 point);
    void (*chase)(Simulation&, Slot, Vec2 to_target);
    void (*keep_distance)(Simulation&, Slot, Vec2 to_target, Fixed near, Fixed far);
    void (*flee)(Simulation&, Slot, Vec2 to_target);
    void (*avoid)(Simulation&, Slot, GroupId threats);
    void (*wander)(Simulation&, Slot, Fixed range);  // `range` may be `anywhere`.

    // Returns the next step of the body's path to `goal`. `target` is the creature that stands there, if it is chasing
    // one.
    PathStep (*find_path)(Simulation&, Slot, Vec2 goal, CreatureId target);
    // Returns where a search for the body's path starts.
    Vec2 (*path_start)(const Simulation&, Slot) = [](const Simulation& sim, Slot slot) {
        return sim.creatures.position[slot];
    };
    // Returns the box with which the body touches others, relative to its position.
    Box (*touch_box)(const Simulation&, Slot) = [](const Simulation& sim, Slot slot) {
        return sim.kind_of(slot).physics.box;
    };
    // Returns how far its player turns the body in this tick, in a first-person game.
    Angle (*turn_by_player)(Simulation&, Slot);

    bool walks_only_sideways = false;  // It gets up and down by jumping, falling and climbing.
    bool faces_four_ways = false;      // It faces only along the rows and columns.
    bool walks_freely = false;         // It can follow a flow field in any direction, and stop exactly on a point.
    bool is_pushed_by_crowd = false;   // The other bodies of its crowd push it away.
    Time least_camera_lag;             // In the first person, this smooths turns that the body makes all at once.
};

extern const BodyOperations free_body_operations;
extern const BodyOperations platformer_operations;
extern const BodyOperations grid_body_operations;

inline const BodyOperations& operations_of(const Kind& kind) {
    static constexpr const BodyOperations* by_kind[] = {&free_body_operations, &platformer_operations,
                                                        &grid_body_operations};
    return *by_kind[static_cast<std::size_t>(kind.physics.kind)];
}

inline const BodyOperations& operations_of(const Simulation& sim, Slot slot) {
    return operations_of(sim.kind_of(slot));
}

}  // namespace bestiary::sim
