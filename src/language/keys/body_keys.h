// The keys of a creature's `body` table, as the author wrote them. Lengths are in pixels and times are in seconds.
// body_keys.cpp and model/key_list.h document the keys.
#pragma once

#include <optional>
#include <string>

#include "language/keys/variable_keys.h"
#include "model/game.h"

namespace bestiary::language {

struct BodyDef : GivenKeys {
    std::optional<BodyKind> kind;
    std::optional<Vec2> size;
    std::optional<std::string> crowd;  // An empty string means that the creature is in no crowd.
};

// The keys of every type of body. Those of a platformer are all variables.
Keys<BodyDef> common_body_keys();

}  // namespace bestiary::language
