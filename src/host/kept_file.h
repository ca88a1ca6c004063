// The values that a game keeps from run to run, as JSON among the user's data.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <bestiary/world.h>

#include "host/kept_merge.h"

namespace bestiary::host {

// Makes the file's folder, but not the file.
Result<std::filesystem::path> kept_path(const std::string& game_id);

// Stores the changes that one window makes to the kept values. Other windows may be storing theirs meanwhile.
class KeptSaver {
public:
    // The stored values that the world was made with are the baseline, from which changes are counted.
    explicit KeptSaver(const World& world);

    // True at most once a second.
    bool is_due(std::chrono::nanoseconds now);
    bool has_changes(const Kept& kept, const Game& game) const { return !changes_in(kept, game).empty(); }
    // Merges the changes into the file, and never writes over one that it cannot read. A failure is one warning.
    void save(const Kept& kept, const Game& game);
    // Counts later changes from these values, and stores nothing.
    void set_baseline(const Kept& kept) { baseline_ = kept; }

private:
    std::vector<KeptChange> changes_in(const Kept& kept, const Game& game) const;

    std::filesystem::path path_;  // Empty if nothing may be saved.
    Kept baseline_;               // Only of names that the game keeps, since one that a hot reload adds starts afresh.
    std::optional<std::chrono::nanoseconds> last_due_;
    bool warned_ = false;
};

}  // namespace bestiary::host
