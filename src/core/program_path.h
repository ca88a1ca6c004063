// Finds the executable file of the running program.
#pragma once

#include <filesystem>

namespace bestiary::core {

// Returns an empty path if the system does not say.
std::filesystem::path program_path();

}  // namespace bestiary::core
