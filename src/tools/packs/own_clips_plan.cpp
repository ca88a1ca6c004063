// Plans a sprite from a file that names its own clips, such as an atlas. It adds keys only for the names that the baker
// would misread.
#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/format.h>

#include "bake/sprite/clip_directions.h"
#include "bake/toml_string.h"
#include "import/import_job.h"
#include "import/names.h"
#include "model/clip_names.h"
#include "tools/packs/frame_grid.h"
#include "tools/packs/pack_files.h"
#include "tools/packs/sprite_plan.h"

namespace bestiary::tools::packs {
namespace {

namespace fs = std::filesystem;

// Returns the names of the tags that begin with `prefix`, without it.
std::vector<std::string> tag_names(const SourceSprite& art, const std::string& prefix) {
    std::vector<std::string> names;
    for (const SourceTag& tag : art.tags) {
        if (tag.is_doom_frame || !tag.name.starts_with(prefix)) continue;
        const std::string name(prefix.empty() ? tag.name : stripped(tag.name.substr(prefix.size()), " _-./:"));
        if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    }
    return names;
}

// The baker looks for a direction only at either end of a name. This makes one clip of tags such as "orc-left-walk" and
// "orc-back-walk". Returns the names of the clips that the sprite then has.
std::vector<std::string> join_directions(const std::vector<std::string>& tags, SpritePlan& plan) {
    const std::vector<DirectedName> split = split_directions(tags, {});
    std::map<std::string, std::map<std::string, std::string>> unread;  // Tags by their action and their direction.
    std::vector<std::string> clips;
    for (std::size_t i = 0; i < tags.size(); ++i) {
        clips.push_back(split[i].clip);
        const PackName name = read_pack_name(tags[i] + ".tag");
        if (!split[i].angle && !name.action.empty() && name.direction.size() > 1)
            unread[lower_case(fmt::format("{}", fmt::join(name.action, "_")))].emplace(name.direction, tags[i]);
    }
    for (const auto& [action, views] : unread) {
        if (views.size() < 2 || !(views.contains("left") || views.contains("right") || views.contains("side")))
            continue;
        for (const auto& [direction, tag] : views) {
            plan.keys.push_back({"clips." + toml_key(fmt::format("{}_{}", action, direction)), toml_string(tag)});
            plan.keys.push_back({"clips." + toml_key(tag), "false"});
            std::erase(clips, tag);
        }
        clips.push_back(action);
    }
    return clips;
}

// Leaves out each tag such as "slash-effect", which the engine would play in place of the creature.
void drop_effects(std::vector<std::string>& tags, SpritePlan& plan) {
    if (std::ranges::all_of(tags, is_effect_name)) return;
    std::erase_if(tags, [&](const std::string& tag) {
        if (!is_effect_name(tag) || meaning_of_clip(tag).purpose == Purpose::other) return false;
        plan.keys.push_back({"clips." + toml_key(tag), "false", "This is an effect, and not the creature."});
        return true;
    });
}

// Gives a usual name to each clip that the engine would not find, such as "ready". A clip that has only the creature's
// name, in several directions, is how it stands.
void name_for_engine(const std::vector<std::string>& clips, SpritePlan& plan) {
    Sprite names;
    for (const std::string& clip : clips) names.clips.push_back({.name = clip});
    for (std::size_t i = 0; i < std::size(purpose_names); ++i) {
        const auto purpose = static_cast<Purpose>(i);
        const auto suits = [&](const std::string& clip) { return meaning_of_clip(clip).purpose == purpose; };
        const std::optional<std::size_t> found = find_clip(names, purpose_names[i]);
        if (found && (purpose != Purpose::idle || suits(clips[*found]))) continue;
        auto best = std::ranges::find_if(clips, suits);
        if (best == clips.end() && purpose == Purpose::idle && find_clip(names, "walk")) {
            best = std::ranges::find_if(clips, [&](const std::string& clip) {
                return std::ranges::count(clips, clip) > 2 && read_pack_name(clip + ".tag").action.empty();
            });
        }
        if (best == clips.end())
            best = std::ranges::find_if(clips, [&](const std::string& clip) { return hints_at(clip, purpose); });
        if (best == clips.end()) continue;
        plan.keys.push_back({fmt::format("clips.{}", purpose_names[i]), toml_string(*best)});
        plan.notes.push_back(fmt::format(R"("{}" is taken for {}; if it is not, change clips.{}.)", *best,
                                         purpose_names[i], purpose_names[i]));
    }
}

}  // namespace

// An atlas may name a picture in a folder beside its own, so the files are copied from the folder that holds them all.
void plan_own_clips(const GameFiles& files, const PackCreature& creature, SpritePlan& plan) {
    const std::string& main = creature.files.front().path;
    files.record_queries();
    const SourceSprite art = open_art(files, main);
    const fs::path on_disk = files.real_path_on_disk(".");
    const auto full_path = [&](const std::string& path) { return normal_path(on_disk / path_from("", path)); };
    fs::path base = full_path(main).parent_path();
    std::map<fs::path, std::string> read;
    for (const GameFiles::Query& question : files.take_questions()) {
        if (question.type != GameFiles::Query::Type::read) continue;
        const fs::path path = full_path(question.path);
        while (base.has_relative_path() && *path.lexically_relative(base).begin() == "..") base = base.parent_path();
        read[path] = read_art_bytes(files, question.path);
    }
    const auto in_game = [&](const fs::path& path) {
        return plan.art_folder + '/' + (base.empty() ? path : path.lexically_relative(base)).generic_string();
    };
    for (auto& [path, bytes] : read) plan.files[in_game(path)] = std::move(bytes);
    plan.keys.push_back({"file", toml_string(in_game(full_path(main))), "This file names its own clips."});
    if (!creature.prefix.empty())
        plan.keys.push_back({"prefix", toml_string(creature.prefix), "The file holds several creatures."});
    if (art.draw && (is_picture_name(main) || art.format == "aseprite")) {
        Image first = art.draw(0, Part::flattened, {});
        plan.set_color_key(remove_background(first));
    }
    std::vector<std::string> tags = tag_names(art, creature.prefix.empty() ? art.only_prefix : creature.prefix);
    drop_effects(tags, plan);
    name_for_engine(join_directions(tags, plan), plan);
    plan.has_own_pivots = plan.has_own_times = true;
}

}  // namespace bestiary::tools::packs
