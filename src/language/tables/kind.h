// The steps that fill in a Kind from its definition. The compiler runs the `declare` steps for every kind before it
// runs any `compile` step.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Returns the sprite whose index the baker stored in this node. The result is null if `node` is null, or if the sprite
// failed to bake.
const Sprite* baked_sprite(const Node* node, const Game& game, Problems& problems);

// Fills in the creature's appearance, collision box and hurtboxes, and the other settings that need no rules compiled.
void declare_creature(const CreatureDef& def, Scope& scope, Problems& problems);
// Declares the states and chooses their clips. Other kinds' rules may refer to the states by name.
void declare_states(const BehaviorDef& def, Scope& scope, Problems& problems);
// Compiles the creature's shapes, its `target`, and the expressions that initialise its built-in variables. It also
// sets each state's `solid` and `cone`.
void compile_creature_keys(const CreatureDef& def, Scope& scope, Problems& problems);
// Compiles the kind's own rules, and the rules, hit and other expressions of each state.
void compile_behavior(const BehaviorDef& def, Scope& scope, Problems& problems);
// Gives the default target to each creature that needs one and has no key `target`. Another kind's rule, such as
// `owner.sees`, can be the reason, so call this after all rules are compiled. `scopes` is indexed by KindId.
void give_default_targets(std::vector<Scope>& scopes);

}  // namespace bestiary::language
