// Questions about where a file is.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace bestiary::core {

// Absolute, with every symbolic link followed. The end of the path need not exist.
std::filesystem::path real_path(const std::filesystem::path& path);

// Whether `path` is `folder` or lies below it, once links are followed.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

// The nearest folder above `file` that has a game.toml. `file` must be absolute.
std::optional<std::filesystem::path> game_around(const std::filesystem::path& file);

// If the text is an absolute path, or one that climbs out of its folder with "..", gives only the file's name, since
// the folders on the way may name the maker. Any other text is given back whole. It takes either kind of slash.
std::string_view without_outside_folders(std::string_view text);

// Absolute, and ending in a name: "site/" and "." have names too.
std::filesystem::path whole_path(const std::filesystem::path& path);

}  // namespace bestiary::core
