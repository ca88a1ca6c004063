// Clips from the names of frames: `walk_1.png`, `walk_2.png` and `walk_10.png` are the clip `walk`, in that order.
#pragma once

#include "import/source_sprite.h"

namespace bestiary::importers {

// In the order of their first frames. Frames with only a number for a name make `idle`.
std::vector<SourceTag> tags_from_names(const std::vector<SourceFrame>& frames);

// Folders are joined by `_`, and one whose name is repeated within it is left out: `run/orc_run` gives `orc_run`.
std::string clip_name_of(std::string_view path);

// Keeps the tags that begin with this word or words, less those.
void keep_prefixed(std::vector<SourceTag>& tags, const std::string& prefix);

}  // namespace bestiary::importers
