#include "bake/level/tiled_project.h"

#include "core/folders.h"
#include "core/text.h"
#include "language/problems.h"

namespace bestiary::baker {

std::string tiled_project_of(const std::string& map, const GameFiles& files, Problems& problems) {
    constexpr std::size_t most_folders = 8;
    if (lower_case(map).ends_with(".ldtk")) return "";
    const auto place_of = [&](const std::string& up) {
        const std::string place = path_from(folder_of(map), up);
        return place == "." ? "" : place;
    };
    const auto may_search = [&](const std::string& up) { return files.may_search(place_of(up)); };
    const auto is_top = [&](const std::string& up) {
        const std::string place = place_of(up);
        return place == folder_of(place) || std::ranges::count(files.list(place), "game.toml", lower_case) > 0;
    };
    for (const std::string& up : climb_folders(most_folders, may_search, is_top)) {
        const std::string folder = place_of(up);
        std::vector<std::string> names = files.list(folder);
        std::erase_if(names, [](const std::string& name) { return !lower_case(name).ends_with(".tiled-project"); });
        if (names.size() > 1) {
            add_warning(problems, {path_from(folder, names[1]), 1},
                        R"(this Tiled project is not read, because "{}" is beside it; keep only one here)", names[0]);
        }
        if (!names.empty()) return up + names.front();
    }
    return "";
}

}  // namespace bestiary::baker
