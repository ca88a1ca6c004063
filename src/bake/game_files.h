// The files of a game being baked. Paths are relative to its folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "content/keys.h"
#include "core/limits.h"

namespace bestiary {

class GameFiles {
public:
    // `in_memory` holds files that are read in place of any on disk, and must outlive this. With an empty `folder`
    // there are no others.
    GameFiles(std::filesystem::path folder, const std::map<std::string, std::string>& in_memory);

    // A failure is reported at the place that names the file. Letter case and the kind of slash need not match.
    std::optional<std::string> read(const Located& path, Problems& problems,
                                    std::int64_t max_bytes = limits::binary_bytes) const;
    bool exists(const std::string& path) const;
    // The names of the files directly in a folder, sorted, without hidden ones.
    std::vector<std::string> list(const std::string& folder) const;
    // The same of the folders in it.
    std::vector<std::string> list_folders(const std::string& folder) const;
    bool is_folder(const std::string& path) const;

    // For art that is opened by itself, and so has no game to be outside of.
    void allow_outside() { warns_of_outside_ = false; }

private:
    std::vector<std::filesystem::path> matches_on_disk(const std::string& path) const;
    std::vector<std::string> entries(const std::string& folder, bool folders) const;

    bool warns_of_outside_ = true;
    std::filesystem::path folder_;
    const std::map<std::string, std::string>& in_memory_;
};

}  // namespace bestiary
