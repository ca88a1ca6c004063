// Gives the tools in WebAssembly a folder for the user's data. It is in the module's memory, so a game that is being
// edited keeps its saves for as long as the editor stays open.
#include "core/files.h"
#include "platform/user_data.h"

namespace bestiary::platform {

Result<std::filesystem::path> user_data_folder(const std::string& name) {
    const std::filesystem::path folder = std::filesystem::path("/user-data") / name;
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) return write_failure(folder, error);
    return folder;
}

}  // namespace bestiary::platform
