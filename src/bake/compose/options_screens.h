// Fits the stock options screens to one game.
#pragma once

#include "bake/game_files.h"
#include "language/rules/scope.h"

namespace bestiary::baker {

// Merges the stock vertical-look.toml over the stock game.toml. Its item of the options menu follows the look speed.
void add_vertical_look(Node& stock, Node vertical_look);

// Takes the screen `options` out of the stock game.toml, if the game's own (`own`) removes it or has a whole screen of
// that name. The stock menus then lose their item for it, and the pause menu gets the language, the volumes and the
// settings for looking.
void drop_unwanted_options(Node& stock, const Node& own, const GameFiles& files);

// Replaces each menu item that has `each = "controls"` with an item that rebinds each action of each player. Only the
// compiler can tell which actions the rules use, so `director` is the scope of game.toml in a run of it on a copy of
// `game`. The new items' texts are added to those that this run has found.
void add_rebinding_items(Node& game, Scope& director, Problems& problems);

}  // namespace bestiary::baker
