/// From a game's files to `Content`.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include <bestiary/content.h>
#include <bestiary/error.h>

namespace bestiary {

/// The commonest creature: a stock one with its own art.
struct CreatureSource {
    std::string name;
    std::string like;    ///< Empty for none.
    std::string sprite;  ///< A path from the game's folder; empty for a plain box.
};

struct GameSource {
    std::filesystem::path folder;  ///< Empty for a game that is all in `files`.
    /// Read in place of, or beside, those in the folder: `files["creatures/bat.toml"] = "like = 'chaser'"`.
    /// If there are any, game.toml may be left out.
    std::map<std::string, std::string> files;

    /// Adds `creatures/NAME.toml` to `files`.
    void add_creature(const CreatureSource& creature);
};

/// Reports every mistake, each with its file and line.
Result<Content> bake(const GameSource& source);
/// Bakes a folder, or loads a bundle.
Result<Content> open_game(const std::filesystem::path& path);

/// The whole game as the bytes of one file, for `load_bundle`.
Result<std::string> make_bundle(const Content& content);
/// Writes the whole file or leaves what was there.
Result<Done> save_bundle(const Content& content, const std::filesystem::path& path);

/// Every key and word that a game can use, as Markdown.
std::string reference_manual();

}  // namespace bestiary
