/// From a game's files to `Content`.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/content.h>
#include <bestiary/creature_source.h>
#include <bestiary/error.h>

namespace bestiary {

namespace model {
struct Node;
}

namespace detail {
/// The definitions that `GameSource::add_creature` has built, by the path of the file that each one replaces.
using AddedCreatures = std::map<std::string, std::shared_ptr<const model::Node>>;
}  // namespace detail

/// Where baking keeps decoded sprites and maps and compressed pages, to redo only those whose keys or files have
/// changed. The result is the same with any cache or none. Its folder holds at most 512 MiB, and may be deleted at any
/// time.
struct BakeCache {
    std::filesystem::path folder;  ///< Empty for none.
    /// Called before each piece of work that the cache could not spare, with the key that asked for it.
    std::function<void(const Place& place, const std::string& key)> on_work;
};

struct GameSource {
    std::filesystem::path folder;  ///< Empty for a game that is all in `files`.
    /// Read in place of, or beside, those in the folder: `files["creatures/bat.toml"] = "like = 'chaser'"`.
    /// If there are any, game.toml may be left out.
    std::map<std::string, std::string> files;
    Extensions extensions;
    BakeCache cache;
    /// Folders or files outside `folder` from which the game may ship files, as `--allow` gives them. A game that reads
    /// from anywhere else, by a path or through a link, plays with a warning, but cannot be made a bundle or exported.
    std::vector<std::filesystem::path> allow;
    detail::AddedCreatures added_creatures;  ///< Filled by `add_creature`.

    /// Defines a creature as the file `creatures/NAME.toml` would, and replaces any file of that path. The creature's
    /// functions are added to `extensions`. `bake` reports its errors under the name `add_creature(NAME)`.
    void add_creature(const CreatureSource& creature);
};

/// Reports each mistake with its file and line. One that stops a file being read hides those that depend on that file.
Result<Content> bake(const GameSource& source);

/// A game that is being edited. It keeps its last good bake's work in memory, and writes to the cache only until it has
/// one.
class WatchedGame {
public:
    explicit WatchedGame(GameSource source);
    WatchedGame(WatchedGame&&) noexcept;
    WatchedGame& operator=(WatchedGame&&) noexcept;
    ~WatchedGame();

    Result<Content> bake();
    /// Whether any file that the last `bake` read, or looked for, has changed since.
    bool has_changed() const;
    /// Those files, and the folders that it looked in.
    std::vector<std::filesystem::path> files() const;

private:
    struct Watch;
    std::unique_ptr<Watch> watch_;
};

/// Bakes a folder, or loads a bundle.
Result<Content> open_game(const std::filesystem::path& path, const Extensions& extensions = {},
                          const BakeCache& cache = {});

/// The same game with a kind drawn from a player's own walk sheet: a PNG of any size, whose rows face down, left, right
/// and up. It is scaled to the tile. Play, hashes and recordings stay as they are, and a bundle leaves the skin out.
Result<Content> with_skin(const Content& content, std::string_view kind, const std::filesystem::path& sheet);

/// The whole game as the bytes of one file, for `load_bundle`. It refuses a game with files from a place that
/// `GameSource::allow` did not list. Of an absolute path, or one that leaves the game's folder, only the file's name is
/// stored.
Result<std::string> make_bundle(const Content& content, const BakeCache& cache = {});
/// Writes the whole file or leaves what was there. It replaces only a bundle: see output.h.
Result<Done> save_bundle(const Content& content, const std::filesystem::path& path, const BakeCache& cache = {});

}  // namespace bestiary
