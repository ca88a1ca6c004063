// Reads and writes small texts that persist between runs. On the desktop they are files in the user's data folder, and
// in a browser they are entries in local storage.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include <bestiary/error.h>

#include "platform/layer.h"

namespace bestiary::platform {

// Returns the user's data folder of this name, and creates it if necessary. The name must be safe as a file name.
Result<std::filesystem::path> user_data_folder(const std::string& name);
// Returns nothing if the text has never been written, and on the desktop fails if it is longer than `max_bytes`.
Result<std::optional<std::string>> read_user_data(const std::filesystem::path& path, std::int64_t max_bytes);
Result<Done> write_user_data(const std::filesystem::path& path, const std::string& text);
// Calls `update`, which may read and then write the text at `path`, while holding a lock against the game's other
// windows. It fails if the lock is not free within about a second. In a browser it takes no lock, because the page must
// already hold one: see `page_request_save` in web/bridge.h.
Result<Done> with_user_data_lock(const std::filesystem::path& path, const std::function<Result<Done>()>& update);

}  // namespace bestiary::platform
