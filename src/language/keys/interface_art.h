// Finds the art that the HUD, the screens and the menus use, in the tree of game.toml. The baker and the compiler must
// agree on which values are art, so both ask here. A value of the wrong form is skipped without a message, because the
// compiler checks these keys later. Pointers lead into the tree that was searched.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "language/layer.h"
#include "model/node.h"

namespace bestiary::language {

struct InterfaceArt {
    // Each `icon` and `empty` that is art itself, and each cell that holds art.
    std::vector<const Node*> icons;
    // The names of the columns that hold art, because an `icon` or an `empty` reads them.
    std::set<std::string> columns;
    // Each panel that has art. It is a path, or a table with the key `sprite`.
    std::vector<const Node*> panels;
};

InterfaceArt find_interface_art(const Node& game);

inline const Node& art_of_panel(const Node& panel) {
    return panel.type == Node::Type::table ? *panel.find("sprite") : panel;
}

}  // namespace bestiary::language
