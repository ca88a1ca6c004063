/// Implements the commands that help to start a game: `bestiary new`, `bestiary reference` and `bestiary schemas`.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include <bestiary/error.h>
#include <bestiary/math.h>

namespace bestiary {

/// Describes a new game that is made from a template.
struct StarterDef {
    std::filesystem::path folder;              ///< It must be new or empty. The game is named after it.
    std::map<std::string, std::string> files;  ///< The template's files, by path. Its title must be "My game".
    std::filesystem::path sprite;              ///< Optional art for `enemy`, which is scaled to match `hero`.
    std::optional<Size> frame;                 ///< The size of one cell, if `sprite` is a plain sprite sheet.
};

/// Writes the new game. If the result would not bake, it writes nothing. The game gets a random `id` unless the
/// template's game.toml has one.
Result<Done> make_starter(const StarterDef& def);

/// Returns the reference of every key and word that a game can use, as Markdown.
std::string reference_manual();
/// Returns the JSON Schemas of game.toml, a creature, a level and a scenario, by file name. Editors use them for
/// completion.
std::map<std::string, std::string> json_schemas();
/// Writes `json_schemas()` into the game's folder `.schemas`. It follows no symbolic link out of the game, and replaces
/// only schemas.
Result<Done> write_schemas(const std::filesystem::path& game);

}  // namespace bestiary
