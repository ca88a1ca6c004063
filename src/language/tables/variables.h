// Which variables there are, and where each kind keeps them.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// `brains` has one for each kind.
void declare_variables(const std::vector<const BrainDef*>& brains, Game& game, Symbols& symbols, Problems& problems);
// `creature` is null for a director.
void give_first_values(const BrainDef& brain, const CreatureDef* creature, Scope& scope);
void choose_kept(const std::vector<Located>& keep, const Scope& director, Problems& problems);
// After all rules are compiled.
void lay_out_variables(const Scope& scope);

}  // namespace bestiary::language
