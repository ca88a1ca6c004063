// From the text of rules to a Script.
#pragma once

#include "content/definitions.h"
#include "content/rules/scope.h"

namespace bestiary {

// The events that `on.NAME` can hear from this art.
std::set<std::string> frame_events_of(const Sprite& sprite);

Script compile_script(const ScriptDef& def, Scope& scope, Problems& problems);
ExprId compile_expression(const Node& source, Type type, Scope& scope, Problems& problems);

}  // namespace bestiary
