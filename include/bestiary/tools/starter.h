/// Beginning a game: what `bestiary new`, `reference` and `schemas` do.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include <bestiary/error.h>
#include <bestiary/math.h>

namespace bestiary {

struct StarterDef {
    std::filesystem::path folder;              ///< It must be new or empty. The game is named after it.
    std::map<std::string, std::string> files;  ///< A game's, by their paths. Its name is "My game".
    std::filesystem::path sprite;              ///< Art for its `enemy`, scaled to its `hero`; or empty.
    std::optional<Size> frame;                 ///< Cuts that up, if it is a plain sheet.
};

/// Writes a game that bakes, or nothing. Unless its game.toml has an `id`, it gets a random one of its own.
Result<Done> make_starter(const StarterDef& def);

/// Every key and word that a game can use, as Markdown.
std::string reference_manual();
/// By file name: JSON Schemas of game.toml, a creature, a level and a scenario, for completion in an editor.
std::map<std::string, std::string> json_schemas();
/// Writes those into the game's folder `.schemas`. It follows no link out of the game, and replaces only schemas.
Result<Done> write_schemas(const std::filesystem::path& game);

}  // namespace bestiary
