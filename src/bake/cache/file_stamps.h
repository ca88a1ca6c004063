// Records the modification times and sizes of files and folders, so that hot reload can tell when any of them changes.
#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <vector>

#include "bake/layer.h"
#include "core/system.h"

namespace bestiary::baker {

class FileStamps {
public:
    // Call this before reading the file, so that no change is missed. The file need not exist.
    void add(const std::filesystem::path& path) {
        if (!stamps_.contains(path)) stamps_.emplace(path, stamp_of(path));
    }

    bool has_changed() const {
        return std::ranges::any_of(stamps_, [](const auto& entry) { return stamp_of(entry.first) != entry.second; });
    }

    std::vector<std::filesystem::path> paths() const {
        std::vector<std::filesystem::path> all;
        for (const auto& [path, stamp] : stamps_) all.push_back(path);
        return all;
    }

private:
    using Stamp = std::pair<std::int64_t, std::uintmax_t>;

    static Stamp stamp_of(const std::filesystem::path& path) {
        std::error_code ignored;
        return {modification_stamp(path), std::filesystem::file_size(path, ignored)};
    }

    std::map<std::filesystem::path, Stamp> stamps_;
};

}  // namespace bestiary::baker
