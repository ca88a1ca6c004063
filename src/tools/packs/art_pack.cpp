// Implements `infer_sprite`. It ranks the pack's creatures by their files' names, plans a sprite for the best one, and
// bakes that plan, so that what it reports is what the game will get.
#include <bestiary/tools/art_pack.h>

#include <algorithm>
#include <new>

#include <fmt/format.h>

#include "bake/toml_tree.h"
#include "import/import_job.h"
#include "import/names.h"
#include "model/clip_names.h"
#include "tools/packs/clip_reading.h"
#include "tools/packs/clip_review.h"
#include "tools/packs/contact_sheet.h"
#include "tools/packs/frame_grid.h"
#include "tools/packs/pack_files.h"
#include "tools/packs/plan_fitting.h"

namespace bestiary::tools::packs {
namespace {

// The search for a creature that is animated gives up after this many.
constexpr std::size_t max_tried_creatures = 24;
constexpr std::size_t max_usual_frames = 60;
constexpr std::size_t max_listed_names = 24;
// A creature with this score has an animation, and one with twice as much has several usual clips.
constexpr int animated_score = 28;

std::string short_list(std::vector<std::string> names) {
    const std::size_t more = names.size() - std::min(names.size(), max_listed_names);
    names.resize(names.size() - more);
    return fmt::format("\"{}\"{}", fmt::join(names, "\", \""), more > 0 ? fmt::format(" and {} more", more) : "");
}

// One creature of the pack, planned and baked.
struct Attempt {
    SpritePlan plan;
    AtlasBuilder atlas;
    DraftSprite draft;
    Problems warnings;

    void bake_plan() {
        const GameFiles files({}, plan.files);
        warnings.clear();
        const std::optional<Node> tree = parse_toml(plan.toml(), "sprite", warnings);
        std::optional<DraftSprite> cut =
            tree ? draft_sprite(*tree->find("sprite"), files, atlas, warnings) : std::nullopt;
        if (!cut) reject("{}", std::ranges::find(warnings, false, &Problem::warning)->message);
        draft = std::move(*cut);
    }

