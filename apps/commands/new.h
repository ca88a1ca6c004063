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
int renew_schemas(const std::string& game);

}  // namespace bestiary::cli
