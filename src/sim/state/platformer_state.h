// The part of the world's state that only platformers have. Speeds are pixels a tick.
#pragma once

#include <array>
#include <cstdint>

#include <bestiary/world.h>

#include "sim/layer.h"

namespace bestiary::sim {

enum class Footing : std::uint8_t { ground, air, ladder };

// All that decides a body's next step, but for what it wants.
struct Motion {
    Vec2 at;
    Vec2 speed;
    Fixed drift;    // Sideways, from knockback.
    Fixed carried;  // Sideways, from the deck that it jumped off.
    Vec2 ledge;     // Where it last stood or climbed.
    CreatureId deck;
    std::uint8_t air_ticks = 0;
    std::uint8_t buffered = 0;  // Ticks for which a press of jump still counts.
    std::uint8_t air_jumps = 0;
    std::uint8_t dash_left = 0;
    std::uint8_t dash_rest = 0;
    std::uint8_t kick_left = 0;  // Ticks for which a wall jump still carries it.
    Footing footing = Footing::ground;
    bool is_off_edge = false;  // Its last step took it past its floor. It falls from the next tick on.
    bool has_coyote = false;
    bool can_cut = false;
    bool has_dashed = false;
    bool clings = false;

    bool operator==(const Motion&) const = default;
};

// What a body does from one tick of a leap on, as a player's fingers would.
struct Stroke {
    enum class Act : std::uint8_t { none, jump, drop, dash, grab };

    std::uint8_t tick = 0;
    std::int8_t way = 0;  // Less than 0 is left.
    Act act = Act::none;  // In its first tick.
    bool lets_go = false;
};

// From rest on one spot to another.
struct Leap {
    std::array<Stroke, 8> strokes{};
    std::uint16_t count = 0;
    std::uint16_t ticks = 0;
};

// What rules ask of it in one tick, besides walking.
struct Orders {
    Fixed climb;  // Less than 0 is up.
    bool steered = false;
    bool routed = false;
    bool jump = false;
    bool drop = false;
    bool dash = false;
    std::array<std::uint8_t, 3> unused{};
};

struct PlatformerState {
    std::uint64_t question = 0;  // A hash of what it last asked a LedgeField,
    std::uint32_t answer = 0;    // and the link that it was told to take.
    Motion motion;
    Vec2 deck_at;  // Where its deck was, a tick ago.
    Orders orders;
    Leap leap;
    std::uint16_t leap_tick = 0;
    std::uint8_t patience = 0;  // Ticks until it may improvise again.
    bool answer_arrives = false;
    bool has_way = false;
    std::array<std::uint8_t, 3> unused{};

    bool is_leaping() const { return leap_tick < leap.ticks; }
};

}  // namespace bestiary::sim
