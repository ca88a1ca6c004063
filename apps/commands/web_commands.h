// Declares `export --web` and `play --web`, which make a web page of a game, and `edit`, which serves the web editor.
// Each function returns the exit status.
#pragma once

#include <filesystem>
#include <string>

#include "games.h"

namespace bestiary::cli {

struct WebArguments {
    std::filesystem::path runtime;  // Empty means the runtime that came with this program.
    std::filesystem::path folder;
    // The default is fixed, because a browser stores high scores separately for each port. 0 takes any free port.
    int port = 8360;
};

struct EditArguments {
    std::string game;            // Empty means the working directory if that is a game, and otherwise no game.
    std::filesystem::path site;  // Empty means the site that came with this program.
    int port = 8361;             // The default is fixed, because a browser stores projects separately for each port.
};

// Reports the outcome of writing a web page into `folder`. `zip` is the path of the page's zip file, or the errors.
int report_page(const Result<std::filesystem::path>& zip, const std::filesystem::path& folder);
int export_game(const Games& games, const std::string& game, const WebArguments& arguments);
// Serves the game on 127.0.0.1 until the process is ended. `query` is appended to the address that is printed.
int serve_game(const Games& games, const std::string& game, const WebArguments& arguments, const std::string& query);
// Serves the editor on 127.0.0.1 until the process is ended.
int edit_game(const Games& games, const EditArguments& arguments);

// Escapes a text for the query of a URL.
std::string as_query_value(const std::string& text);

}  // namespace bestiary::cli
