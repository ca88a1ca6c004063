#include "platform/user_data.h"

#include <cerrno>
#include <cstdlib>

#include <SDL.h>

#include "core/files.h"
#include "core/system.h"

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

Result<std::optional<std::string>> read_user_data(const fs::path& path, std::int64_t max_bytes) {
    std::error_code ignored;
    if (fs::status(path, ignored).type() == fs::file_type::not_found) return std::optional<std::string>();
    Result<std::string> text = read_file(path, max_bytes);
    if (!text) return text.problems();
    return std::optional(std::move(*text));
}

Result<Done> write_user_data(const fs::path& path, const std::string& text) { return write_file(path, text); }

Result<Done> with_user_data_lock(const fs::path& path, const std::function<Result<Done>()>& update) {
    // The data's own file is replaced at each write, so it cannot carry the lock.
    const fs::path lock_path = fs::path(path).replace_extension(".lock");
    const File lock = open_file(lock_path, "ab");
    if (!lock) return Problem{{lock_path.string()}, "cannot write it: " + std::generic_category().message(errno)};
    // The wait is limited, because the process that holds the lock may be suspended.
    constexpr int max_wait_ms = 1000;
    for (int waited_ms = 0; waited_ms < max_wait_ms; ++waited_ms) {
        if (try_to_lock(lock.get())) return update();
        SDL_Delay(1);
    }
    return Problem{{path.string()}, "another window of the game is still writing it"};
}

Result<std::optional<std::string>> read_user_save(const fs::path& path) {
    return read_user_data(path, limits::binary_bytes);
}

Result<Done> write_user_save(const fs::path& path, const std::string& bytes) { return write_file(path, bytes); }

Result<Done> remove_user_save(const fs::path& path) {
    std::error_code error;
    fs::remove(path, error);
    return error ? Result<Done>(write_failure(path, error)) : Done{};
}

bool has_late_save_failure() { return false; }

}  // namespace bestiary::platform
