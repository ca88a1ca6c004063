// Implements `bestiary new`, which copies a template, gives it a name and an id, and can give its enemy and its hero
// the user's own art. It also implements `bestiary schemas`.
#include <algorithm>
#include <cctype>
#include <random>

#include <bestiary/bake.h>
#include <bestiary/tools/starter.h>
#include <fmt/format.h>

#include "bake/toml_string.h"
#include "bake/toml_tree.h"
#include "core/text.h"
#include "tools/export/file_set.h"
#include "tools/starter/dressing.h"

namespace bestiary {

using namespace tools;

namespace {

constexpr const char* schemas_folder = ".schemas/";

constexpr const char* starter_readme = R"(# {}

| In this folder | Does |
|---|---|
| `bestiary play .` | Plays it. Edits show as you save them. Backspace rewinds, and F2 asks a creature why. |
| `bestiary test .` | Runs the scenarios in `tests`. |
| `bestiary view creatures/enemy.toml` | Shows its clips and boxes. |
| `bestiary export . --web site` | Makes a web page of it. |
| `bestiary export . --desktop program` | Makes a program of it. |

Begin with `creatures/enemy.toml`. `bestiary reference` lists every key and word.
)";

constexpr const char* cpp_readme = R"(
`main.cpp` adds words to the rules. The top of `CMakeLists.txt` says how to build it, and use it in place of `bestiary`.
)";

std::string title_of(const std::filesystem::path& folder) {
    std::string title = normal_absolute_path(folder).filename().string();
    std::ranges::replace_if(title, [](char c) { return c == '-' || c == '_'; }, ' ');
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(std::toupper(title[0]));
    return title;
}

std::string with_text_replaced(std::string text, std::string_view old_text, std::string_view new_text) {
    for (std::size_t at = text.find(old_text); at != std::string::npos; at = text.find(old_text, at + new_text.size()))
        text.replace(at, old_text.size(), new_text);
    return text;
}

// Replaces game.toml and returns true, unless the game would then fail to bake.
bool change_game_file(FileSet& files, const std::string& text) {
    FileSet changed = files;
    changed["game.toml"] = text;
    if (!bake({.files = changed})) return false;
    files = std::move(changed);
    return true;
}

// Names the game after its folder. Returns a warning if the title screen cannot show the name, as with Japanese in the
// built-in font.
Problems set_name(FileSet& files, const std::filesystem::path& folder) {
    const std::string named = with_text_replaced(files["game.toml"], "\"My game\"", toml_string(title_of(folder)));
    if (change_game_file(files, named)) return {};
    // The window and the exports need no font, so they still get the name.
    const bool has_name = change_game_file(files, with_text_replaced(named, "{game_name}", "My game"));
    return {{{(folder / "game.toml").string()},
             has_name ? R"(the built-in font lacks letters of the game's name, so the title screen says "My game"; )"
                        "set a font here, and then change that text to {game_name}"
                      : "the built-in font lacks letters of the folder's name, so set `name` and a `font` here",
             true}};
}

// Saves and values that last between runs, such as high scores, are stored under the id, so that two games of one name
// do not share them. The letters before the random part only help a player to recognise the folder.
std::string new_game_id(const std::string& title) {
    std::string letters = lower_case(title);
    std::erase_if(letters, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    std::random_device random;
    return fmt::format("{}-{:08x}{:08x}", letters.empty() ? "game" : letters.substr(0, 20), random(), random());
}

// Adds an `id` unless there is one. It goes just below the comments at the top of the file, so that it is outside any
// table.
void add_id(std::string& game_file, const std::string& title) {
    Problems ignored;
    if (const std::optional<Node> tree = parse_toml(game_file, "", ignored); tree && tree->find("id") != nullptr)
        return;
    if (!game_file.ends_with('\n')) game_file += '\n';
    std::size_t at = 0;
    while (at < game_file.size() && game_file[at] == '#') at = game_file.find('\n', at) + 1;
    game_file.insert(at, fmt::format("id = \"{}\"    # Players' saves and scores are stored under this, so keep it.\n",
                                     new_game_id(title)));
}

}  // namespace

Result<std::vector<DressedCreature>> make_starter(const StarterDef& def) {
    const Result<std::filesystem::path> folder = folder_to_write(def.folder);
    if (!folder) return folder.problems();

    FileSet files = def.files;
    Result<std::vector<DressedCreature>> put = dress_template(def, files);
    if (!put) return put.problems();
    const Result<Content> baked = bake({.files = files});
    if (!baked) return baked.problems();
    Problems warnings = baked.problems();
    warnings.insert(warnings.end(), put.problems().begin(), put.problems().end());
    std::ranges::move(set_name(files, *folder), std::back_inserter(warnings));

    std::string readme = fmt::format(fmt::runtime(starter_readme), title_of(*folder));
    if (files.contains("CMakeLists.txt")) readme += cpp_readme;
    files["README.md"] = readme;
    for (auto& [name, text] : json_schemas()) files[schemas_folder + name] = std::move(text);

    // game.toml is written last. Until then the folder is not a game, and if the process is killed, running the same
    // command again finishes it.
    std::string game_file = std::move(files.extract("game.toml").mapped());
    add_id(game_file, title_of(*folder));
    if (holds_other_files(*folder, files))
        return Problem{{folder->string()}, "this is there already; name a new folder, or an empty one"};
    FileBatch batch;
    for (const auto& [name, bytes] : files) batch.add({.folder = *folder, .name = name, .bytes = bytes});
    batch.add({.folder = *folder, .name = "game.toml", .bytes = game_file});
    const Result<Done> written = batch.commit();
    if (!written) return written.problems();
    return {std::move(*put), std::move(warnings)};
}

Result<Done> write_schemas(const std::filesystem::path& game) {
    FileBatch batch;
    for (const auto& [name, text] : json_schemas())
        batch.add({.folder = game, .name = schemas_folder + name, .bytes = text, .kind = OutputKind::schema});
    return batch.commit();
}

}  // namespace bestiary
