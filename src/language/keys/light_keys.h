// The forms of the key `light`. model/key_list.h declares and documents the keys in its table. Each form also accepts
// `false`, which puts out an inherited light.
#pragma once

#include "language/keys/variable_keys.h"

namespace bestiary::language {

Form<GivenKeys> creature_light_form();
// A state gives only the keys in which its light differs from the creature's.
Form<LightKeys> state_light_form();
// The light of a tile or of a burst of particles, which no rule can change.
Form<LightDef> fixed_light_form();

}  // namespace bestiary::language
