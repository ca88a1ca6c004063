#include "new.h"

#include <bestiary/starter.h>
#include <fmt/format.h>

#include "outcomes.h"

namespace bestiary::cli {

int new_game(const Games& games, const NewArguments& arguments) {
    if (status_of(make_starter(
            {arguments.folder, games.template_files(arguments.from_template), arguments.sprite, arguments.frame})) != 0)
        return 1;
    fmt::print("Made {}. Play it with `bestiary play`, and edit its creatures/enemy.toml as you do.\n",
               arguments.folder);
    return 0;
}

int renew_schemas(const std::string& game) {
    if (std::error_code ignored; !std::filesystem::exists(std::filesystem::path(game) / "game.toml", ignored))
        return status_of(Result<Done>(Problem{{game}, "this is not a game's folder: it has no game.toml"}));
    return status_of(write_schemas(game));
}

}  // namespace bestiary::cli
