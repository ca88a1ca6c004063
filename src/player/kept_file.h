// The values that a game keeps from run to run, as JSON among the user's data.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

#include <bestiary/world.h>

namespace bestiary {

// Makes the file's folder, but not the file.
Result<std::filesystem::path> kept_path(const std::string& game_id);

class KeptSaver {
public:
    // What stays as it was `at_start` is not written, so that an edit of its first value still counts.
    explicit KeptSaver(const std::string& game_id, Kept at_start = {});

    // True at most once a second.
    bool is_due(std::chrono::nanoseconds now);
    // Writes only what has changed, and never over a file that it cannot read. A failure is one warning.
    void save(const Kept& kept);

private:
    std::filesystem::path path_;  // Empty if nothing may be saved.
    Kept saved_;
    std::optional<std::chrono::nanoseconds> last_due_;
    bool warned_ = false;
};

}  // namespace bestiary
