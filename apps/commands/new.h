// Declares the commands `new`, which creates a game from a template, `add`, which adds a creature to a game, and
// `schemas`, which writes JSON Schemas for a text editor. Each function returns the exit status.
#pragma once

#include <optional>
#include <string>

#include "games.h"

namespace bestiary::cli {

struct PackOptions {
    std::string path;
    std::optional<Size> frame;
    std::string pick;
};

struct NewArguments {
    std::string folder;
    std::string from_template = "top";
    PackOptions art;
    bool has_hero = false;
    std::string hero;  // If this is empty but `has_hero` is set, `art` is the hero's.
    bool has_cpp = false;
};

struct AddArguments {
    std::string game;
    PackOptions art;
    std::string name;
};

int new_game(const Games& games, const NewArguments& arguments);
int add_to_game(const Games& games, const AddArguments& arguments);
int update_schemas(const std::string& game);

}  // namespace bestiary::cli
