// Also implements `add_creature_from_pack`, which makes the same enemy as `new` does in a game that exists.
#include "tools/starter/dressing.h"

#include <algorithm>
#include <cmath>

#include <bestiary/bake.h>
#include <fmt/format.h>

#include "bake/stock.h"
#include "bake/toml_tree.h"
#include "core/text.h"
#include "import/image/png.h"
#include "import/names.h"
#include "model/game.h"
#include "tools/packs/pack_names.h"

namespace bestiary::tools {
namespace {

constexpr const char* enemy_template = R"(#:schema ../.schemas/creature.json
# A stock chaser waits until it sees the hero, runs him down and strikes.
like = "chaser"
scale = {scale:.3g}    # This makes it about as tall as the hero.
health = 3
body = {{ size = [{width}, {height}], speed = {speed} }}
senses.sight = {sight}

# Try this: it runs away when it is nearly dead.
# states.chase.go = ["flee if health == 1", "..."]
# states.flee = {{ play = "walk", do = ["flee"] }}
)";

constexpr const char* sprite_comment = R"(
# These keys were worked out from the art. {} shows what they give, and `bestiary view`
# on this file shows it as you edit. Clips are played by their usual names: idle, walk, attack, hurt and die.
)";

// Returns the kind that the player steers, or null.
const Kind* steered_kind(const Game& game) {
    const auto found = std::ranges::find_if(game.kinds, [](const Kind& kind) { return kind.uses.steers; });
    return found == game.kinds.end() ? nullptr : &*found;
}

// Returns the scale at which a figure is about as tall as the hero, or as a tile if the hero is not seen. Pixel art
// stays sharp at a whole-number scale, so this rounds to one unless the art must shrink a lot.
double fitting_scale(const Game& game, Size figure) {
    const Kind* hero = steered_kind(game);
    const bool is_seen = hero != nullptr && hero->appearance.sprite != nullptr && game.view != View::first_person;
    const double height =
        is_seen ? hero->appearance.sprite->figure.height * hero->appearance.scale.to_double() : 0.85 * game.tile_size;
    // A low, wide creature would be huge if only its height counted.
    const double wanted = height / std::max({1.0 * figure.height, 0.6 * figure.width, 1.0});
    return wanted < 0.7 ? std::max(wanted, 0.01) : std::min(std::round(wanted + 0.01), 64.0);
}

std::string enemy_keys(const Game& game, Size figure, Value speed) {
    const double scale = fitting_scale(game, figure);
    const int side = game.tile_size * 3 / 4;
    // In the side view the body is also what can be hit, so it is as tall as the figure while that fits the hero's way.
    const Kind* hero = steered_kind(game);
    const int tallest = std::max(side, hero != nullptr ? hero->physics.box.height.floor() : 0);
    const int height =
        game.view == View::side ? std::clamp(static_cast<int>(figure.height * scale), side, tallest) : side;
    return fmt::format(fmt::runtime(enemy_template), fmt::arg("scale", scale), fmt::arg("width", side),
                       fmt::arg("height", height), fmt::arg("speed", speed / Number::one),
                       fmt::arg("sight", 12 * game.tile_size));
}

Value speed_of(const Kind& kind) { return kind.variables[static_cast<std::size_t>(VariableId::speed)].initial; }

// Adds a creature's file, its art and its contact sheet. `keys` is all of the file but its sprite.
DressedCreature add_dressed(const std::string& name, const std::string& file, const std::string& keys,
                            InferredSprite sprite, FileSet& files) {
    DressedCreature creature{name, file, "contact-sheets/" + name + ".png", std::move(sprite)};
    files.insert(creature.sprite.files.begin(), creature.sprite.files.end());
    files[creature.contact_sheet] = encode_png(creature.sprite.contact_sheet);
    // The keys go before the file's first table and its comment, or they would be part of that table.
    const std::size_t table = keys.find("\n[");
    const std::size_t at = table == std::string::npos ? keys.size() : keys.rfind("\n\n", table) + 1;
    files[file] = keys.substr(0, at) + fmt::format(fmt::runtime(sprite_comment), creature.contact_sheet) +
                  creature.sprite.toml + keys.substr(at);
    return creature;
}

