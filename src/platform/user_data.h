// Small texts that outlast the program: files in the user's data folder, or entries in a browser's storage.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include <bestiary/error.h>

#include "platform/layer.h"

namespace bestiary::platform {

// A folder of this name, made if need be. The name must be a plain one.
Result<std::filesystem::path> user_data_folder(const std::string& name);
// Nothing if there is no such text yet.
Result<std::optional<std::string>> read_user_data(const std::filesystem::path& path, std::int64_t most_bytes);
Result<Done> write_user_data(const std::filesystem::path& path, const std::string& text);
// Calls `update`, which reads and then writes this text, while no other window of the game may do the same.
Result<Done> with_user_data_lock(const std::filesystem::path& path, const std::function<Result<Done>()>& update);

}  // namespace bestiary::platform