    bool is_animated() const {
        return std::ranges::any_of(draft.clips,
                                   [](const DraftClip& clip) { return clip.directions[0].frames.size() > 1; });
    }
};

Attempt attempt(const GameFiles& files, const PackCreature& creature, const ArtPack& pack, const std::string& folder) {
    Attempt result{.plan = {.art_folder = folder}};
    if (creature.source == PackCreature::Source::clip_files) plan_clip_files(files, creature, pack, result.plan);
    if (creature.source == PackCreature::Source::sheet) plan_sheet(files, creature, pack, result.plan);
    if (creature.source == PackCreature::Source::own_clips) plan_own_clips(files, creature, result.plan);
    result.bake_plan();
    return result;
}

// Keeps the creatures that `pick` names. A label that ends with it is preferred to one that only contains it.
void keep_picked(std::vector<PackCreature>& creatures, const std::string& pick) {
    if (pick.empty() || (creatures.size() == 1 && is_all_digits(pick))) return;
    const std::string wanted = normalized_name(pick);
    std::vector<std::string> labels;
    for (const PackCreature& creature : creatures) {
        if (std::ranges::find(labels, creature.label) == labels.end()) labels.push_back(creature.label);
    }
    std::erase_if(creatures, [&](const PackCreature& each) {
        return normalized_name(each.label).find(wanted) == std::string::npos;
    });
    if (creatures.empty()) reject("it has no creature \"{}\"; pick one of {}", pick, short_list(labels));
    std::ranges::stable_partition(creatures, [&](const PackCreature& each) {
        return ('/' + normalized_name(each.label)).ends_with('/' + wanted);
    });
}

std::vector<InferredClip> describe_clips(const Sprite& sprite) {
    std::vector<InferredClip> clips;
    for (const Clip& clip : sprite.clips) {
        clips.push_back({clip.name, static_cast<int>(nearest_direction(clip, {}).frames.size()),
                         static_cast<int>(std::ranges::count(clip.directions, false, &Direction::mirrored))});
    }
    for (const char* role : purpose_names) {
        if (const std::optional<std::size_t> index = find_clip(sprite, role)) clips[*index].role = role;
    }
    return clips;
}

// A walk or an attack that the creature lacks may well be among the clips whose names say nothing.
void doubt_spare_clips(const Sprite& sprite, std::vector<std::string>& doubts) {
    std::vector<std::string> spare;
    for (const Clip& clip : sprite.clips) {
        if (clip.directions[0].frames.size() > 2 && !has_known_action(clip.name) && !is_stray_name(clip.name))
            spare.push_back(clip.name);
    }
    for (const char* role : {"walk", "attack"}) {
        if (spare.empty() || find_clip(sprite, role)) continue;
        doubts.push_back(fmt::format("no clip is played as {0}; if one of {1} should be, give it the name `clips.{0}`",
                                     role, short_list(spare)));
    }
}

// Looks at the result as a user would, and says what seems wrong with it.
void review(const Sprite& sprite, Attempt& made, const ArtPack& pack) {
    std::vector<std::string>& doubts = made.plan.doubts;
    const Image rest =
        picture_of_frame(sprite.clips[fallback_clip_for(sprite, "idle")].directions[0].frames[0], made.atlas);
    if (!made.is_animated()) {
        doubts = {pack.frame || made.plan.has_own_times
                      ? "it has only still pictures; name a file or a folder that has its animations"
                      : "no frames were found, so it is a still picture; if it is a sheet, give --frame WxH"};
    }
    for (const Clip& clip : sprite.clips) {
        if (const std::size_t frames = clip.directions[0].frames.size();
            frames > max_usual_frames && !made.plan.has_own_times)
            doubts.push_back(
                fmt::format(R"(the clip "{}" has {} frames; if that is wrong, give --frame WxH)", clip.name, frames));
    }
    std::ranges::move(review_clips(sprite, made.atlas, made.warnings), std::back_inserter(doubts));
    if (rest.pixels.size() > 1024 && is_opaque(rest))
        doubts.emplace_back(
            "its background is neither transparent nor one flat colour, so it shows; erase it in an image editor");
    std::vector<std::string> missing;
    for (const char* role : purpose_names) {
        if (!find_clip(sprite, role))
            missing.push_back(
                fmt::format(R"({} ("{}" stands in))", role, sprite.clips[fallback_clip_for(sprite, role)].name));
    }
    if (missing.size() == std::size(purpose_names) && sprite.clips.size() == 1) {
        doubts.emplace_back(
            "nothing names its frames, so they are all one clip; give each animation its own, as in "
            "clips.walk = { frames = [0, 3] }");
    } else if (missing.size() == std::size(purpose_names)) {
        doubts.push_back(fmt::format(R"(no clip has a usual name; say which is which, as in clips.walk = "{}")",
                                     sprite.clips[0].name));
    } else if (!missing.empty()) {
        made.plan.notes.push_back(fmt::format("It has no clip for {}.", fmt::join(missing, ", ")));
        doubt_spare_clips(sprite, doubts);
    }
}

// Pixels cannot prove which row looks which way, so the order is always said.
void say_directions(SpritePlan& plan) {
    std::vector<PlannedKey> keys = plan.keys;
    for (const PlannedClip& clip : plan.clips) keys.insert(keys.end(), clip.keys.begin(), clip.keys.end());
    const auto key = std::ranges::find_if(
        keys, [](const PlannedKey& each) { return each.name == "rows" || each.name == "columns"; });
    if (key == keys.end()) return;
    plan.notes.push_back(fmt::format(
        "The {0} are taken to face {1}; if one looks another way in the contact sheet, change the order in `{0}`.",
        key->name, key->value));
}

// Returns the names of the creature's files in other formats whose animations are in none of the files that were used.
std::vector<std::string> unused_in_other_formats(const std::vector<PackCreature>& creatures, const PackCreature& chosen,
                                                 const std::set<std::string>& used) {
    if (chosen.source != PackCreature::Source::clip_files) return {};
    const auto action_in = [](const std::string& path) {
        return lower_case(fmt::format("{}", fmt::join(read_pack_name(path).action, "")));
    };
    std::set<std::string> actions;
    for (const std::string& path : used) actions.insert(action_in(path));
    std::vector<std::string> names;
    for (const PackCreature& other : creatures) {
        for (const PackName& file : other.files) {
            if (is_in_other_format(chosen.files[0], file) && !actions.contains(action_in(file.path)))
                names.push_back(file.path.substr(file.path.rfind('/') + 1));
        }
    }
    return names;
}

// Says which pictures beside the creature's own were not used, and which other creatures the pack has.
void list_the_rest(const std::vector<PackCreature>& creatures, const PackCreature& chosen,
                   const std::set<std::string>& used, InferredSprite& sprite) {
    std::vector<std::string> unused = unused_in_other_formats(creatures, chosen, used);
    // A pack often has each creature both as clips and as one sheet. It is listed once.
    std::set<std::pair<std::string, std::set<std::string>>> with_clips;
    for (const PackCreature& other : creatures) {
        const PackName& first = other.files[0];
        if (other.source == PackCreature::Source::clip_files && other.score > 2 * animated_score)
            with_clips.emplace(first.folder, first.subject);
        if (other.label == chosen.label || used.contains(first.path)) continue;
        const bool is_beside =
            chosen.source == PackCreature::Source::clip_files && first.folder == chosen.files[0].folder;
        const bool is_repeat =
            other.source == PackCreature::Source::sheet && with_clips.contains({first.folder, first.subject});
        const bool is_creature = other.source == PackCreature::Source::sheet ? 2 * other.score > chosen.score
                                                                             : other.score >= animated_score;
        if (is_beside && 2 * other.score <= chosen.score + 8) {
            for (const PackName& file : other.files) unused.push_back(file.path.substr(file.path.rfind('/') + 1));
        } else if ((!other.is_stray || other.score >= chosen.score) && is_creature && !is_repeat &&
                   std::ranges::find(sprite.others, other.label) == sprite.others.end()) {
            sprite.others.push_back(other.label);
        }
    }
    std::ranges::sort(unused);
    unused.erase(std::unique(unused.begin(), unused.end()), unused.end());
    if (!unused.empty()) {
        sprite.notes.push_back(fmt::format(
            R"(These files are left out: {}. To use one, copy it into the game and name it in a clip's `image`.)",
            short_list(unused)));
    }
    if (!sprite.others.empty())
        sprite.notes.push_back(
            fmt::format("The pack also has {}. Choose one with --pick NAME.", short_list(sprite.others)));
}

Result<InferredSprite> infer(const GameFiles& files, const std::string& root, const ArtPack& pack,
                             const std::string& folder) {
    std::vector<PackCreature> creatures = find_creatures(files, root, pack.frame.has_value());
    const Problems& refused = files.refused_at_boundary();  // It grows as more of the pack is read.
    if (creatures.empty() && !refused.empty()) reject("{}", refused.front().message);
    if (creatures.empty())
        reject(
            "it has no pictures, Aseprite files or atlases; if they are in a zip file or another archive, name the zip "
            "file or unpack it");
    const std::vector<PackCreature> all = creatures;
    keep_picked(creatures, pack.pick);
    if (pack.frame) {
        if (const auto error = image_size_error(pack.frame->width, pack.frame->height))
            reject("the frame's size is wrong: {}", *error);
        // A frame size is meant for pictures, so they come before an atlas.
        std::ranges::stable_partition(
            creatures, [](const PackCreature& each) { return each.source != PackCreature::Source::own_clips; });
    }

    std::optional<Attempt> best;
    const PackCreature* chosen = nullptr;
    Problems problems;
    const Place place{pack.path.string()};
    for (std::size_t i = 0; i < std::min(creatures.size(), max_tried_creatures) && !(best && best->is_animated());
         ++i) {
        try {
            Attempt made = attempt(files, with_unproven_clips(creatures[i], all), pack, folder);
            if (best && (!made.is_animated() || creatures[i].is_stray)) continue;
            best = std::move(made);
            chosen = &creatures[i];
        } catch (const ImportError& error) {
            if (!best) problems.push_back({place, error.what()});
        }
    }
    if (!best) return problems.front();
    for (Problem& problem : problems)
        problem = {place, "other art was used, because of this: " + problem.message, true};
    if (problems.empty() && !refused.empty()) problems.push_back({place, refused.front().message, true});

    fit_plan(best->draft, best->atlas, best->plan);
    best->bake_plan();
    const Sprite placed = finish_sprite(best->draft);
    set_facing(placed, best->atlas, best->plan);
    if (chosen->source != PackCreature::Source::sheet) fill_missing_purposes(placed, best->atlas, best->plan);
    best->bake_plan();
    const Sprite sprite = finish_sprite(best->draft);
    if (is_empty(sprite.figure)) reject("its pictures are blank");
    review(sprite, *best, pack);
    say_directions(best->plan);
    if (is_jpeg_name(chosen->files[0].path))
        best->plan.doubts.emplace_back(
            "a JPEG has no transparency, and erasing its background may leave a fringe; use a PNG if the pack has one");
    if (pack.frame && chosen->source == PackCreature::Source::own_clips)
        best->plan.doubts.emplace_back("it has frames of its own, so --frame is not used");
    if (chosen->is_stray && creatures.size() > 1 && !(find_clip(sprite, "idle") && find_clip(sprite, "walk")))
        best->plan.doubts.push_back(
            fmt::format(R"("{}" may not be a creature; name the creature's own file or folder)", chosen->label));
    for (const std::string& doubt : best->plan.doubts) problems.push_back({place, doubt, true});
    for (const Problem& warning : best->warnings) problems.push_back({place, warning.message, true});

    InferredSprite result{chosen->label, best->plan.toml(), std::move(best->plan.files), describe_clips(sprite),
                          best->plan.notes};
    list_the_rest(creatures, *chosen, best->plan.used, result);
    result.figure = {sprite.figure.width, sprite.figure.height};
    result.contact_sheet = draw_contact_sheet(sprite, best->atlas, result.clips);
    return {std::move(result), std::move(problems)};
}

}  // namespace
}  // namespace bestiary::tools::packs

