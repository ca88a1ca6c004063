// Finds the folder in which the desktop keeps the user's data.
#include <cstdlib>

#include <SDL.h>

#include "core/files.h"
#include "platform/user_data.h"

namespace bestiary::platform {

namespace fs = std::filesystem;

Result<fs::path> user_data_folder(const std::string& name) {
#ifdef _WIN32
    // SDL would ask the Windows shell for this folder. APPDATA normally names the same one, and is tried first so that
    // a portable install can point it elsewhere.
    if (const char* app_data = std::getenv("APPDATA"); app_data != nullptr && fs::path(app_data).is_absolute()) {
        const fs::path folder = fs::path(app_data) / "bestiary" / name;
        std::error_code error;
        fs::create_directories(folder, error);
        return error ? Result<fs::path>(write_failure(folder, error)) : folder;
    }
#else
    // The XDG specification says to ignore a path that is empty or relative, but SDL would use it.
    const char* data_home = std::getenv("XDG_DATA_HOME");
    if (data_home != nullptr && !fs::path(data_home).is_absolute()) unsetenv("XDG_DATA_HOME");
#endif
    char* text = SDL_GetPrefPath("bestiary", name.c_str());
    if (text == nullptr) return Problem{{}, std::string("there is no folder for the user's data: ") + SDL_GetError()};
    fs::path path(reinterpret_cast<const char8_t*>(text));
    SDL_free(text);
    return path;
}

}  // namespace bestiary::platform
