#include <algorithm>
#include <cctype>
#include <cmath>

#include <bestiary/bake.h>
#include <bestiary/starter.h>
#include <fmt/format.h>

#include "bake/file_set.h"
#include "bake/sprite_baker.h"
#include "bake/toml_string.h"
#include "bake/toml_tree.h"
#include "content/game.h"

namespace bestiary {
namespace {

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

constexpr const char* own_enemy = R"(#:schema ../.schemas/creature.json
# A stock chaser waits until it sees the hero, runs him down and strikes.
like = "chaser"
# Clips are found by their usual names: idle, walk, attack, hurt and die. `bestiary view` on this file shows them.
sprite = {}
# This makes it about as tall as the hero.
scale = {:.3g}
health = 3
body = {{ size = [{size}, {size}], speed = {speed} }}
senses.sight = {sight}

# Try this: it runs away when it is nearly dead.
# states.chase.go = ["flee if health == 1", "..."]
# states.flee = {{ play = "walk", do = ["flee"] }}
)";

// A fresh repository counts.
bool is_new_or_empty(const std::filesystem::path& folder) {
    std::error_code error;
    if (!std::filesystem::exists(folder, error)) return true;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        if (entry.path().filename() != ".git") return false;
    }
    return !error;
}

std::string title_of(const std::filesystem::path& folder) {
    std::string title = whole_path(folder).filename().string();
    std::ranges::replace_if(title, [](char c) { return c == '-' || c == '_'; }, ' ');
    if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] = static_cast<char>(std::toupper(title[0]));
    return title;
}

std::string sprite_key(const std::string& path, const std::optional<Size>& frame) {
    return frame ? fmt::format("{{ file = {}, frame = [{}, {}] }}", toml_string(path), frame->width, frame->height)
                 : toml_string(path);
}

struct OwnArt {
    FileSet files;  // All that it reads, by their paths in the game.
    std::string path;
    int height = 0;
    bool is_one_picture = false;
};

Result<OwnArt> read_own_art(const StarterDef& def) {
    const std::filesystem::path file = whole_path(def.sprite);
    if (std::error_code ignored; !std::filesystem::exists(file, ignored))
        return Problem{{def.sprite.string()}, "there is no such file"};
    const FileSet none;
    GameFiles files(file.parent_path(), none);
    files.allow_outside();
    files.note_questions();
    Problems problems;
    AtlasBuilder atlas;
    const std::optional<Node> tree =
        parse_toml("sprite = " + sprite_key(file.filename().string(), def.frame), "", problems);
    const std::optional<Sprite> sprite =
        tree ? bake_sprite(*tree->find("sprite"), files, atlas, problems) : std::nullopt;
    for (Problem& problem : problems) problem.place = {def.sprite.string()};
    if (!sprite) return problems;

    // An atlas may name a picture in a folder beside its own, so they are copied from the folder that holds them all.
    std::map<std::filesystem::path, std::string> read;
    std::filesystem::path base = file.parent_path();
    for (const GameFiles::Question& question : files.take_questions()) {
        std::optional<std::string> bytes =
            question.type == GameFiles::Question::Type::read ? files.read({question.path}, problems) : std::nullopt;
        if (!bytes) continue;
        std::string relative = question.path;
        std::ranges::replace(relative, '\\', '/');
        const std::filesystem::path path = (file.parent_path() / relative).lexically_normal();
        while (base.has_relative_path() && *path.lexically_relative(base).begin() == "..") base = base.parent_path();
        read[path] = std::move(*bytes);
    }
    const auto in_game = [&](const std::filesystem::path& path) {
        return "art/enemy/" + path.lexically_relative(base).generic_string();
    };
    OwnArt art{.path = in_game(file), .height = std::max(sprite->figure.height, 1)};
    art.is_one_picture = sprite->clips.size() == 1 && sprite->clips[0].directions[0].frames.size() == 1;
    for (auto& [path, bytes] : read) art.files[in_game(path)] = std::move(bytes);
    return art;
}

