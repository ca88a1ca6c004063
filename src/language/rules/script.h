// Compiles the text of rules and expressions, by running the parser and then the type checker.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/scope.h"

namespace bestiary::language {

// Returns the names of the events on the sprite's frames, which `on.NAME` can handle.
std::set<std::string> frame_events_of(const Sprite& sprite);

Statements compile_statements(const Rules& rules, Context context, Scope& scope, Problems& problems);
Script compile_script(const ScriptDef& def, Scope& scope, Problems& problems);
// For a name, `choices` may list the names that are allowed.
ExprId compile_expression(const Node& source, Type type, Context context, Scope& scope, Problems& problems,
                          const Choices* choices = nullptr);
ExprId compile_number(const NumberOrExpr& amount, Context context, Scope& scope, Problems& problems);
// Returns `no_expr` if the key was not given.
ExprId compile_number(const std::optional<NumberOrExpr>& amount, Context context, Scope& scope, Problems& problems);

}  // namespace bestiary::language
