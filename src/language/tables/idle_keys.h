// Warns about keys of lights and of the camera that are valid, but that do nothing where they are.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Call these once it is known which variables the rules can change.
void check_lights_have_a_radius(const std::vector<CreatureDef>& creatures, const Game& game, Problems& problems);
void check_camera_keys_take_effect(const CameraDef& camera, const Game& game, Problems& problems);

}  // namespace bestiary::language
