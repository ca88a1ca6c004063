// Gives an importer one of a game's files or folders, and the files that it names.
#pragma once

#include "bake/game_files.h"
#include "import/level/source_level.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::baker {

// A mistake on a line of the art is reported there, and any other where the path is.
std::optional<SourceSprite> read_source(const Located& path, const GameFiles& files, std::optional<Color> color_key,
                                        Problems& problems);

// The same, of a file that has been read.
std::optional<SourceSprite> import_source(std::string_view bytes, const Located& path, const GameFiles& files,
                                          std::optional<Color> color_key, Problems& problems);

// `which` is a level's name or number, or empty for all.
std::optional<std::vector<SourceLevel>> read_levels(const Located& path, const std::string& which,
                                                    const GameFiles& files, Problems& problems);

}  // namespace bestiary::baker
