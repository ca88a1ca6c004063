/// Baking turns a game's files into `Content`, which a `World` runs, and writes that as a bundle for shipping.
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

namespace detail {
struct AddedCreature;
/// The definitions that `GameSource::add_creature` has built, by the path of the file that each one replaces.
using AddedCreatures = std::map<std::string, std::shared_ptr<const AddedCreature>>;
}  // namespace detail

/// A folder in which baking stores decoded sprites, decoded maps and compressed atlas pages, so that it redoes only
/// those whose keys or files have changed. The result of a bake is the same with or without a cache. The folder holds
/// at most 512 MiB, and can be deleted at any time.
struct BakeCache {
    std::filesystem::path folder;  ///< An empty path turns the cache off.
    /// Called before each piece of work that was not found in the cache, with the TOML key that needs the work.
    std::function<void(const Place& place, const std::string& key)> on_work;
};

/// Everything that a game is baked from.
struct GameSource {
    std::filesystem::path folder;  ///< The game's folder. Leave it empty for a game that is entirely in memory.
    /// Files in memory, as in `files["creatures/bat.toml"] = "like = 'chaser'"`. Each replaces any file of the same
    /// path in the folder. A game that has any such file, or any added creature, needs no game.toml.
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

/// Bakes a game, and reports each error with its file and line. If a file cannot be read at all, errors that depend on
/// that file are not reported until it is fixed.
Result<Content> bake(const GameSource& source);

/// A game that is baked repeatedly while it is edited, for hot reload. It keeps the work of its last successful bake in
/// memory, and writes to the disk cache only until the first such bake.
class WatchedGame {
public:
    explicit WatchedGame(GameSource source);
    WatchedGame(WatchedGame&&) noexcept;
    WatchedGame& operator=(WatchedGame&&) noexcept;
    ~WatchedGame();

    Result<Content> bake();
    /// Whether any file that the last `bake` read, or looked for, has changed since.
    bool has_changed() const;
    /// Returns the files that the last `bake` read or looked for, and the folders that it looked in.
    std::vector<std::filesystem::path> files() const;

private:
    struct Watch;
    std::unique_ptr<Watch> watch_;
};

/// Bakes a folder, or loads a bundle.
Result<Content> open_game(const std::filesystem::path& path, const Extensions& extensions = {},
                          const BakeCache& cache = {});

/// Returns the same game with one kind drawn from a player's own walk sheet. The sheet is a PNG of any size, whose rows
/// face down, left, right and up, and it is scaled to fit a tile. A skin does not affect play, hashes or recordings,
/// and is not stored in a bundle.
Result<Content> with_skin(const Content& content, std::string_view kind, const std::filesystem::path& sheet);

/// Returns the whole game as the bytes of one file, which `load_bundle` reads. It refuses a game that uses files from
/// outside its folder, unless `GameSource::allow` lists them. For an absolute path, or a path that leaves the game's
/// folder, the bundle stores only the file's name.
Result<std::string> make_bundle(const Content& content, const BakeCache& cache = {});
/// Writes a bundle atomically: on failure, any existing file is unchanged. It overwrites only a file that is a bundle.
Result<Done> save_bundle(const Content& content, const std::filesystem::path& path, const BakeCache& cache = {});

}  // namespace bestiary
