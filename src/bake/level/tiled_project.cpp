#include "bake/level/tiled_project.h"

#include "core/text.h"
#include "language/problems.h"

namespace bestiary::baker {

std::string tiled_project_of(const std::string& map, const GameFiles& files, Problems& problems) {
    constexpr int most_folders = 8;
    if (lower_case(map).ends_with(".ldtk")) return "";
    std::string folder = folder_of(map), up;
    for (int i = 0; i < most_folders; ++i, folder = folder_of(folder), up += "../") {
        std::vector<std::string> names = files.list(folder);
        const bool is_game = std::ranges::count(names, "game.toml", lower_case) > 0;
        std::erase_if(names, [](const std::string& name) { return !lower_case(name).ends_with(".tiled-project"); });
        if (names.size() > 1) {
            add_warning(problems, {path_from(folder, names[1]), 1},
                        R"(this Tiled project is not read, because "{}" is beside it; keep only one here)", names[0]);
        }
        if (!names.empty()) return up + names.front();
        if (is_game || folder == folder_of(folder) || folder.ends_with("..")) break;
    }
    return "";
}

}  // namespace bestiary::baker
