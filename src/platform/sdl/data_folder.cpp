#include "platform/data_folder.h"

#include <SDL.h>

namespace bestiary {

Result<std::filesystem::path> data_folder(const std::string& name) {
    char* text = SDL_GetPrefPath("bestiary", name.c_str());
    if (text == nullptr) return Problem{{}, std::string("there is no folder for the user's data: ") + SDL_GetError()};
    std::filesystem::path path(reinterpret_cast<const char8_t*>(text));
    SDL_free(text);
    return path;
}

}  // namespace bestiary
