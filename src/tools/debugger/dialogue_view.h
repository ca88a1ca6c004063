// Describes the running conversation for the inspector, in the terms of its Yarn files.
#pragma once

#include <string>
#include <vector>

#include "sim/state/simulation.h"
#include "tools/layer.h"

namespace bestiary::tools {

struct DialogueView {
    std::string node;     // It is empty between conversations.
    std::string speaker;  // It is empty if the line has none.
    // The line in the box, or else the command that the conversation is waiting in, as the rule that it became.
    const Node* line = nullptr;
    std::vector<const Node*> choices;
    std::vector<VariableId> variables;  // Those of the game that any node reads or sets, in their order.
    std::vector<std::string> visits;    // For each node that has been finished, a text such as "Elder 2".
};

// The game must have dialogue.
DialogueView view_dialogue(const Simulation& sim);

}  // namespace bestiary::tools
