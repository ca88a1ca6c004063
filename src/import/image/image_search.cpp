#include "import/image/image_search.h"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "core/folders.h"
#include "import/names.h"
#include "import/sprite/sprite_formats.h"

namespace bestiary::importers {
namespace {

std::string file_name_of(const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); }

std::string stem_key_of(const std::string& path) {
    const std::string name = file_name_of(path);
    return fold_case(name.substr(0, name.rfind('.')));
}

std::string folder_above(int climb) {
    std::string folder;
    for (int i = 0; i < climb; ++i) folder += "../";
    return folder;
}

// Returns the names in a path that follow its last "..", "." or drive, from the last to the first.
std::vector<std::string> last_parts_of(std::string path) {
    constexpr std::size_t max_parts = 8;
    std::vector<std::string> parts;
    for (std::string name = file_name_of(path); parts.size() < max_parts; name = file_name_of(path)) {
        if (name.empty() || name == "." || name == ".." || name.ends_with(':')) break;
        path.resize(path.size() - std::min(name.size() + 1, path.size()));
        parts.push_back(std::move(name));
    }
    return parts;
}

}  // namespace

bool ImageSearch::is_candidate(const std::string& name) const {
    if (extensions_.empty()) return has_picture_extension(name);
    return std::ranges::any_of(extensions_, [&](const std::string& end) { return fold_case(name).ends_with(end); });
}

std::string ImageSearch::stand_in_warning(const std::string& wanted, const std::string& used) const {
    return fmt::format(R"(there is no {} "{}", so "{}" is used)", what_, wanted, used);
}

std::optional<FoundImage> ImageSearch::find(const std::string& path, const std::string& folder,
                                            const std::vector<std::string>& guesses) {
    const std::string name = file_name_of(path);
    std::vector<std::string> places;
    if (!name.empty()) places = {path, folder + name};
    if (!name.empty() && name.find('.') == std::string::npos) places.push_back(path + ".png");
    const std::size_t certain = places.size();
    places.insert(places.end(), guesses.begin(), guesses.end());
    tried_.clear();
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (std::ranges::count(tried_, places[i]) > 0) continue;
        tried_.push_back(places[i]);
        if (std::optional<std::string> bytes = job_.read_relative(places[i]))
            return {
                {places[i], std::move(*bytes), i < certain || path.empty() ? "" : stand_in_warning(path, places[i])}};
    }
    // An atlas that names no image goes with the image of its own name.
    if (name.empty()) return guesses.empty() ? std::nullopt : find_nearby(guesses.front(), true);
    std::optional<FoundImage> found = find_by_last_parts(path);
    if (!found) found = find_nearby(path, true);
    return found ? std::move(found) : find_nearby(path, false);
}

std::string ImageSearch::tried() const { return fmt::format(R"("{}")", fmt::join(tried_, R"(", ")")); }

const std::vector<std::string>& ImageSearch::entries(const std::string& folder) {
    const auto [entry, is_new] = entries_.try_emplace(folder);
    if (is_new) entry->second = job_.list_relative(folder);
    return entry->second;
}

std::vector<std::string> ImageSearch::folders_above(std::size_t most, const std::string& top_mark) {
    // A folder that has no entries is outside the game.
    return climb_folders(
        most, [&](const std::string& folder) { return !entries(folder).empty(); },
        [&](const std::string& folder) { return std::ranges::count(entries(folder), top_mark) > 0; });
}

std::optional<FoundImage> ImageSearch::find_by_last_parts(const std::string& path) {
    constexpr std::size_t max_folders = 7;
    const std::vector<std::string> parts = last_parts_of(path);
    for (std::size_t count = parts.size(); count >= 2; --count) {
        std::string tail = parts[0];
        for (std::size_t i = 1; i < count; ++i) tail.insert(0, parts[i] + '/');
        for (const std::string& above : folders_above(max_folders)) {
            const std::string place = above + tail;
            if (std::optional<std::string> bytes = job_.read_relative(place)) return {{place, std::move(*bytes)}};
        }
    }
    return std::nullopt;
}

// Lists the pictures in the folder that is `climb` above the imported file's, and two levels of its subfolders.
const ImageSearch::PathsByStem& ImageSearch::pictures_around(int climb) {
    constexpr int max_depth = 2, max_folders = 256;
    if (pictures_[climb]) return *pictures_[climb];
    PathsByStem pictures;
    std::deque<std::pair<std::string, int>> waiting{{folder_above(climb), 0}};
    for (int listed = 0; listed < max_folders && !waiting.empty(); ++listed, waiting.pop_front()) {
        const auto& [folder, depth] = waiting.front();
        for (const std::string& name : entries(folder)) {
            if (name.ends_with('/') && depth < max_depth) waiting.emplace_back(folder + name, depth + 1);
            if (is_candidate(name)) pictures.emplace(stem_key_of(name), folder + name);
        }
    }
    return pictures_[climb].emplace(std::move(pictures));
}

std::optional<FoundImage> ImageSearch::find_nearby(const std::string& path, bool needs_same_extension) {
    const std::string name = fold_case(file_name_of(path));
    for (int climb = 0; climb <= max_climb; ++climb) {
        std::vector<std::string> matches;
        const auto [first, end] = pictures_around(climb).equal_range(stem_key_of(path));
        for (auto each = first; each != end; ++each) {
            if (!needs_same_extension || fold_case(file_name_of(each->second)) == name) matches.push_back(each->second);
        }
        std::optional<std::string> bytes = matches.empty() ? std::nullopt : job_.read_relative(matches.front());
        if (!bytes) continue;
        FoundImage found{matches.front(), std::move(*bytes)};
        // Many engines keep images in a subfolder or a sibling folder, and name them with no folder. That is no guess.
        if (matches.size() > 1 || climb == max_climb || !needs_same_extension || path != file_name_of(path))
            found.warning = stand_in_warning(path, found.path);
        if (matches.size() > 1) found.warning += fmt::format(R"(, although "{}" would fit too)", matches[1]);
        return found;
    }
    return std::nullopt;
}

}  // namespace bestiary::importers
