// Files that belong together, by their paths within one folder.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <bestiary/error.h>

namespace bestiary {

using FileSet = std::map<std::string, std::string>;

// None takes its name until all are written, so a full disk leaves what was there. A path may lead out of the folder.
Result<Done> write_together(const FileSet& files, const std::filesystem::path& folder);

}  // namespace bestiary