// Returns the template's file that gives the hero its art, which is its own or one that it is like.
std::optional<std::string> file_with_hero_art(const FileSet& files) {
    Problems ignored;
    for (auto file = files.find("creatures/hero.toml"); file != files.end();) {
        const std::optional<Node> tree = parse_toml(file->second, "", ignored);
        if (tree && tree->find("sprite") != nullptr) return file->first;
        if (!tree || tree->find("like") == nullptr) break;
        file = files.find("creatures/" + tree->find("like")->text + ".toml");
    }
    return std::nullopt;
}

// Returns a template's creature with a `scale` in place of its sprite, which is one line or the last table. Rules that
// wait for a frame of the attack wait for its middle frame.
std::string hero_keys(const std::string& text, double scale, const std::vector<InferredClip>& clips) {
    const auto attack = std::ranges::find(clips, "attack", &InferredClip::role);
    const int attack_frames = attack == clips.end() ? 0 : attack->frames;
    std::vector<std::string> lines;
    LineReader reader(text);
    for (std::string_view line; reader.next(line) && line != "[sprite]";) {
        constexpr std::string_view on_frame = "states.attack.on.frame.";
        if (line.starts_with(on_frame)) {
            lines.push_back(fmt::format("{}{}{}", on_frame, attack_frames / 2, line.substr(line.find(' '))));
        } else if (!line.starts_with("sprite =")) {
            lines.emplace_back(line);
        }
        // A state such as `roll` played a clip of its own name, which the new art may lack.
        if (line.starts_with("[states.")) {
            const std::string state(line.substr(line.find('.') + 1, line.find(']') - line.find('.') - 1));
            const auto is_own = [&](const InferredClip& clip) {
                return lower_case(clip.name) == state || clip.role == state;
            };
            if (state != "idle" && std::ranges::none_of(clips, is_own) &&
                text.find("\nclips." + state + " =") != std::string::npos)
                lines.emplace_back(state == "die" ? "play = \"idle\"" : "play = \"walk\"");
        }
    }
    while (text.find("\n[sprite]") != std::string::npos && (lines.back().empty() || lines.back().starts_with('#')))
        lines.pop_back();
    const auto first_key = std::ranges::find_if(lines, [](const std::string& line) { return !line.starts_with('#'); });
    lines.insert(first_key + 1, fmt::format("scale = {:.3g}    # This fits the art to the levels.", scale));
    return fmt::format("{}\n", fmt::join(lines, "\n"));
}

// Removes the palette swaps of the creatures that are like the hero, since the new art lacks their colours. They are
// tinted instead.
void replace_palettes(const std::string& hero_file, FileSet& files) {
    const std::string like = fmt::format("like = \"{}\"", std::filesystem::path(hero_file).stem().string());
    for (auto& [path, text] : files) {
        if (!path.ends_with(".toml") || text.find(like) == std::string::npos) continue;
        std::string kept;
        LineReader reader(text);
        for (std::string_view line; reader.next(line);) {
            if (line.starts_with("palette =")) line = "tint = \"#ff9090\"";
            if (!line.starts_with("sprite.palettes.")) kept.append(line).append("\n");
        }
        text = std::move(kept);
    }
}

// Removes the template's own pictures of a creature.
void remove_art(const std::string& name, FileSet& files) {
    std::erase_if(files, [&](const auto& file) { return file.first.starts_with("art/" + name); });
}

// Makes a creature's name from its label in a pack, such as "Monsters/Flying eye".
std::string name_from_label(const std::string& label, const std::filesystem::path& pack) {
    for (const std::filesystem::path& source : {std::filesystem::path(label), normal_absolute_path(pack)}) {
        const packs::PackName parts = packs::read_pack_name(source.stem().string() + ".png");
        std::string name;
        for (const std::string& word : packs::split_words(source.stem().string())) {
            const bool is_number = is_all_digits(word);
            if (is_number ? !name.empty() && !parts.frame
                          : std::ranges::all_of(word, is_ascii_letter) && word.size() > 1 &&
                                parts.subject.contains(lower_case(word)))
                name += (name.empty() || is_number ? "" : "_") + lower_case(word);
        }
        if (!name.empty()) return stock_files().contains("creatures/" + name + ".toml") ? name + "_enemy" : name;
    }
    return "creature";
}

bool is_creature_name(const std::string& name) {
    const auto fits = [](char c) { return is_ascii_letter(c) || is_ascii_digit(c) || c == '_'; };
    return !name.empty() && !is_ascii_digit(name[0]) && std::ranges::all_of(name, fits);
}

}  // namespace

