// Reads and writes small texts and saved games that persist between runs. On the desktop they are files in the user's
// data folder. In a browser the texts are entries in local storage, and web/page/saves.js stores the saves.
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

// These are for the files of saved games, which are binary and may be large. A file is replaced whole or not at all.
Result<std::optional<std::string>> read_user_save(const std::filesystem::path& path);
Result<Done> write_user_save(const std::filesystem::path& path, const std::string& bytes);
Result<Done> remove_user_save(const std::filesystem::path& path);
// A browser finishes a write later. This returns true once for such a write that has failed, and never on the desktop.
bool has_late_save_failure();

}  // namespace bestiary::platform
