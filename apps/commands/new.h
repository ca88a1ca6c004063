// Declares the commands `new`, which creates a game from a template, and `schemas`, which writes JSON Schemas for a
// text editor. Each function returns the exit status.
#pragma once

#include <optional>
#include <string>

#include "games.h"

namespace bestiary::cli {

struct NewArguments {
    std::string folder;
    std::string from_template = "top";
    std::string sprite;
    std::optional<Size> frame;
    bool has_cpp = false;
};

int new_game(const Games& games, const NewArguments& arguments);
int update_schemas(const std::string& game);

}  // namespace bestiary::cli
