// Answers the web editor's requests about dropped files, which are in the folder `input`. Those that edit the game's
// folder are asked by a worker, which reports the edits to the page and then takes them back.
#include <algorithm>

#include <bestiary/tools/map.h>
#include <bestiary/tools/starter.h>
#include <fmt/core.h>

#include "bake/toml_string.h"
#include "core/text.h"
#include "tools/editor/enemy_placement.h"
#include "tools/editor/requests.h"
#include "tools/editor/toml_edit.h"
#include "tools/export/zip_file.h"
#include "tools/packs/pack_files.h"
#include "tools/starter/dressing.h"

namespace bestiary::tools::editor {
namespace {

// Unpacks the file `zip` into `output`, unless its files take more than `megabytes`.
Result<Json> unpack_dropped(EditedGame& /*game*/, const Json& arguments) {
    const Result<FileSet> files = read_zip_file(path_argument(arguments, "input") / path_argument(arguments, "zip"),
                                                arguments.at("megabytes").get<std::int64_t>() << 20);
    if (!files) return files.problems();
    const Result<Done> written = write_into_folder(path_argument(arguments, "output"), *files);
    if (!written) return written.problems();
    return Json::object();
}

// Lists those of the `files` that can be items of `levels`. A tileset or a part of a project cannot.
Result<Json> find_dropped_maps(EditedGame& /*game*/, const Json& arguments) {
    Json maps = Json::array();
    for (const Json& file : arguments.at("files")) {
        const std::filesystem::path path = path_argument(arguments, "input") / file.get<std::string>();
        const std::string extension = lower_case(path.extension().string());
        const bool is_part =
            extension == ".tsx" || extension == ".tsj" || extension == ".ldtkl" || extension == ".world";
        if (!is_part && is_map_file(path)) maps.push_back(file);
    }
    return maps;
}

// Copies the `input` into the game, and adds its `maps` to `levels`. It gives the problems that the game then has.
Result<Json> add_dropped_maps(EditedGame& game, const Json& arguments) {
    const std::filesystem::path& folder = game.source.folder;
    FileSet files;
    for (const Json& file : arguments.at("files")) {
        Result<std::string> bytes = read_file(path_argument(arguments, "input") / file.get<std::string>());
        if (!bytes) return bytes.problems();
        files[file.get<std::string>()] = std::move(*bytes);
    }
    Result<std::string> text = read_file(folder / "game.toml");
    for (const Json& map : arguments.at("maps")) {
        // A map that is dropped again is a new version of a level that is listed already.
        const std::string item = toml_string(map.get<std::string>());
        if (text && text->find(item) == std::string::npos)
            text = edit_toml(*text, "game.toml", {{"levels"}, item, KeyEdit::Action::append});
    }
    if (!text) return text.problems();
    files["game.toml"] = *text;
    if (const Result<Done> written = write_into_folder(folder, files); !written) return written.problems();
    return problems_as_json(bake(game.source).problems());
}

ArtPack pack_of_arguments(const Json& arguments) {
    ArtPack pack{.path = path_argument(arguments, "input") / path_argument(arguments, "pack"),
                 .pick = arguments.value("pick", "")};
    if (arguments.contains("frame")) pack.frame = Size{arguments["frame"].at(0), arguments["frame"].at(1)};
    return pack;
}

Json dressed_as_json(const DressedCreature& creature) {
    Json clips = Json::array();
    for (const auto& [name, frames, directions, role] : creature.sprite.clips)
        clips.push_back({{"name", name}, {"frames", frames}, {"directions", directions}, {"role", role}});
    return {{"name", creature.name},           {"file", creature.file},     {"contactSheet", creature.contact_sheet},
            {"label", creature.sprite.name},   {"clips", std::move(clips)}, {"notes", creature.sprite.notes},
            {"others", creature.sprite.others}};
}

// Does what `bestiary add` does, and also places the creature. `level` says where, unless there was no place.
Result<Json> add_dropped_enemy(EditedGame& game, const Json& arguments) {
    const Result<DressedCreature> added =
        add_creature_from_pack({game.source.folder, pack_of_arguments(arguments), arguments.value("name", "")});
    if (!added) return added.problems();
    const FileSet placed = place_near_player(game.source, added->name);
    if (const Result<Done> written = write_into_folder(game.source.folder, placed); !written) return written.problems();
    Json value = dressed_as_json(*added);
    for (const auto& [file, text] : placed) {
        if (file != "game.toml") value["level"] = file;
    }
    return {std::move(value), added.problems()};
}

// `dress_template` replaces a `sprite` as the templates write it. This removes what is left of one that came from a
// pack: the first copy of each of its keys, of the comment above them, and of the `scale`.
void remove_earlier_art_keys(std::string& text, std::string_view earlier) {
    std::vector<std::string_view> comment;
    const auto remove_line = [&](std::string_view line) {
        const std::size_t at = text.find("\n" + std::string(line) + "\n");
        if (at != std::string::npos) text.erase(at, line.size() + 1);
    };
    LineReader lines(earlier);
    for (std::string_view line; lines.next(line) && !line.starts_with('[');) {
        if (line.starts_with("sprite.") || line.starts_with("scale =")) remove_line(line);
        for (const std::string_view above : comment) {
            // A comment that the new keys do not repeat is the maker's own.
            if (line.starts_with("sprite.") && text.find(above) != text.rfind(above)) remove_line(above);
        }
        if (line.starts_with('#')) {
            comment.push_back(line);
        } else {
            comment.clear();
        }
    }
    constexpr std::string_view two_blank_lines = "\n\n\n";
    const std::size_t gap = text.find(two_blank_lines);
    if (gap != std::string::npos && earlier.find(two_blank_lines) == std::string_view::npos) text.erase(gap, 1);
}

// Gives the creature `hero` the art, as `bestiary new --hero` does. `files` lists the game's files. The template's own
// pictures are kept, since the maker may have painted on them.
Result<Json> dress_dropped_hero(EditedGame& game, const Json& arguments) {
    const std::filesystem::path& folder = game.source.folder;
    FileSet before;
    for (const Json& file : arguments.at("files")) {
        if (Result<std::string> bytes = read_file(folder / file.get<std::string>()))
            before[file.get<std::string>()] = std::move(*bytes);
    }
    FileSet files = before;
    const Result<std::vector<DressedCreature>> dressed = dress_template({.hero = pack_of_arguments(arguments)}, files);
    if (!dressed) return dressed.problems();
    const DressedCreature& hero = dressed->front();
    remove_earlier_art_keys(files[hero.file], before[hero.file]);

    // The frames of an earlier pack would join the clips of this one.
    std::error_code ignored;
    for (const auto& [file, bytes] : before) {
        if (file.starts_with("art/hero/") && packs::is_picture_name(file))
            std::filesystem::remove(folder / file, ignored);
    }
    std::erase_if(files, [&](const auto& file) {
        return !file.first.starts_with("art/hero/") && before.contains(file.first) && before[file.first] == file.second;
    });
    if (const Result<Done> written = write_into_folder(folder, files); !written) return written.problems();
    if (const Result<Content> content = bake(game.source); !content) return content.problems();
    return {dressed_as_json(hero), dressed.problems()};
}

// Does what `bestiary new` does in `output`/My game, with the art for the enemy or the `hero`. `template` is a zip
// file.
Result<Json> start_with_dropped_art(EditedGame& /*game*/, const Json& arguments) {
    Result<FileSet> files = read_zip_file(path_argument(arguments, "input") / path_argument(arguments, "template"));
    if (!files) return files.problems();
    StarterDef def{.folder = path_argument(arguments, "output") / "My game", .files = std::move(*files)};
    (arguments.value("hero", false) ? def.hero : def.enemy) = pack_of_arguments(arguments);
    const Result<std::vector<DressedCreature>> made = make_starter(def);
    if (!made) return made.problems();
    return {dressed_as_json(made->front()), made.problems()};
}

}  // namespace

RequestTable drop_requests() {
    return {{"unpack_dropped", unpack_dropped}, {"find_maps", find_dropped_maps},
            {"add_maps", add_dropped_maps},     {"add_enemy", add_dropped_enemy},
            {"dress_hero", dress_dropped_hero}, {"new_with_art", start_with_dropped_art}};
}

}  // namespace bestiary::tools::editor
