// The folders around a file: the user's home, and those above it in which a search may look.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "core/system.h"

namespace bestiary::core {

// Returns the real path of the user's home folder, or an empty path if that is not known.
inline std::filesystem::path home_folder() {
    for (const char* variable : {"HOME", "USERPROFILE"}) {
        const char* value = std::getenv(variable);
        if (value != nullptr && std::filesystem::path(value).has_relative_path()) return real_path(value);
    }
    return {};
}

// Climbs from a folder through its parents, which are "", "../", "../../" and so on, and returns those that it visited.
// It stops before the first that fails `may_search`, after the first that passes `is_top`, or when it has `most`.
template <typename MaySearch, typename IsTop>
std::vector<std::string> climb_folders(std::size_t most, MaySearch may_search, IsTop is_top) {
    std::vector<std::string> folders;
    for (std::string above; folders.size() < most && may_search(above); above += "../") {
        folders.push_back(above);
        if (is_top(above)) break;
    }
    return folders;
}

}  // namespace bestiary::core
