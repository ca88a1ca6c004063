// A game's compiled dialogue. The baker turns Yarn into short blocks of ordinary steps, and all that a conversation
// remembers is in hidden variables of the game. A block's key is a hash of what its author wrote, so a variable that
// holds one means the same place after the dialogue has been edited.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "model/interface.h"

namespace bestiary::model {

// The names of the hidden variables start with this.
inline constexpr std::string_view dialogue_prefix = "dialogue.";

// The variables that the engine itself uses. They have consecutive ids, in this order.
enum class DialogueVariable : std::uint8_t {
    node,   // The name of the node that `talk` or a jump has asked for, and that has not begun yet.
    place,  // The key of the present block, or 0 between conversations. A rule jumps by setting it.
    // Where to go on if an edit removes that block: its DialogueBlock::after, or else the key of its node's first
    // block.
    after,
    restart,
    // How far the block's steps have got, as in VariableId::steps_position and the two after it.
    steps_position,
    steps_wait,
    steps_lasting,
    // The rest are cleared as each block begins.
    speaker,
    answer,  // The key of the chosen option's block, or -1 once the player has dismissed a line.
    line,    // The key of the line's text, or 0. One such variable for each choice follows.
};

// Blocks run in order, unless one jumps.
struct DialogueBlock {
    Value key = 0;
    Value after = 0;  // A second key, which is a hash of the Yarn statement before the block's own.
    Statements steps;
};

// A line or a choice.
struct DialogueText {
    const Node* source = nullptr;
    std::vector<PlaceholderExpr> placeholders;  // A trace fills in the text with these.
};

struct Dialogue {
    std::vector<DialogueBlock> blocks;    // It is empty in a game without dialogue.
    std::map<Value, std::size_t> by_key;  // Both keys of each block. Of blocks that share one, the first is given.
    Lookup nodes;                         // From a node's name to the key of its first block.
    // The texts that the line, and then each choice, can show, by their keys.
    std::vector<std::map<Value, DialogueText>> texts;
    VariableId first_variable{};
    ScreenId screen = 0;  // The box that shows lines and choices.

    VariableId variable(DialogueVariable which) const { return first_variable + static_cast<std::size_t>(which); }
    // Returns the index in `texts` that belongs to a variable. It is out of range if the variable holds no text.
    std::size_t text_slot_of(VariableId id) const {
        return static_cast<std::size_t>(id) - static_cast<std::size_t>(variable(DialogueVariable::line));
    }
};

}  // namespace bestiary::model
