// The names that a game has, as one of its files sees them. What that file, its parents and game.toml declare is read
// from their present text. The rest, such as clips, comes from the last version of the game that baked.
#pragma once

#include <bestiary/bake.h>

#include "model/game.h"
#include "tools/editor/text/key_slots.h"
#include "tools/editor/text/suggestions.h"

namespace bestiary::tools::text_help {

// An entry of a top-level table, such as a state, or a string in a top-level list, such as a timer.
struct Declaration {
    std::string table;
    std::string name;
    Place place;
    std::string value;  // Its first value, as it is written.
};

// They are in the order of priority: a file's own come before those that it inherits.
using Declarations = std::vector<Declaration>;

// Returns the text of a file that comes with the engine, by the name that a Place gives it, or null.
const std::string* stock_text(const std::string& path);

class GameNames {
public:
    // `baked` may be null. `typed` is the piece of the outline that is being typed, and so declares nothing yet.
    GameNames(const GameSource& source, const Game* baked, const std::string& path, const TomlOutline& outline,
              const TomlPiece* typed);

    FileRole role() const { return role_; }

    // Adds the game's things of a parameter's type, such as its sounds.
    void add_names(Type type, Suggestions& list) const;
    // Adds the entries of a top-level table of this file and its parents, or of game.toml.
    void add_own(std::string_view table, std::string_view detail, Suggestions& list) const;
    void add_of_game(std::string_view table, std::string_view detail, Suggestions& list) const;
    // Adds the creatures that `like` can name.
    void add_parents(Suggestions& list) const;
    void add_files(StringUse use, Suggestions& list) const;

    // Adds the variables and named rules that can follow `holder` and a dot. With no holder, it adds those that can
    // stand alone. Any holder but `self`, `game`, `level` and a kind's name stands for all creatures.
    void add_variables(std::string_view holder, Suggestions& list) const;
    // Adds the states of the creatures, or the game, that `holder` stands for.
    void add_states(std::string_view holder, Suggestions& list) const;
    // Adds the names that a variable can hold, if they are listed.
    void add_choices(std::string_view variable, Suggestions& list) const;
    // Adds the rows of a table or, given no name, of all tables.
    void add_rows(std::string_view table, Suggestions& list) const;
    void add_columns(Suggestions& list) const;
    // Returns Type::nothing if there is no such variable.
    Type type_of(std::string_view variable) const;

private:
    std::string text_of(const std::string& path) const;
    std::vector<std::string> creature_paths() const;
    std::string parent_path(const Declaration& like) const;
    void inherit(Declarations& declarations) const;
    void add_kinds(Suggestions& list) const;
    void add_baked_names(Type type, Suggestions& list) const;
    void add_declared_variables(const Declarations& declarations, Suggestions& list) const;
    void add_builtin_variables(FileRole holder, bool stands_alone, Suggestions& list) const;
    Declarations of_baked(FileRole role, std::string_view kind) const;

    std::filesystem::path folder_;
    std::vector<std::string> paths_;  // Those of all the game's files, sorted.
    const Game* baked_;
    std::string path_;
    FileRole role_;
    Declarations own_;
    Declarations game_;
};

}  // namespace bestiary::tools::text_help
