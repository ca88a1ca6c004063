// Implements user data in a browser. A path is used as the key of an entry in localStorage.
#include "platform/user_data.h"

#include "platform/web/bridge.h"

namespace bestiary::platform {

namespace fs = std::filesystem;

Result<fs::path> user_data_folder(const std::string& name) {
    if (!page_has_storage()) return Problem{{}, "the browser gives this page no storage"};
    return fs::path("bestiary") / name;
}

// The size is not checked, because the browser limits its storage to a few megabytes.
Result<std::optional<std::string>> read_user_data(const fs::path& path, std::int64_t /*max_bytes*/) {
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

}  // namespace bestiary::platform
