// A folder of pictures, one for each frame.
#pragma once

#include "import/import_job.h"
#include "import/source_sprite.h"

namespace bestiary::importers {

// Of the files at these paths, which `job` can read, it takes the pictures.
Result<SourceSprite> import_frame_folder(const std::vector<std::string>& paths, ImportJob& job);

}  // namespace bestiary::importers
