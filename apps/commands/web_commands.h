// The commands that make a web page of a game. Each returns the exit status.
#pragma once

#include <filesystem>
#include <string>

#include "games.h"

namespace bestiary::cli {

struct WebArguments {
    std::filesystem::path runtime;  // Empty for the program's own.
    std::filesystem::path folder;
    int port = 8360;  // A fixed one, since a browser keeps a best score for each. 0 takes any that is free.
};

int tell_of_page(const Result<std::filesystem::path>& zip, const std::filesystem::path& folder);
int export_game(const Games& games, const std::string& game, const WebArguments& arguments);
// Serves on loopback until the process is ended. `query` follows the address that it prints.
int serve_game(const Games& games, const std::string& game, const WebArguments& arguments, const std::string& query);

}  // namespace bestiary::cli