// Pixel art stays sharp at whole numbers, so those are taken where they are near enough.
double fitting_scale(double wanted) {
    return wanted < 0.7 ? std::max(wanted, 0.01) : std::min(std::round(wanted + 0.01), 64.0);
}

Result<Done> put_in_own_enemy(const StarterDef& def, FileSet& files) {
    const Result<Content> plain = bake({.files = files});
    const Result<KindId> hero_id = plain ? plain->kind("hero") : plain.problems(),
                         enemy_id = plain ? plain->kind("enemy") : plain.problems();
    if (!hero_id || !enemy_id) return hero_id ? enemy_id.problems() : hero_id.problems();
    Result<OwnArt> art = read_own_art(def);
    if (!art) return art.problems();

    const Game& game = plain->game();
    const Kind& hero = game.kind(*hero_id);
    const bool is_seen = hero.sprite != nullptr && game.view != View::first_person;
    const double height = is_seen ? hero.sprite->figure.height * hero.scale.to_double() : 0.85 * game.tile;
    const Value speed = game.kind(*enemy_id).variables[static_cast<std::size_t>(VariableId::speed)].initial;
    std::erase_if(files, [](const auto& file) { return file.first.starts_with("art/enemy"); });
    files.merge(art->files);
    files["creatures/enemy.toml"] = fmt::format(
        fmt::runtime(own_enemy), sprite_key(art->path, def.frame), fitting_scale(height / art->height),
        fmt::arg("size", game.tile * 3 / 4), fmt::arg("speed", speed / Number::one), fmt::arg("sight", 12 * game.tile));
    if (def.frame || !art->is_one_picture) return Done{};
    return {Done{},
            {{{def.sprite.string()}, "this is taken as one picture; for a sheet, begin again with --frame WxH", true}}};
}

// Unless the game would then not bake.
bool give_title(FileSet& files, const std::string& title) {
    const std::string_view placeholder = "\"My game\"";
    FileSet titled = files;
    std::string& game = titled["game.toml"];
    if (const std::size_t at = game.find(placeholder); at != std::string::npos)
        game.replace(at, placeholder.size(), toml_string(title));
    if (!bake({.files = titled})) return false;
    files = std::move(titled);
    return true;
}

FileSet schema_files() {
    FileSet files;
    for (auto& [name, text] : json_schemas()) files[".schemas/" + name] = std::move(text);
    return files;
}

}  // namespace

Result<Done> make_starter(const StarterDef& def) {
    const Result<std::filesystem::path> folder = folder_to_write(def.folder);
    if (!folder) return folder.problems();
    if (!is_new_or_empty(*folder))
        return Problem{{folder->string()}, "this is there already; name a new folder, or an empty one"};

    FileSet files = def.files;
    const Result<Done> put = def.sprite.empty() ? Done{} : put_in_own_enemy(def, files);
    if (!put) return put.problems();
    const Result<Content> baked = bake({.files = files});
    if (!baked) return baked.problems();
    Problems warnings = baked.problems();
    warnings.insert(warnings.end(), put.problems().begin(), put.problems().end());
    if (!give_title(files, title_of(*folder))) {
        warnings.push_back({{(*folder / "game.toml").string()},
                            "the built-in font lacks letters of the folder's name, so set `name` and a `font` here",
                            true});
    }

    std::string readme = fmt::format(fmt::runtime(starter_readme), title_of(*folder));
    if (files.contains("CMakeLists.txt")) readme += cpp_readme;
    files["README.md"] = readme;
    files.merge(schema_files());
    const Result<Done> written = write_together(files, *folder);
    return written ? Result<Done>(Done{}, warnings) : written;
}

Result<Done> write_schemas(const std::filesystem::path& game) { return write_together(schema_files(), game); }

}  // namespace bestiary
