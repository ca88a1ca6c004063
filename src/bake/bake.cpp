#include <bestiary/bake.h>

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "bake/inherit.h"
#include "bake/sprite_baker.h"
#include "bake/toml_tree.h"
#include "content/clip_names.h"
#include "content/definitions.h"
#include "core/files.h"
#include "import/png_decoder.h"
#include "import/text_level.h"

namespace bestiary {
namespace {

constexpr std::size_t most_glyphs = 4096;
constexpr int smallest_backdrop = 64;

// Equal for definitions that say the same, wherever they stand.
std::string fingerprint(const Node& node) {
    std::string text = fmt::format("{}:{}:{}{}:{}:{}[", static_cast<int>(node.type), node.key, node.text.size(),
                                   node.text, node.number.raw, node.flag);
    for (const Node& child : node.children) text += fingerprint(child);
    return text + "]";
}

// A tile's art is placed by its corner, where a creature's is placed by its feet.
Node with_corner_pivot(Node sprite) {
    if (sprite.type == Node::Type::text) {
        Node file = std::exchange(sprite, Node{.key = sprite.key, .place = sprite.place});
        file.key = "file";
        sprite.children.push_back(std::move(file));
    }
    if (sprite.type == Node::Type::table && sprite.find("pivot") == nullptr) {
        const Node zero{.type = Node::Type::number, .key = "pivot", .place = sprite.place};
        sprite.children.push_back(
            {.type = Node::Type::list, .key = "pivot", .place = sprite.place, .children = {zero, zero}});
    }
    return sprite;
}

// Artists set a walk to repeat twice to preview it. In play it would freeze in mid-stride.
void loop_standing_and_walking(Sprite& sprite) {
    for (const char* name : {"idle", "walk"}) {
        if (const std::optional<std::size_t> clip = find_clip(sprite, name)) sprite.clips[*clip].passes = 0;
    }
}

// A tiny pattern would take a quad for every few pixels of the screen.
Image repeated_to(int least, const Image& image) {
    const auto grown = [&](int side) { return (least + side - 1) / side * side; };
    Image large({grown(image.width), grown(image.height)});
    for (int y = 0; y < large.height; ++y) {
        for (int x = 0; x < large.width; ++x) large.at(x, y) = image.at(x % image.width, y % image.height);
    }
    return large;
}

class Baker {
public:
    Baker(const GameFiles& files, Problems& problems)
        : files_(files), problems_(problems), creatures_(files, problems) {}

    Package bake() {
        package_.game = read_game_tree(files_, problems_).value_or(Node{});
        const GameDef def = read_game_def(package_.game, problems_);
        bake_levels(def);
        if (def.backdrop) bake_backdrop(*def.backdrop);
        package_.creatures = creatures_.take();
        for (Node& creature : package_.creatures) {
            for (Node& child : creature.children) {
                if (child.key != "sprite") continue;
                child = {.type = Node::Type::number, .key = child.key, .place = child.place, .number = sprite(child)};
            }
        }
        package_.atlas = atlas_.finish();
        return std::move(package_);
    }

private:
    int sprite(const Node& definition) {
        const auto [entry, is_new] = sprites_.try_emplace(fingerprint(definition), no_sprite);
        if (!is_new) return entry->second;
        if (std::optional<Sprite> baked = bake_sprite(definition, files_, atlas_, problems_)) {
            loop_standing_and_walking(*baked);
            entry->second = static_cast<int>(package_.sprites.size());
            package_.sprites.push_back(std::move(*baked));
        }
        return entry->second;
    }

