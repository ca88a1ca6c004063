// Finds the files that define a game's creatures.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bake/game_files.h"

namespace bestiary::baker {

// The paths of all files in creatures/ and in its subfolders, the shallowest first. A folder that several links lead
// to is listed once, and a link back to a folder above is not followed.
std::vector<std::string> files_in_creatures(const GameFiles& files, Problems& problems);

// Whether this file on the disk is in its game's creatures/, at any depth.
bool is_in_creatures(const std::filesystem::path& file);

}  // namespace bestiary::baker
