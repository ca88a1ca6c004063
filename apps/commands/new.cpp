#include "new.h"

#include <bestiary/tools/starter.h>
#include <fmt/format.h>

namespace bestiary::cli {

int new_game(const Games& games, const NewArguments& arguments) {
    std::map<std::string, std::string> files = games.template_files(arguments.from_template);
    if (arguments.has_cpp) files.merge(games.template_files("cpp"));
    if (status_of(make_starter({arguments.folder, files, arguments.sprite, arguments.frame})) != 0) return 1;
    const char* quote = arguments.folder.find(' ') == std::string::npos ? "" : "\"";
    fmt::print("Made {0}. Play it with `bestiary play {1}{0}{1}`, and edit its creatures/enemy.toml as you do.\n",
               arguments.folder, quote);
    return 0;
}

int update_schemas(const std::string& game) {
    if (std::error_code ignored; !std::filesystem::exists(std::filesystem::path(game) / "game.toml", ignored))
        return fail(game, "this is not a game's folder: it has no game.toml");
    return status_of(write_schemas(game));
}

}  // namespace bestiary::cli
