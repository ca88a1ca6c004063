// Gives the web editor's Inspector panel its facts as JSON, and makes the changes that it asks for.
#pragma once

#include "tools/debugger/debugger.h"
#include "tools/editor/requests.h"

namespace bestiary::tools::editor {

// Describes the creatures that can be selected and, under `creature`, the one that is. The rules are those of the state
// called `shown_state`, or of the creature's present state if it has no such state.
Json inspect_selected(Debugger& debugger, const std::string& shown_state);

// `value` has the form that `inspect_selected` gives. The name "position" moves the selected creature.
Result<Done> change_selected_variable(Debugger& debugger, const std::string& name, const Json& value);
Result<Done> force_selected_state(Debugger& debugger, const std::string& name);

}  // namespace bestiary::tools::editor
