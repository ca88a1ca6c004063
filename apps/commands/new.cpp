#include "new.h"

#include <bestiary/tools/starter.h>
#include <fmt/format.h>

namespace bestiary::cli {
namespace {

ArtPack pack_of(const PackOptions& options) { return {options.path, options.frame, options.pick}; }

void print_clips(const DressedCreature& creature, const std::filesystem::path& game) {
    const auto say = [](const std::string& line) { fmt::print("{}", printable(line)); };
    say(fmt::format("{} has the art of \"{}\":", creature.name, creature.sprite.name));
    for (const InferredClip& clip : creature.sprite.clips) {
        say(fmt::format("  {:<20} {:>2} frame{}{}{}", clip.name, clip.frames, clip.frames == 1 ? "" : "s",
                        clip.directions > 1 ? fmt::format(" in {} directions", clip.directions) : "",
                        clip.role.empty() || clip.role == clip.name ? "" : ", played as " + clip.role));
    }
    for (const std::string& note : creature.sprite.notes) say(note);
    say(fmt::format("Check it in {}. Its keys are in {}.", (game / creature.contact_sheet).generic_string(),
                    creature.file));
}

}  // namespace

int new_game(const Games& games, const NewArguments& arguments) {
    Result<FileContents> files = games.template_files(arguments.from_template);
    Result<FileContents> cpp_files = arguments.has_cpp ? games.template_files("cpp") : FileContents();
    if (status_of(files) != 0 || status_of(cpp_files) != 0) return 1;
    files->merge(*cpp_files);
    StarterDef def{arguments.folder, std::move(*files), pack_of(arguments.art), {arguments.hero}};
    if (arguments.has_hero && arguments.hero.empty()) {
        if (arguments.art.path.empty())
            return fail("--hero", "name the hero's art after it, or with --sprite", wrong_usage);
        std::swap(def.hero, def.enemy);
    }
    const Result<std::vector<DressedCreature>> made = make_starter(def);
    if (status_of(made) != 0) return 1;
    for (const DressedCreature& creature : *made) print_clips(creature, arguments.folder);
    const char* quote = arguments.folder.find(' ') == std::string::npos ? "" : "\"";
    fmt::print("Made {0}. Play it with `bestiary play {1}{0}{1}`, and edit its creatures/enemy.toml as you do.\n",
               arguments.folder, quote);
    return 0;
}

int add_to_game(const Games& games, const AddArguments& arguments) {
    const Result<DressedCreature> added = add_creature_from_pack(
        {arguments.game, pack_of(arguments.art), arguments.name, games.program().game.extensions});
    if (status_of(added) != 0) return 1;
    print_clips(*added, arguments.game);
    fmt::print(
        "Added {0}. To place it, give it a letter in a legend, such as \"x\" = \"{0}\", or an object in a map.\n",
        added->name);
    return 0;
}

int update_schemas(const std::string& game) {
    if (std::error_code ignored; !std::filesystem::exists(std::filesystem::path(game) / "game.toml", ignored))
        return fail(game, "this is not a game's folder: it has no game.toml");
    return status_of(write_schemas(game));
}

}  // namespace bestiary::cli
