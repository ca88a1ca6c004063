/// Implements the commands that help to start a game: `bestiary new`, `add`, `reference` and `schemas`.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/extensions.h>
#include <bestiary/tools/art_pack.h>

namespace bestiary {

/// Describes a new game that is made from a template.
struct StarterDef {
    std::filesystem::path folder;              ///< It must be new or empty. The game is named after it.
    std::map<std::string, std::string> files;  ///< The template's files, by path. Its title must be "My game".
    ArtPack enemy;                             ///< If it has a path, it is the art of `enemy`.
    ArtPack hero;                              ///< If it has a path, it is the art of `hero`.
};

/// A creature that was given the art of a pack. Its paths are relative to the game's folder.
struct DressedCreature {
    std::string name;
    std::string file;           ///< The TOML file that has its `sprite` table.
    std::string contact_sheet;  ///< No key names this picture, so it is not shipped with the game.
    InferredSprite sprite;
};

/// Writes the new game. If the result would not bake, it writes nothing. The game gets a random `id` unless the
/// template's game.toml has one.
Result<std::vector<DressedCreature>> make_starter(const StarterDef& def);

/// Describes an enemy to add to a game that exists.
struct NewCreatureDef {
    std::filesystem::path game;  ///< The game's folder.
    ArtPack art;
    std::string name;  ///< The default is made from the creature's name in the pack.
    Extensions extensions;
};

/// Writes the creature's file, its art and its contact sheet, or else nothing. It replaces no file.
Result<DressedCreature> add_creature_from_pack(const NewCreatureDef& def);

/// Returns the reference of every key and word that a game can use, as Markdown.
std::string reference_manual();
/// Returns the JSON Schemas of game.toml, a creature, a level and a scenario, by file name. Editors use them for
/// completion.
std::map<std::string, std::string> json_schemas();
/// Writes `json_schemas()` into the game's folder `.schemas`. It follows no symbolic link out of the game, and replaces
/// only schemas.
Result<Done> write_schemas(const std::filesystem::path& game);

}  // namespace bestiary
