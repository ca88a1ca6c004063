// From the text of rules to a Script.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/checker.h"

namespace bestiary::language {

// The events that `on.NAME` can hear from this art.
std::set<std::string> frame_events_of(const Sprite& sprite);

Statements compile_statements(const Rules& rules, Context context, Scope& scope, Problems& problems);
Script compile_script(const ScriptDef& def, Scope& scope, Problems& problems);
ExprId compile_expression(const Node& source, Type type, Context context, Scope& scope, Problems& problems);
ExprId compile_amount(const Amount& amount, Context context, Scope& scope, Problems& problems);
// no_expr for none.
ExprId compile_amount(const std::optional<Amount>& amount, Context context, Scope& scope, Problems& problems);

}  // namespace bestiary::language
