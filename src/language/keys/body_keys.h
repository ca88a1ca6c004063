// A creature's `body` table.
#pragma once

#include <optional>
#include <string>

#include "language/keys/forms.h"
#include "model/game.h"

namespace bestiary::language {

// A time, or else a distance.
struct CoyoteDef {
    Time time = Time::ms(100);
    Vec2 reach;
};

struct PlatformerKeys {
    Amount jump_height{40};
    Number jump_time = 0.35;
    Amount jumps{1};
    Number jump_cut = 0.5;
    CoyoteDef coyote;
    Number jump_buffer = 0.1;
    Number fall_speed = 400;
    Number air_control = 1;
    Number climb_speed = 50;
    bool wall_jump = false;
    Number wall_slide = 50;
    Fixed dash;
    Number dash_time = 0.15;
    Number dash_rest = 0.3;
    bool wary = true;
};

struct BodyDef : PlatformerKeys {
    std::optional<BodyKind> kind;
    std::optional<Vec2> size;
    Amount speed{60};
    Amount acceleration;
    std::optional<Amount> gravity;
    Number drag = 600;
    bool slides = true;
    Through through = Through::nothing;
    std::optional<Fixed> corner;
    Number turn_buffer = 0.25;
    Number turn_speed = 150;
    std::optional<std::string> crowd;  // Empty for none.
};

Form<BodyDef> body_table();
Keys<BodyDef> common_body_keys();
Keys<PlatformerKeys> platformer_keys();

}  // namespace bestiary::language
