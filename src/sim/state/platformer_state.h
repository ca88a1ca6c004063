// Defines the part of the world's state that only platformer bodies have. Positions are in pixels, and speeds are in
// pixels per tick.
#pragma once

#include <array>
#include <cstdint>

#include <bestiary/world.h>

#include "sim/layer.h"

namespace bestiary::sim {

// What holds a body up.
enum class Footing : std::uint8_t { ground, air, ladder };

// A body's physical state. With the body's input, it decides the next tick, so pathfinding can simulate a copy of it.
struct Motion {
    Vec2 at;
    Vec2 speed;
    Fixed drift;                      // The horizontal speed from knockback.
    Fixed carried;                    // The horizontal speed kept from a moving platform that the body jumped off.
    Vec2 ledge;                       // Where the body last stood or climbed.
    CreatureId platform;              // The solid creature, such as a moving platform, that the body stands on.
    std::uint8_t air_ticks = 0;       // Ticks since the body left the ground.
    std::uint8_t jump_buffer = 0;     // The jump buffer: ticks for which a press of jump still counts.
    std::uint8_t air_jumps = 0;       // Counts jumps in mid-air, for double jumps.
    std::uint8_t dash_left = 0;       // Ticks until the dash ends.
    std::uint8_t dash_cooldown = 0;   // Ticks until the body may dash again.
    std::uint8_t wall_jump_left = 0;  // Ticks for which a wall jump still pushes the body.
    Footing footing = Footing::ground;
    bool is_off_edge = false;  // The last move went past the floor's edge, so the body falls from the next tick.
    bool has_coyote = false;   // Coyote time: the body walked off an edge, and may briefly still jump.
    bool can_cut = false;      // Releasing the jump button would cut this jump short.
    bool has_dashed = false;   // The body has used its one dash in the air.
    bool clings = false;       // The body is sliding down a wall.

    // Whether nothing will hold the body up in the next tick.
    bool is_aloft() const { return footing == Footing::air || is_off_edge; }

    bool operator==(const Motion&) const = default;
};

// One change of simulated input during a JumpPlan. It holds until the next JumpInput.
struct JumpInput {
    enum class Act : std::uint8_t { none, jump, drop, dash, climb_up, climb_down };

    std::uint8_t tick = 0;       // Counted from 0 at the start of the plan.
    std::int8_t direction = 0;   // The horizontal input: -1 is left, 1 is right, and 0 is none.
    Act act = Act::none;         // The button that is pressed in the input's first tick. A climb is held.
    bool releases_jump = false;  // Whether the jump button is released.
};

// A planned sequence of inputs that takes a body from where it is to a floor or a ladder.
struct JumpPlan {
    std::array<JumpInput, 8> inputs{};
    std::uint8_t count = 0;    // How many of `inputs` are used.
    bool uses_spring = false;  // A bounce is part of the plan, and so does not end it.
    std::uint16_t ticks = 0;   // How long the jump takes.
};

// What rules ask of a body in one tick, besides walking.
struct MoveRequests {
    Fixed climb;                // The movement along a ladder. Negative is up.
    bool steered = false;       // A player's input drives the body.
    bool follows_path = false;  // Pathfinding drives the body.
    bool jump = false;
    bool drop = false;  // The body drops through a one-way platform.
    bool dash = false;
    std::array<std::uint8_t, 3> unused{};
};

// Everything that one platformer body remembers between ticks.
struct PlatformerState {
    std::uint32_t route = 0;  // One more than an index into LedgeState::routes, or 0.
    Motion motion;
    Vec2 platform_at;  // Where Motion::platform was a tick ago.
    MoveRequests requests;
    JumpPlan plan;                  // The jump that the body is making or last made.
    std::uint16_t plan_tick = 0;    // How many ticks of `plan` have been played.
    std::uint8_t search_delay = 0;  // Ticks until the body may search for a jump of its own again.
    bool has_path = false;          // Whether the body is following a path that reaches its goal.

    bool follows_plan() const { return plan_tick < plan.ticks; }
};

}  // namespace bestiary::sim
