// Files that belong together, by their paths within one folder.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <bestiary/error.h>

namespace bestiary {

using FileSet = std::map<std::string, std::string>;

// With no `..` left in its middle, which is how `write_together` takes it: a guard must look at the same place.
Result<std::filesystem::path> folder_to_write(const std::filesystem::path& typed);
// Absolute, and ending in a name: "site/" and "." have names too.
std::filesystem::path whole_path(const std::filesystem::path& path);

// None takes its name until all are written, so a full disk leaves what was there. A path may lead out of the folder.
Result<Done> write_together(const FileSet& files, const std::filesystem::path& folder, const std::string& program = "");

}  // namespace bestiary
