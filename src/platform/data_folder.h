#pragma once

#include <filesystem>
#include <string>

#include <bestiary/error.h>

namespace bestiary {

// A folder of this name where the system keeps the user's data, made if need be. The name must be a plain one.
Result<std::filesystem::path> data_folder(const std::string& name);

}  // namespace bestiary
