// Explains why a file is not found or is ignored, when the cause is a slip in its name or its folder.
#pragma once

#include <string>
#include <vector>

#include "bake/game_files.h"

namespace bestiary::baker {

// Returns the end of an error message about a missing file, if one of `neighbours` is that file with a second
// extension, or is game.txt in place of game.toml. Otherwise it returns an empty string.
std::string wrong_extension_hint(const std::string& name, const std::vector<std::string>& neighbours);

// Returns the error message for a path that does not exist. `neighbours` are the names of the files in its folder.
std::string missing_file_message(const std::string& path, const std::vector<std::string>& neighbours);

// Creatures, scenarios (the files in tests/) and sounds are found by listing folders, so a misnamed one would be
// ignored silently. This function returns a warning for each file or folder that looks misnamed or misplaced.
Problems find_misnamed_files(const GameFiles& files);

}  // namespace bestiary::baker
