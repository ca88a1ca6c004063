// Chooses the text of the label that a key hint such as `{key(jump)}` has on each device. The baker asks which texts a
// hint can need, so as to shape them (lay out their glyphs), and the compiler then builds the hint from those texts.
#pragma once

#include "language/keys/definitions.h"
#include "language/rules/syntax.h"
#include "model/key_hints.h"

namespace bestiary::language {

// Tells whether the expression in a placeholder is a key hint. A bare `key` is a variable like any other.
bool is_key_hint(const Syntax& tree);
// Reads the arguments of a key hint, whose text is `source`.
std::optional<NamedControl> read_key_hint(const Syntax& tree, const Node& source, const Controls& controls,
                                          Problems& problems);

// A part of a label before it is shaped. It is the character on `key` if that is set, and otherwise `text`.
struct LabelWords {
    std::string text;
    std::optional<Button> key;
    bool is_touch_text = false;  // The game's author wrote the text, for a touch button.
};

// Returns the labels that a hint may have on any device, whichever touch controls the compiler later chooses. A hint
// with a mistake has none, and the compiler reports it.
std::vector<std::vector<LabelWords>> possible_labels(const Syntax& hint, const GameDef& def);

// Returns the other texts that labels can need once the player has rebound something, apart from the key caps.
const std::vector<std::string>& labels_after_rebinding();

// Gives a hint its labels for these controls, from the texts of its font. Call it after the touch controls are chosen.
void label_key_hint(KeyHint& hint, const Controls& controls, const Game& game);

}  // namespace bestiary::language