Result<std::vector<DressedCreature>> dress_template(const StarterDef& def, FileSet& files) {
    std::vector<DressedCreature> dressed;
    Problems warnings;
    for (const auto& [name, pack] :
         {std::pair<std::string, const ArtPack*>("hero", &def.hero), {"enemy", &def.enemy}}) {
        if (pack->path.empty()) continue;
        const Result<Content> plain = bake({.files = files});
        const Result<KindId> id = plain ? plain->kind(name) : plain.problems();
        if (!id) return id.problems();
        const Game& game = game_of(*plain);
        const std::optional<std::string> file = name == "hero" ? file_with_hero_art(files) : "creatures/enemy.toml";
        if (!file)
            return Problem{{pack->path.string()},
                           "this template's hero is never seen, so it takes no art; leave out --hero"};
        Result<InferredSprite> sprite = infer_sprite(*pack, "art/" + name);
        if (!sprite) return sprite.problems();
        warnings.insert(warnings.end(), sprite.problems().begin(), sprite.problems().end());

        std::string keys;
        if (name == "hero") {
            keys = hero_keys(files[*file], fitting_scale(game, sprite->figure), sprite->clips);
            replace_palettes(*file, files);
        } else {
            keys = enemy_keys(game, sprite->figure, speed_of(game.kind(*id)));
        }
        remove_art(name, files);
        dressed.push_back(add_dressed(name, *file, keys, std::move(*sprite), files));
    }
    return {std::move(dressed), std::move(warnings)};
}

}  // namespace bestiary::tools

namespace bestiary {

Result<DressedCreature> add_creature_from_pack(const NewCreatureDef& def) {
    using namespace tools;
    const Result<std::filesystem::path> folder = folder_to_write(def.game);
    if (!folder) return folder.problems();
    std::error_code ignored;
    if (!std::filesystem::exists(*folder / "game.toml", ignored))
        return Problem{{folder->string()}, "this is not a game's folder: it has no game.toml"};
    if (!def.name.empty() && !is_creature_name(def.name))
        return Problem{{def.name},
                       "a creature's name must be letters, digits and underscores, and start with a letter"};
    const Result<Content> before = bake({.folder = *folder, .extensions = def.extensions});
    if (!before) return before.problems();

    std::string name = def.name;
    if (name.empty()) {
        const Result<InferredSprite> unnamed = infer_sprite(def.art, "art");
        if (!unnamed) return unnamed.problems();
        name = name_from_label(unnamed->name, def.art.path);
    }
    const Game& game = game_of(*before);
    if (std::ranges::any_of(game.kinds, [&](const Kind& kind) { return lower_case(kind.name) == lower_case(name); }))
        return Problem{{folder->string()},
                       fmt::format(R"(it has a creature "{}" already; give this one another --name)", name)};
    Result<InferredSprite> sprite = infer_sprite(def.art, "art/" + name);
    if (!sprite) return sprite.problems();
    const Problems warnings = sprite.problems();

    const Kind* hero = steered_kind(game);
    const std::string keys =
        enemy_keys(game, sprite->figure, hero != nullptr ? speed_of(*hero) * 3 / 5 : 3 * Number::one * game.tile_size);
    FileSet files;
    DressedCreature creature = add_dressed(name, "creatures/" + name + ".toml", keys, std::move(*sprite), files);
    // A file that has the same bytes is left from an attempt that was interrupted.
    for (const auto& [path, bytes] : files) {
        if (!std::filesystem::exists(std::filesystem::symlink_status(*folder / path, ignored))) continue;
        if (const Result<std::string> old = read_file(*folder / path); !old || *old != bytes)
            return Problem{{(*folder / path).string()}, "this is there already; give the creature another --name"};
    }
    if (const Result<Content> after = bake({.folder = *folder, .files = files, .extensions = def.extensions}); !after)
        return after.problems();

    // The creature's file is written last, so the game never names art that is not there.
    const std::string definition = std::move(files.extract(creature.file).mapped());
    FileBatch batch;
    for (const auto& [path, bytes] : files) batch.add({.folder = *folder, .name = path, .bytes = bytes});
    batch.add({.folder = *folder, .name = creature.file, .bytes = definition});
    if (const Result<Done> written = batch.commit(); !written) return written.problems();
    return {std::move(creature), warnings};
}

}  // namespace bestiary
