/// From a game's files to `Content`.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <bestiary/content.h>
#include <bestiary/error.h>

namespace bestiary {

// A creature defined in C++. Each field is the TOML key of its name; one that is left empty is inherited.

struct HitSource {
    std::optional<Box> box;
    Number damage = 1;
    Number knockback;
    int first_frame = -1;  ///< Both are -1 for the default frames.
    int last_frame = -1;
};

struct TransitionSource {
    std::string state;
    std::function<bool(const Creature&)> when;
};

struct StateSource {
    std::string name;
    std::string play;
    std::function<void(Creature&)> enter;
    std::function<void(Creature&)> each_tick;  ///< The key `do`.
    std::optional<HitSource> hit;
    std::vector<TransitionSource> go;
};

struct CreatureSource {
    std::string name;
    std::string like;
    std::string sprite;  ///< A path from the game's folder; empty for a plain box.
    std::string team;
    std::optional<Number> health;
    std::optional<Number> speed;  ///< `body.speed`.
    std::optional<Number> sight;  ///< `senses.sight`.
    std::vector<TransitionSource> any;
    std::vector<StateSource> states;
};

struct GameSource {
    std::filesystem::path folder;  ///< Empty for a game that is all in `files`.
    /// Read in place of, or beside, those in the folder: `files["creatures/bat.toml"] = "like = 'chaser'"`.
    /// If there are any, game.toml may be left out.
    std::map<std::string, std::string> files;
    Extensions extensions;

    /// Adds `creatures/NAME.toml` to `files`, and its functions to `extensions`.
    void add_creature(const CreatureSource& creature);
};

/// Reports every mistake, each with its file and line.
Result<Content> bake(const GameSource& source);
/// Bakes a folder, or loads a bundle.
Result<Content> open_game(const std::filesystem::path& path, const Extensions& extensions = {});

/// The whole game as the bytes of one file, for `load_bundle`.
Result<std::string> make_bundle(const Content& content);
/// Writes the whole file or leaves what was there.
Result<Done> save_bundle(const Content& content, const std::filesystem::path& path);

/// Every key and word that a game can use, as Markdown.
std::string reference_manual();

}  // namespace bestiary