    TextLevelKey read_legend(const GameDef& def) {
        const Fixed middle = Fixed(def.tile) / 2;
        TextLevelKey key{.glyphs = {{".", {}}, {"0", {}}, {" ", {}}},
                         .tile_side = def.tile,
                         .standing_place = {middle, def.view == View::side ? Fixed(def.tile) : middle}};
        package_.tiles.emplace_back();
        for (const auto& [character, entry] : def.legend) {
            if (character.text.empty() || first_character(character.text) != character.text) {
                problems_.push_back({character.place, fmt::format("\"{}\" must be one character", character.text)});
                continue;
            }
            if (package_.tiles.size() > most_glyphs) {
                problems_.push_back(
                    {character.place, fmt::format("the legend can have at most {} entries", most_glyphs)});
                break;
            }
            key.glyphs[character.text] = {static_cast<std::uint16_t>(package_.tiles.size()),
                                          entry.creature ? creatures_.find(*entry.creature) : std::nullopt};
            package_.tiles.push_back({entry.tile, entry.sprite ? sprite(with_corner_pivot(*entry.sprite)) : no_sprite});
        }
        return key;
    }

    void bake_levels(const GameDef& def) {
        const TextLevelKey key = read_legend(def);
        std::int64_t cells = 0;
        for (const Located& path : def.levels) {
            const std::optional<std::string> text = files_.read(path, problems_, limits::text_bytes);
            std::optional<Level> level = text ? read_text_level(*text, path.text, key, problems_) : std::nullopt;
            if (!level) continue;
            cells += static_cast<std::int64_t>(level->cells.size() + level->placements.size() * 6);
            if (cells > 4 * limits::tiles) {
                problems_.push_back(
                    {path.place, fmt::format("the levels pass the limit of {} tiles together", 4 * limits::tiles)});
                return;
            }
            package_.levels.push_back(std::move(*level));
        }
        if (!def.levels.empty()) return;
        const Size grid{(def.size.width + def.tile - 1) / def.tile, (def.size.height + def.tile - 1) / def.tile};
        package_.levels.push_back(
            {def.size, grid, std::vector<std::uint16_t>(static_cast<std::size_t>(grid.width) * grid.height)});
    }

    void bake_backdrop(const Located& path) {
        const std::optional<std::string> bytes = files_.read(path, problems_);
        if (!bytes) return;
        const Result<Image> decoded = decode_png(*bytes);
        if (!decoded) {
            problems_.push_back({path.place, fmt::format("\"{}\": {}", path.text, decoded.problems().front().message)});
            return;
        }
        const Image image = repeated_to(smallest_backdrop, *decoded);
        package_.backdrop = {atlas_.add(image, {0, 0, image.width, image.height}), {image.width, image.height}};
    }

    const GameFiles& files_;
    Problems& problems_;
    CreatureTrees creatures_;
    AtlasBuilder atlas_;
    std::map<std::string, int> sprites_;
    Package package_;
};

// Heirs repeat the mistakes of what they are like.
Problems in_reading_order(Problems problems) {
    const auto key = [](const Problem& p) { return std::tie(p.place.file, p.place.line, p.place.column, p.message); };
    std::sort(problems.begin(), problems.end(), [&](const Problem& a, const Problem& b) { return key(a) < key(b); });
    const auto same = [&](const Problem& a, const Problem& b) { return key(a) == key(b); };
    problems.erase(std::unique(problems.begin(), problems.end(), same), problems.end());
    return problems;
}

}  // namespace

void GameSource::add_creature(const CreatureSource& creature) {
    std::string& text = files["creatures/" + creature.name + ".toml"];
    text = creature.like.empty() ? "" : "like = " + toml_string(creature.like) + "\n";
    if (!creature.sprite.empty()) text += "sprite = " + toml_string(creature.sprite) + "\n";
}

Result<Content> bake(const GameSource& source) {
    const GameFiles files(source.folder, source.files);
    if (source.files.empty() && !files.exists("game.toml")) {
        return Problem{{source.folder.string()}, "this is not a game's folder: it has no game.toml"};
    }
    Problems problems;
    Result<Content> content = lower(Baker(files, problems).bake());
    problems.insert(problems.end(), content.problems().begin(), content.problems().end());
    problems = in_reading_order(std::move(problems));
    if (has_errors(problems)) return problems;
    return {std::move(*content), std::move(problems)};
}

Result<Content> open_game(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) return bake({.folder = path});
    if (path.filename() == "game.toml") return bake({.folder = path.has_parent_path() ? path.parent_path() : "."});
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.problems();
    return load_bundle(*bytes, path.string());
}

}  // namespace bestiary