namespace bestiary {

Result<InferredSprite> infer_sprite(const ArtPack& pack, const std::string& art_folder) try {
    using namespace tools;
    const bool is_on_disk = pack.files.empty();
    const std::filesystem::path path = is_on_disk ? normal_absolute_path(pack.path) : pack.path;
    const std::string root = is_on_disk ? path.filename().string() : path_from("", path.generic_string());
    GameFiles files(is_on_disk ? path.parent_path() : "", pack.files);
    packs::keep_to_pack(files, path);
    if (pack.path.empty() || !files.exists(root)) reject("there is no such file or folder");
    if (packs::extension_of(root) != ".zip" || files.is_folder(root))
        return packs::infer(files, root, pack, art_folder);
    const std::string folder = root.substr(0, root.size() - 4);
    const FileSet unzipped = packs::unzip_pack(packs::read_art_bytes(files, root), folder);
    if (unzipped.empty())
        reject("it has no pictures, Aseprite files or atlases; if they are in another archive, unpack that");
    return packs::infer(GameFiles({}, unzipped), folder, pack, art_folder);
} catch (const importers::ImportError& error) {
    return Problem{{pack.path.string()}, error.what()};
} catch (const std::bad_alloc&) {
    return Problem{{pack.path.string()}, "there is not enough memory to read it"};
}

}  // namespace bestiary
