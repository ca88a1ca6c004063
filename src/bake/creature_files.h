// Finds the files that define a game's creatures.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bake/game_files.h"
#include "model/node.h"

namespace bestiary::baker {

// Returns the path of every file in creatures/ and its subfolders, shallowest first. Names that begin with a dot are
// skipped. A folder that several symbolic links lead to is listed once, and a link to creatures/, the game's folder or
// a folder above those is not followed.
std::vector<std::string> files_in_creatures(const GameFiles& files, Problems& problems);

// Tells whether a file on disk is inside its game's creatures/ folder, at any depth. It is false if the file's name, or
// that of a folder in between, begins with a dot.
bool is_in_creatures(const std::filesystem::path& file);

// Returns the `sprite` key of one of the game's creatures, with all that it inherits. Returns nothing if the creature
// has none, or if a file that it is like cannot be read.
std::optional<Node> composed_sprite_of(const std::string& creature, const GameFiles& files);

}  // namespace bestiary::baker
