// Makes the resources of a game's Windows program: its bundle, its icon, and the names that Explorer shows.
#pragma once

#include <bestiary/content.h>

#include "tools/export/pe_file.h"

namespace bestiary::tools {

Resources game_resources(const Content& content, std::string bundle, std::string manifest);

// Whether these are the bytes of a program that has such resources, even if it has been signed since.
bool has_game_resources(std::string_view program);

}  // namespace bestiary::tools
