// Lists and opens the files of a pack, in a folder or in a zip file. Each function throws `ImportError` for a bad one.
#pragma once

#include <string>
#include <vector>

#include "bake/game_files.h"
#include "import/sprite/source_sprite.h"
#include "tools/export/file_set.h"

namespace bestiary::tools::packs {

// Sets the boundary of the files, so that no path or link in a stranger's pack can fetch the user's own pictures.
void keep_to_pack(GameFiles& files, const std::filesystem::path& pack);

bool is_picture_name(const std::string& path);
bool is_jpeg_name(const std::string& path);
std::string with_extension(const std::string& path, const char* extension);
// Returns the paths of the files in and below a folder that may be art.
std::vector<std::string> list_pack(const GameFiles& files, const std::string& folder);
// Returns the files of a zip archive that may be art, each with `folder` and a slash before its path.
FileSet unzip_pack(std::string_view bytes, const std::string& folder);

std::string read_art_bytes(const GameFiles& files, const std::string& path);
// A JPEG is opened with its flat background erased.
SourceSprite open_art(const GameFiles& files, const std::string& path);
// Whether a file is a still picture of one figure.
bool shows_one_figure(const GameFiles& files, const std::string& path);
// Returns the name and the bytes under which a picture goes into a game. A JPEG becomes a PNG of what `open_art` gives.
std::pair<std::string, std::string> copy_of_art(const GameFiles& files, const std::string& path);

}  // namespace bestiary::tools::packs
