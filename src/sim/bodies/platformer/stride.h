// One tick of a platformer body. Play and planning both run this, so a planned jump is one that it lands.
#pragma once

#include "sim/collision/collision_map.h"

namespace bestiary::sim {

// Speeds are pixels a tick.
struct PlatformerParams {
    Box body;
    Fixed speed;
    Fixed acceleration;  // 0 is at once.
    Fixed gravity;
    Fixed drag;
    Fixed jump_height;
    int jumps = 0;
    PlatformerDef agility;

    bool operator==(const PlatformerParams&) const = default;
};

// What a standing body refuses to walk into. Both kinds of care keep it out of hazards.
enum class Care : std::uint8_t { none, keeps_footing, keeps_from_edges };

struct Intent {
    Fixed walk;
    Fixed climb;
    bool stops = false;  // The walk is exact, and ends at rest.
    bool presses_jump = false;
    bool may_jump = false;  // Whether a press is acted on in this tick, or has to wait.
    bool lets_go = false;
    bool is_full_jump = false;  // Letting go will not cut it short.
    bool drops = false;
    std::int8_t dash = 0;  // Its way.
    Care care = Care::none;
};

struct Outcome {
    int jump = 0;  // 1 from the ground or a wall, and more in the air.
    Fixed impact;
    bool landed = false;
    bool dashed = false;
    bool blocked = false;
    bool is_hurt = false;
    bool is_lost = false;  // Below the level.
};

Outcome stride(const CollisionMap& ground, const PlatformerParams& params, const Intent& intent, Motion& motion);
// The same, but quicker, for a body that only walks on through open air. False, having done nothing, if it may not be.
bool glide(const CollisionMap& ground, const PlatformerParams& params, Fixed walk, Motion& motion);

// At rest.
inline Motion standing_at(Vec2 at, Footing footing = Footing::ground) {
    return {.at = at, .ledge = at, .footing = footing};
}

// Whether a jump in its next tick would count as from the ground.
bool can_spring(const PlatformerParams& params, const Motion& motion);
// The way to a wall that it could jump off, or 0.
int wall_beside(const CollisionMap& ground, const PlatformerParams& params, const Motion& motion);
// Up, or down, with no jump.
void launch(Motion& motion, Fixed speed);
Fixed speed_for_height(const PlatformerParams& params, Fixed height);

Intent intent_of(const PlatformerParams& params, const Stroke& stroke, int tick);
Intent intent_of(const PlatformerParams& params, const Leap& leap, int tick);

}  // namespace bestiary::sim
