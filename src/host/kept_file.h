// Loads and stores kept values: the variables, such as a high score, that a game remembers between runs. They are
// stored as JSON in the user's data folder, or in the browser's local storage.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <bestiary/world.h>

#include "host/kept_merge.h"

namespace bestiary::host {

// Returns the path of a game's kept values. This creates the folder, but not the file. Here and below, `data`
// takes the place of the user's data folder unless it is empty.
Result<std::filesystem::path> kept_path(const std::string& game_id, const std::filesystem::path& data = {});

// Turns errors into warnings that begin with their outcome, such as "the game is not saved".
Problems as_warning(Problems problems, std::string_view outcome);

// Stores the changes that one window makes to the kept values. Other windows may be storing theirs meanwhile.
class KeptSaver {
public:
    // The stored values that the world was made with are the baseline, from which changes are counted.
    explicit KeptSaver(const World& world, const std::filesystem::path& data = {});

    // Whether it is time for an autosave. This returns true at most once a second.
    bool is_due(std::chrono::nanoseconds now);
    bool has_changes(const Kept& kept, const Game& game) const {
        return !changes_in(kept, game).empty() || !settings_.empty();
    }
    // Merges the changes into the file. A file that cannot be read is never overwritten. Only the first failure prints
    // a warning.
    void save(const Kept& kept, const Game& game);
    // Counts later changes from these values, and stores nothing.
    void set_baseline(const Kept& kept) { baseline_ = kept; }
    // Has the next `save` store a setting that is no variable of the game, such as a binding. 0 removes it.
    void change_setting(const std::string& name, Number value) {
        if (!path_.empty()) settings_[name] = value;
    }

private:
    std::vector<KeptChange> changes_in(const Kept& kept, const Game& game) const;

    std::filesystem::path path_;  // Empty if nothing may be saved.
    // The values from which changes are counted. It has only names that the game keeps, so that a variable that a hot
    // reload adds starts from its initial value.
    Kept baseline_;
    Kept settings_;  // Those from `change_setting` that are not stored yet.
    std::optional<std::chrono::nanoseconds> last_due_;
    bool warned_ = false;
};

}  // namespace bestiary::host
