#include "history/recording/game_location.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include "core/files.h"
#include "core/folders.h"
#include "core/paths.h"

namespace bestiary::history::recording {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view home_prefix = "~/";

std::string environment_value(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

bool is_user_name(const fs::path& name) {
    for (const char* variable : {"USER", "LOGNAME", "USERNAME"}) {
        if (name == environment_value(variable)) return true;
    }
    return name == home_folder().filename();
}

// Returns whether the relative path from `start` to `game` is safe to share. It must name no user, except as the name
// of the game itself, and must not spell out an absolute path by climbing to the root.
bool is_safe_to_share(const fs::path& start, const fs::path& game) {
    const fs::path relative = game.lexically_relative(start);
    fs::path at = start;
    for (const fs::path& part : relative) {
        if (part == ".") continue;
        if (part == "..") {
            at = at.parent_path();
            continue;
        }
        const bool holds_homes = at.filename() == "home" || at.filename() == "Users";
        if (!at.has_relative_path() || holds_homes) return false;
        at /= part;
        // A game may be named after its maker, which is their choice.
        if (at == home_folder() || (at != game && is_user_name(part))) return false;
    }
    return !relative.empty();
}

fs::path location_note(const fs::path& cache, const Header& header) {
    return cache / fmt::format("{:016x}.location", header.content_hash);
}

}  // namespace

void note_game_location(const RecordingDef& def, Header& header) {
    const fs::path game = real_path(def.game), folder = real_path(def.file).parent_path(), home = home_folder();
    if (is_safe_to_share(folder, game)) header.relative_path = game.lexically_relative(folder).generic_string();
    if (!home.empty() && is_inside(game, home) && is_safe_to_share(home, game))
        header.home_path = std::string(home_prefix) + game.lexically_relative(home).generic_string();
    if (def.cache.empty()) return;
    // As with the rest of the cache, a failure is no reason to stop: `replay --game` still names the game.
    std::error_code ignored;
    fs::create_directories(def.cache, ignored);
    static_cast<void>(write_file(location_note(def.cache, header), game.string()));
}

std::vector<fs::path> game_locations(const Header& header, const fs::path& folder, const fs::path& cache) {
    std::vector<fs::path> paths;
    const auto add = [&](const fs::path& path) {
        fs::path normal = normal_path(path);
        if (!normal.has_filename()) normal = normal.parent_path();
        if (std::find(paths.begin(), paths.end(), normal) == paths.end()) paths.push_back(normal);
    };
    if (!header.relative_path.empty()) add(folder / header.relative_path);
    if (header.home_path.starts_with(home_prefix)) {
        add(home_folder() / header.home_path.substr(home_prefix.size()));
    } else if (!header.home_path.empty()) {
        add(header.home_path);
    }
    if (cache.empty()) return paths;
    if (const Result<std::string> noted = read_file(location_note(cache, header))) add(*noted);
    return paths;
}

}  // namespace bestiary::history::recording
