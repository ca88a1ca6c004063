// Helpers for file paths: testing whether a path is inside a folder, and hiding private folders.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "core/system.h"

namespace bestiary::core {

// Returns whether `path` is `folder` or lies below it, once links are followed.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

// Returns the nearest folder above `file` that has a game.toml. `file` must be absolute.
std::optional<std::filesystem::path> game_around(const std::filesystem::path& file);

// If the text is an absolute path, or one that climbs out of its folder with "..", this returns only the file's name,
// because the folders may contain a user's name. A path that names no folder, such as "../a.png", is returned
// unchanged, as is any other text. Both kinds of slash are accepted.
std::string_view without_outside_folders(std::string_view text);

// Returns the absolute, normalised path with no trailing slash, so that even "site/" and "." have a filename().
std::filesystem::path normal_absolute_path(const std::filesystem::path& path);

}  // namespace bestiary::core
