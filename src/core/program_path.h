#pragma once

#include <filesystem>

namespace bestiary::core {

// The file that this process runs. Empty if the system does not say.
std::filesystem::path program_path();

}  // namespace bestiary::core
