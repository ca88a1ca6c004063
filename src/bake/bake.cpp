#include <bestiary/bake.h>

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "bake/inherit.h"
#include "bake/sounds.h"
#include "bake/sprite_baker.h"
#include "bake/texts.h"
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
        std::optional<Node> game = read_game_tree(files_, problems_);
        has_game_ = game.has_value();
        package_.game = std::move(game).value_or(Node{});
        fill_in_game_name(package_.game);
        const GameDef def = read_game_def(package_.game, problems_);
        bake_levels(def);
        std::vector<const Node*> trees{&package_.game};
        for (const Level& level : package_.levels) trees.push_back(&level.definition);
        creatures_.add_spawned(trees);
        package_.creatures = creatures_.take();
        for (const Node& creature : package_.creatures) replace_with_index(creature.find("sprite"));
        def.each_element([&](const ElementDef& element) {
            replace_with_index(element.icon);
            replace_with_index(element.empty);
        });
        for (const auto& [name, particles] : def.particles) replace_with_index(particles.sprite);
        package_.sounds = bake_sounds(def.sounds, files_, problems_);
        package_.lettering = bake_texts(def, package_, files_, atlas_, problems_);
        package_.atlas = atlas_.finish();
        return std::move(package_);
    }

    bool has_read_all() const { return has_game_ && !creatures_.has_broken(); }

private:
    // The node is one of the package's own, which a definition can only point at.
    void replace_with_index(const Node* art) {
        if (art == nullptr) return;
        *const_cast<Node*>(art) = {
            .type = Node::Type::number, .key = art->key, .place = art->place, .number = sprite(*art)};
    }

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

    Level bake_level(const Node& item, const GameDef& game, const TextLevelKey& key) {
        Node tree = read_level_tree(item, files_, problems_);
        const LevelDef def = read_level_def(tree, problems_);
        std::optional<Level> level;
        if (const auto text = def.map ? files_.read(*def.map, problems_, limits::text_bytes) : std::nullopt) {
            level = read_text_level(*text, def.map->text, key, problems_);
        }
        if (!level) {
            const Size grid{(game.size.width + game.tile - 1) / game.tile,
                            (game.size.height + game.tile - 1) / game.tile};
            level = {game.size, grid, std::vector<std::uint16_t>(static_cast<std::size_t>(grid.width) * grid.height)};
        }
        if (const std::optional<Located>& path = def.backdrop ? def.backdrop : game.backdrop)
            level->backdrop = backdrop(*path);
        level->definition = std::move(tree);
        return std::move(*level);
    }

    void bake_levels(const GameDef& def) {
        const TextLevelKey key = read_legend(def);
        if (has_game_ && def.levels.empty() && !files_.list("levels").empty()) {
            problems_.push_back(
                {{"game.toml", 1}, R"(no level is played; list them, as in levels = ["levels/one.txt"])", true});
        }
        const Node empty;
        std::int64_t cells = 0;
        for (const Node* item : def.levels.empty() ? std::vector{&empty} : def.levels) {
            const Level& level = package_.levels.emplace_back(bake_level(*item, def, key));
            cells += static_cast<std::int64_t>(level.cells.size() + level.placements.size() * 6);
            if (cells > 4 * limits::tiles) {
                return report(problems_, *item,
                              fmt::format("the levels pass the limit of {} tiles together", 4 * limits::tiles));
            }
            if (package_.levels.size() > limits::levels) {
                return report(problems_, *item, fmt::format("a game can have at most {} levels", limits::levels));
            }
        }
    }

    Backdrop backdrop(const Located& path) {
        const auto [entry, is_new] = backdrops_.try_emplace(path.text);
        const std::optional<std::string> bytes = is_new ? files_.read(path, problems_) : std::nullopt;
        if (!bytes) return entry->second;
        const Result<Image> decoded = decode_png(*bytes);
        if (!decoded) {
            problems_.push_back({path.place, fmt::format("\"{}\": {}", path.text, decoded.problems().front().message)});
            return {};
        }
        const Image image = repeated_to(smallest_backdrop, *decoded);
        return entry->second = {atlas_.add(image, {0, 0, image.width, image.height}), {image.width, image.height}};
    }

    const GameFiles& files_;
    Problems& problems_;
    CreatureTrees creatures_;
    bool has_game_ = false;
    AtlasBuilder atlas_;
    std::map<std::string, int> sprites_;
    std::map<std::string, Backdrop> backdrops_;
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

Result<Content> bake(const GameSource& source) {
    const GameFiles files(source.folder, source.files);
    if (source.files.empty() && !files.exists("game.toml")) {
        return Problem{{source.folder.string()}, "this is not a game's folder: it has no game.toml"};
    }
    Problems problems;
    Baker baker(files, problems);
    Result<Content> content = lower(baker.bake(), source.extensions);
    for (const Problem& problem : content.problems()) {
        // Rules may name what a broken file declares, so their mistakes, which have a column, wait until it is mended.
        if (baker.has_read_all() || problem.place.column == 0) problems.push_back(problem);
    }
    problems = in_reading_order(std::move(problems));
    if (has_errors(problems)) return problems;
    return {std::move(*content), std::move(problems)};
}

Result<Content> open_game(const std::filesystem::path& path, const Extensions& extensions) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) return bake({.folder = path, .extensions = extensions});
    if (path.filename() == "game.toml") return open_game(path.has_parent_path() ? path.parent_path() : ".", extensions);
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.problems();
    return load_bundle(*bytes, path.string(), extensions);
}

}  // namespace bestiary
