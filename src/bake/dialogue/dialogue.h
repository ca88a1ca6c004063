// Adds a game's dialogue, from the Yarn files in `dialogue/`, to the tree of its game.toml.
#pragma once

#include "bake/game_files.h"
#include "model/package.h"

namespace bestiary::baker {

// Returns the paths of the game's Yarn files. A game that has any is merged over stock/dialogue.toml.
std::vector<std::string> find_yarn_files(const GameFiles& files);

// Compiles the Yarn files into `game`, and makes a table of its speakers. Returns false after an error, in which case
// the game's own rules may name variables and nodes that are missing.
bool add_dialogue(const GameFiles& files, Node& game, Problems& problems);

// Fits the dialogue box to the screen and to the portraits. Call it after the art is baked, and before the texts are.
void fit_dialogue_box(Package& package, Size screen);

// Reports each creature with the stock trait `talkable` whose `conversation` names no node.
void check_conversations(const Package& package, Problems& problems);

}  // namespace bestiary::baker
