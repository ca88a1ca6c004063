#include "platform/user_data.h"

#include <SDL.h>

#include "core/files.h"

namespace bestiary {

namespace fs = std::filesystem;

Result<fs::path> user_data_folder(const std::string& name) {
    char* text = SDL_GetPrefPath("bestiary", name.c_str());
    if (text == nullptr) return Problem{{}, std::string("there is no folder for the user's data: ") + SDL_GetError()};
    fs::path path(reinterpret_cast<const char8_t*>(text));
    SDL_free(text);
    return path;
}

Result<std::optional<std::string>> read_user_data(const fs::path& path, std::int64_t most_bytes) {
    std::error_code ignored;
    if (fs::status(path, ignored).type() == fs::file_type::not_found) return std::optional<std::string>();
    Result<std::string> text = read_file(path, most_bytes);
    if (!text) return text.problems();
    return std::optional(std::move(*text));
}

Result<Done> write_user_data(const fs::path& path, const std::string& text) { return write_file(path, text); }

}  // namespace bestiary
