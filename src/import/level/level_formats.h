// The entry points for maps from the level editors Tiled and LDtk: recognising, importing and drawing them.
#pragma once

#include <string_view>

#include "import/import_job.h"
#include "import/level/source_level.h"

namespace bestiary::importers {

// Whether the path has an extension that a level editor uses, as opposed to that of a text level.
bool is_map_name(std::string_view path);
// Whether the file is a map. Sprite atlases also use .json and .xml, so for those the contents decide.
bool is_map(std::string_view path, std::string_view bytes);

// Returns the index in `names` of the level that `which` refers to. `which` is a number from 0, a level's name, or
// `world/name`.
Result<std::size_t> find_level(const std::vector<std::string>& names, const std::string& which);

// Imports a map, whose format is recognised by its contents. `which` is a level's name, its number from 0, or empty for
// all levels. An error names a file only if it lies in another file, such as a tileset, and the path is then relative
// to the map's folder. So is `project`, which is the path of the Tiled project that the map belongs to, or empty.
Result<std::vector<SourceLevel>> import_levels(std::string_view bytes, ImportJob job, const std::string& which,
                                               const std::string& project = "");

// Draws a level as its editor's image export does: with no background, parallax or LDtk entities, and with each
// animated tile at its first frame. Layers that are hidden in the editor are left out, and so are the layers and groups
// that `hidden` names. The result has straight alpha.
Result<Image> paint_level(const SourceLevel& level, const std::vector<std::string>& hidden);
// Draws the same picture in strips, from the top down, and gives each to `take`, so that a large one needs little
// memory.
Result<Done> paint_level_in_strips(const SourceLevel& level, const std::vector<std::string>& hidden,
                                   const std::function<void(const Image&)>& take);

// Returns the bounds of the pixels that a stamp can touch, with its rotation.
Rect pixels_under(const Stamp& stamp);
// Draws one frame of a stamp into an image of those bounds, with straight alpha. `tint` is that of its layer.
Image paint_stamp(const SourceLevel& level, Stamp stamp, std::size_t frame, Color tint);

}  // namespace bestiary::importers
