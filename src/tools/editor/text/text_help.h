// Completes, explains and colours the text of a game's TOML file while it is being typed. Offsets are in bytes.
#pragma once

#include <bestiary/bake.h>

#include "model/game.h"
#include "tools/editor/text/suggestions.h"
#include "tools/layer.h"

namespace bestiary::tools::text_help {

struct EditedText {
    const GameSource& source;
    const Game* baked = nullptr;  // The last version of the game that baked, if one has.
    std::string path;
    std::string text;
};

// What can stand in a range of the text.
struct Completion {
    std::size_t from = 0;
    std::size_t to = 0;
    Suggestions suggestions;
};

// A part of a rule, with its style: "keyword", "call", "number" or "plain".
struct ColouredRange {
    std::size_t from = 0;
    std::size_t to = 0;
    std::string_view style;
};

// The range ends at the cursor. The suggestions are not narrowed to those that match what has been typed in it.
Completion complete(const EditedText& edited, std::size_t cursor);
// Returns the key, word or name that has the byte at this offset, as the only suggestion. There is none if it is
// unknown.
Completion explain(const EditedText& edited, std::size_t offset);
// Returns the tokens of the rules that overlap a range, in order.
std::vector<ColouredRange> colour_rules(const EditedText& edited, std::size_t from, std::size_t to);

}  // namespace bestiary::tools::text_help
