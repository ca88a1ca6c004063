#include "bake/creature_files.h"

#include <algorithm>
#include <deque>
#include <set>

#include "bake/compose/creature_library.h"
#include "bake/compose/missing_parent.h"
#include "core/paths.h"
#include "core/text.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

constexpr std::size_t max_creature_folders = 16'384;

}  // namespace

std::vector<std::string> files_in_creatures(const GameFiles& files, Problems& problems) {
    std::set<std::filesystem::path> visited;
    // The game's folder, `creatures` and all folders above them count as visited, so that a link to one is not
    // followed.
    for (const char* folder : {"", "creatures"}) {
        for (std::filesystem::path above = files.real_path_on_disk(folder); visited.insert(above).second;)
            above = above.parent_path();
    }
    std::vector<std::string> found;
    std::size_t folders = 0;
    for (std::deque<std::string> waiting{"creatures"}; !waiting.empty(); waiting.pop_front()) {
        const std::string prefix = waiting.front() + '/';
        for (const std::string& name : files.list(waiting.front())) found.push_back(prefix + name);
        for (const std::string& name : files.list_folders(waiting.front())) {
            const std::filesystem::path place = files.real_path_on_disk(prefix + name);
            if (!place.empty() && !visited.insert(place).second) continue;
            if (++folders > max_creature_folders) {
                add_error(problems, {prefix + name}, "creatures/ can hold at most {} folders", max_creature_folders);
                return found;
            }
            waiting.push_back(prefix + name);
        }
    }
    return found;
}

bool is_in_creatures(const std::filesystem::path& file) {
    const std::filesystem::path inside = normal_absolute_path(file).lexically_relative(game_folder_of(file));
    const auto is_hidden = [](const std::filesystem::path& part) { return part.string().starts_with('.'); };
    return !inside.empty() && lower_case(inside.begin()->string()) == "creatures" &&
           std::none_of(inside.begin(), inside.end(), is_hidden);
}

std::optional<Node> composed_sprite_of(const std::string& creature, const GameFiles& files) {
    // An error elsewhere in the game must not keep the user from looking at this art.
    Problems ignored;
    CreatureLibrary library(files, {}, ignored);
    const auto file = library.own().find(lower_case(creature));
    const std::optional<ComposedCreature> composed =
        file != library.own().end() ? library.compose(file->second, ignored) : std::nullopt;
    const Node* sprite = composed ? composed->tree.find("sprite") : nullptr;
    return sprite != nullptr && !is_parent_missing(composed->tree) && !is_parent_missing(*sprite)
               ? std::optional(*sprite)
               : std::nullopt;
}

}  // namespace bestiary::baker
