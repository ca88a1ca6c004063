// Implements user data in a browser. A path is used as the key of an entry in localStorage or, for a save, in
// IndexedDB.
#include "platform/user_data.h"

#include "platform/web/bridge.h"

namespace bestiary::platform {

namespace fs = std::filesystem;

Result<fs::path> user_data_folder(const std::string& name) { return fs::path("bestiary") / name; }

// The size is not checked, because the browser limits its storage to a few megabytes.
Result<std::optional<std::string>> read_user_data(const fs::path& path, std::int64_t /*max_bytes*/) {
    if (!page_has_storage()) return Problem{{}, "the browser gives this page no storage"};
    return from_page(page_read(path.c_str()));
}

Result<Done> write_user_data(const fs::path& path, const std::string& text) {
    if (!page_write(path.c_str(), text.c_str())) return Problem{{path.string()}, "the browser's storage is full"};
    return Done{};
}

// A browser grants a lock only later, in a callback, so the page takes it before it calls the engine to save. See
// `page_request_save`.
Result<Done> with_user_data_lock(const fs::path& /*path*/, const std::function<Result<Done>()>& update) {
    return update();
}

Result<std::optional<std::string>> read_user_save(const fs::path& path) {
    const int size = page_read_save(path.c_str(), nullptr);
    std::optional<std::string> bytes;
    if (size >= 0) page_read_save(path.c_str(), bytes.emplace(static_cast<std::size_t>(size), '\0').data());
    return bytes;
}

Result<Done> write_user_save(const fs::path& path, const std::string& bytes) {
    page_write_save(path.c_str(), bytes.data(), bytes.size());
    return Done{};
}

Result<Done> remove_user_save(const fs::path& path) { return write_user_save(path, ""); }

bool has_late_save_failure() { return page_take_save_failure(); }

}  // namespace bestiary::platform
