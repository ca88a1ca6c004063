// Fills in a Kind, step by step in this order.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// The sprite whose index baking put in this node, if there is a node and it had no mistake.
const Sprite* baked_sprite(const Node* node, const Game& game, Problems& problems);

// Its looks and body.
void lower_figure(const CreatureDef& def, Scope& scope, Problems& problems);
// Their names and clips, which other kinds' rules may need.
void declare_states(const BrainDef& def, Scope& scope, Problems& problems);
// Its shapes, its target, and the keys that are expressions.
void compile_figure(const CreatureDef& def, Scope& scope, Problems& problems);
void compile_brain(const BrainDef& def, Scope& scope, Problems& problems);

// The keys that start a built-in variable.
std::vector<std::pair<VariableId, Amount>> variable_keys(const CreatureDef& def, const Game& game);

}  // namespace bestiary::language
