// Messages for a file that the engine cannot find, or would pass over, because of a slip in its name or its place.
#pragma once

#include <string>
#include <vector>

#include "bake/game_files.h"

namespace bestiary::baker {

// The end of a message about a missing file, if a neighbour has its name but for a doubled extension; or else empty.
std::string wrong_extension_hint(const std::string& name, const std::vector<std::string>& neighbours);

// The whole message for a path that leads to no file. `neighbours` are the names of the files in its folder.
std::string missing_file_message(const std::string& path, const std::vector<std::string>& neighbours);

// Creatures, scenarios and sounds are found by listing a folder, so no other file need name them. This warns of each
// one that the listing misses or names wrongly.
Problems find_misnamed_files(const GameFiles& files);

}  // namespace bestiary::baker
