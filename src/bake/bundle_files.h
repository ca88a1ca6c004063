// A bundle as several files, which is how a web export holds it. Joined in order, they are what `make_bundle` returns.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <bestiary/bake.h>

#include "bake/layer.h"

namespace bestiary::baker {

// The first file has the definitions and the first part, and each later part is a file of its own.
Result<std::vector<std::string>> make_bundle_files(const Content& content, const BakeCache& cache);

// Loads a bundle from a file. If that has only the first part, the others are read from the files beside it.
Result<Content> open_bundle_file(const std::filesystem::path& path, const Extensions& extensions);

}  // namespace bestiary::baker
