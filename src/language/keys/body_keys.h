// The keys of a creature's `body` table, as the author wrote them. Lengths are in pixels and times are in seconds.
// body_keys.cpp documents each key.
#pragma once

#include <optional>
#include <string>

#include "language/keys/forms.h"
#include "model/game.h"

namespace bestiary::language {

// How late after leaving a ledge a jump still counts as from the ground. It is either a time or a distance.
struct CoyoteDef {
    Time time = Time::ms(100);
    Vec2 reach;  // How far out from the ledge, and how far down.
};

// The keys that only a platformer body uses.
struct PlatformerKeys {
    NumberOrExpr jump_height{40};
    Number jump_time = 0.35;
    NumberOrExpr jumps{1};
    Number jump_cut = 0.5;
    CoyoteDef coyote;
    Number jump_buffer = 0.1;
    Number fall_speed = 400;
    Number air_control = 1;
    Number climb_speed = 50;
    bool wall_jump = false;
    Number wall_slide = 50;  // The key `wall_slide_speed`.
    Fixed dash;              // The key `dash_distance`.
    Number dash_time = 0.15;
    Number dash_rest = 0.3;
    bool wary = true;
};

struct BodyDef : PlatformerKeys {
    std::optional<BodyKind> kind;
    std::optional<Vec2> size;
    NumberOrExpr speed{60};
    NumberOrExpr acceleration;
    std::optional<NumberOrExpr> gravity;
    Number drag = 600;
    bool slides = true;
    Through through = Through::nothing;
    std::optional<Fixed> corner;  // The key `corner_slip`.
    Number turn_buffer = 0.25;
    Number turn_speed = 150;
    std::optional<std::string> crowd;  // An empty string means that the creature is in no crowd.
};

Keys<BodyDef> common_body_keys();
Keys<PlatformerKeys> platformer_keys();

}  // namespace bestiary::language
