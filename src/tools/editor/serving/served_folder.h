// The game's folder as `bestiary edit` lets a page see and change it. Nothing outside the folder can be reached through
// this class, and nothing hidden inside it: folders such as .git and .vscode hold settings that run programs.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include <bestiary/error.h>

#include "tools/layer.h"

namespace bestiary::tools::serving {

// Returns why a page may not name this path, or null if it may. The rules are the same on every system.
const char* fault_in_path(std::string_view path);

// Returns the path below `folder`, unless it has a fault, or passes through a link, a pipe or a device.
Result<std::filesystem::path> plain_path(const std::filesystem::path& folder, const std::string& path);

// A file's version is a hash of its contents, so it stays valid when the file is touched or the server is restarted.
std::string version_of(std::string_view bytes);
inline constexpr const char* no_version = "none";  // The version of a file that does not exist.

class ServedFolder {
public:
    static constexpr int max_entries = 20'000;  // Files and folders together.
    static constexpr std::uintmax_t max_total_bytes = std::uintmax_t{256} << 20;
    static constexpr const char* trash = ".bestiary-trash";

    struct Listing {
        std::map<std::string, std::string> versions;  // By the files' paths.
        std::map<std::string, std::string> left_out;  // Why the page cannot have each of the other visible files.
    };

    explicit ServedFolder(const std::filesystem::path& folder);

    const std::filesystem::path& path() const { return folder_; }
    // Fails if the folder is gone or is past a limit.
    Result<Listing> list();
    // Returns nothing for a file that does not exist.
    Result<std::optional<std::string>> read(const std::string& path) const;
    Result<Done> write(const std::string& path, std::string_view bytes);
    // Moves a file into the trash, and removes the folders that this leaves empty.
    Result<Done> discard(const std::string& path);

private:
    using Clock = std::chrono::steady_clock;

    struct KnownFile {
        std::uintmax_t size = 0;
        std::int64_t stamp = 0;
        std::string version;
        std::optional<Clock::time_point> read_again;
    };

    struct Walk {
        Listing listing;
        int entries = 0;
        std::uintmax_t bytes = 0;
    };

    Result<Done> visit(const std::string& below, Walk& walk);
    void list_file(const std::string& path, Walk& walk);

    std::filesystem::path folder_;
    std::map<std::string, KnownFile> known_;  // Spares a listing from reading the files that have not changed.
};

}  // namespace bestiary::tools::serving
