// Gives an importer one of a game's files or folders, and the files that it names.
#pragma once

#include "bake/game_files.h"
#include "import/source_sprite.h"

namespace bestiary {

// A mistake on a line of the art is reported there, and any other where the path is.
std::optional<SourceSprite> read_source(const Located& path, const GameFiles& files, std::optional<Color> color_key,
                                        Problems& problems);

}  // namespace bestiary
