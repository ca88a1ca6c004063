// Connects the importers to a game's files. These functions read a sprite or a map, let its importer open the other
// files that it refers to, and add the importer's problems to the game's.
#pragma once

#include "bake/game_files.h"
#include "import/level/source_level.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::baker {

// Imports the art file, or the folder of frames, at `path`. Pixels of the colour `color_key` become transparent. An
// error that has a line in the art file is reported at that line, and any other where `path` was written.
std::optional<SourceSprite> read_source(const Located& path, const GameFiles& files, std::optional<Color> color_key,
                                        Problems& problems);

// Does what `read_source` does, for a file whose bytes have already been read.
std::optional<SourceSprite> import_source(std::string_view bytes, const Located& path, const GameFiles& files,
                                          std::optional<Color> color_key, Problems& problems);

// Imports a Tiled map or an LDtk project. `which` is a level's name or number, or empty for all its levels.
// `project` is the path of the map's Tiled project from the map's folder, or empty.
std::optional<std::vector<SourceLevel>> read_levels(const Located& path, const std::string& which,
                                                    const std::string& project, const GameFiles& files,
                                                    Problems& problems);

}  // namespace bestiary::baker
