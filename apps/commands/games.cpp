#include "games.h"

#include <cstdlib>

#include <fmt/core.h>

namespace bestiary::cli {

BakeCache user_cache() {
    if (const char* chosen = std::getenv("BESTIARY_CACHE")) return {chosen};
    for (const auto& [variable, within] :
         {std::pair("XDG_CACHE_HOME", "bestiary"), {"LOCALAPPDATA", "bestiary/cache"}, {"HOME", ".cache/bestiary"}}) {
        const char* folder = std::getenv(variable);
        // The XDG specification says to ignore a path that is empty or relative.
        if (folder != nullptr && std::filesystem::path(folder).is_absolute())
            return {std::filesystem::path(folder) / within};
    }
    return {};
}

std::string Games::built_in_names() const {
    std::string names;
    for (const std::string& name : built_ins_.game_names) {
        if (name != menu) names += fmt::format("{}{}", names.empty() ? "" : ", ", name);
    }
    return names;
}

bool Games::is_built_in(const std::string& name) const {
    return std::ranges::find(built_ins_.game_names, name) != built_ins_.game_names.end();
}

// A folder with no game.toml, such as an export, does not hide the built-in game of the same name.
bool Games::is_on_disk(const std::string& name) const {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const bool may_be_other = is_built_in(name) && fs::is_directory(name, ignored);
    return fs::exists(may_be_other ? fs::path(name) / "game.toml" : fs::path(name), ignored);
}

std::optional<GameSource> Games::source_of(const std::string& name, const BakeCache& cache) const {
    if (is_own()) {
        GameSource source = program_.game;
        if (source.cache.folder.empty()) source.cache = cache;
        source.allow = allowed();
        return source;
    }
    if (!is_on_disk(name)) return std::nullopt;
    std::filesystem::path folder = name;
    if (folder.filename() == "game.toml") folder = folder.has_parent_path() ? folder.parent_path() : ".";
    if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored)) return std::nullopt;
    return GameSource{.folder = folder, .cache = cache, .allow = allowed()};
}

Result<Content> Games::find(const std::string& name, const BakeCache& cache) const {
    if (const std::optional<GameSource> source = source_of(name, cache)) return bake(*source);
    return is_on_disk(name) ? open_game(name) : find_built_in(name);
}

std::optional<std::string> Games::path_recorded(const Recording& recording) const {
    if (is_own()) return "";
    const Result<std::filesystem::path> path = recording.find_game(user_cache().folder);
    return path && recording.built_in().empty() ? std::optional(path->string()) : std::nullopt;
}

Result<Content> Games::find_built_in(const std::string& name) const {
    if (is_built_in(name)) return built_ins_.load_game(name);
    return Problem{{name}, "there is no such folder, bundle or built-in game; built in: " + built_in_names()};
}

// A recording of a built-in game never uses a folder of the same name, so the working directory does not affect its
// replay.
Result<Content> Games::find_recorded(Recording& recording) const {
    if (const std::optional<std::string> path = path_recorded(recording)) return find(*path);
    const std::string& name = recording.built_in();
    if (is_built_in(name)) return built_ins_.load_game(name);
    Problem missing{{recording.file().string()},
                    fmt::format("its game, \"{:.60}\", is not built into this program", name)};
    if (name.empty()) missing = recording.find_game(user_cache().folder).problems().front();
    // A recording from a browser or another machine may still be of an unchanged built-in game, so try each one.
    for (const std::string& game : built_ins_.game_names) {
        Result<Content> content = built_ins_.load_game(game);
        if (content && recording.start(*content).problems().empty()) return content;
    }
    missing.message += "; give it with --game GAME";
    return missing;
}

RecordingDef Games::recorded_as(const std::string& name) const {
    if (is_own()) return {.game = program_.game.folder};
    return is_on_disk(name) ? RecordingDef{.game = name} : RecordingDef{.built_in = name};
}

}  // namespace bestiary::cli
