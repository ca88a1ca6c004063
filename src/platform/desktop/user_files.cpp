// Implements user data as ordinary files.
#include <cerrno>
#include <chrono>
#include <thread>

#include "core/files.h"
#include "core/system.h"
#include "platform/user_data.h"

namespace bestiary::platform {

namespace fs = std::filesystem;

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
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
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
