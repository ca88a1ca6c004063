// Compiles Yarn to rules. It adds hidden variables to game.toml's tree, and the key `dialogue`, which is a list of
// three:
//
//     nodes     a table from each title, as written and in lower case, to the key of the node's first block
//     blocks    a list of blocks. Each is a list whose own number is its key, and whose items are its second key and
//               then its steps. model/dialogue/dialogue.h explains them
//     texts     a list of the lines, and then a list for each position in a menu of choices. A text's number is its key
#pragma once

#include "bake/dialogue/yarn_parser.h"
#include "language/keys/keys.h"

namespace bestiary::baker {

// `game` must have been merged over stock/dialogue.toml. Returns the speaker and the place of each line
// that has one.
std::vector<Located> compile_yarn(const std::vector<YarnNode>& nodes, Node& game, Problems& problems);

}  // namespace bestiary::baker
