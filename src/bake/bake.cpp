// Runs a whole bake. It reads a game's definitions, bakes the levels, art, sounds and texts that they name into a
// Package, and passes the Package to the compiler. It implements `bake`, `open_game` and hot reload's WatchedGame.
#include <bestiary/bake.h>

#include <algorithm>
#include <tuple>

#include "bake/asset_search.h"
#include "bake/baker.h"
#include "bake/compose/game_trees.h"
#include "bake/compose/merge.h"
#include "bake/compose/missing_parent.h"
#include "bake/compose/options_screens.h"
#include "bake/dialogue/dialogue.h"
#include "bake/generation/room_baker.h"
#include "bake/level/level_baker.h"
#include "bake/misnamed_files.h"
#include "bake/panels.h"
#include "bake/sounds.h"
#include "bake/sprite/outline_baker.h"
#include "bake/sprite/palettes.h"
#include "bake/sprite/sprite_baker.h"
#include "bake/text/texts.h"
#include "bake/toml_tree.h"
#include "core/files.h"
#include "language/compile.h"
#include "language/problems.h"
#include "model/captions.h"
#include "model/clip_names.h"

namespace bestiary::baker {
namespace {

// A baked sprite whose pictures have not been added to the game's atlas yet. This is the form that the cache stores.
struct UnpackedSprite {
    Sprite sprite;
    std::vector<TrimmedPicture> pieces;
    std::vector<Palette> palettes;
    std::vector<SheetUsage> sheets;

    static void members(auto& self, auto& visit) { visit(self.sprite, self.pieces, self.palettes, self.sheets); }
};

std::optional<UnpackedSprite> bake_unpacked(const Node& definition, const GameFiles& files, const BakeMemory* last,
                                            Problems& problems) {
    const CachedSheets none;
    SheetCache log{last != nullptr ? last->sheets : none};
    AtlasBuilder own;
    std::optional<Sprite> baked = bake_sprite(definition, files, own, problems, &log);
    if (!baked) return std::nullopt;
    const auto defs = peek(definition, "palettes", palettes_form());
    std::vector<Palette> palettes = defs ? bake_palettes(*defs, *baked, own, problems) : std::vector<Palette>();
    UnpackedSprite unpacked{std::move(*baked), own.pieces(), std::move(palettes)};
    for (auto& [identity, notes] : log.notes) unpacked.sheets.push_back(std::move(notes));
    return unpacked;
}

// Moves a sprite and its palettes into the package, and their pictures into the atlas, where they get new ids.
void add_sprite(UnpackedSprite unpacked, Package& package, AtlasBuilder& atlas) {
    // This gives each picture's id in the atlas, by its id in the sprite. Ids count from 1, and 0 is `none`.
    std::vector<PictureId> ids{PictureId::none};
    for (TrimmedPicture& piece : unpacked.pieces) ids.push_back(atlas.adopt(std::move(piece)));
    for (Clip& clip : unpacked.sprite.clips) {
        for (Direction& direction : clip.directions) {
            for (Frame& frame : direction.frames) {
                for (Cutout* cutout : {&frame.body, &frame.shadow})
                    cutout->picture = ids[static_cast<std::size_t>(cutout->picture)];
            }
        }
    }
    for (Palette& palette : unpacked.palettes) {
        for (auto& [from, to] : palette.swaps)
            std::tie(from, to) = std::pair(ids[static_cast<std::size_t>(from)], ids[static_cast<std::size_t>(to)]);
        std::sort(palette.swaps.begin(), palette.swaps.end());
        palette.sprite = static_cast<std::uint32_t>(package.sprites.size());
        package.palettes.push_back(std::move(palette));
    }
    package.sprites.push_back(std::move(unpacked.sprite));
}

Node with_caption_font(Node game) {
    const Node font{.key = caption_font, .children = {number_node("size", {}, 10), number_node("outline", {}, 1)}};
    const Place place = game.place;
    return merged(std::move(game), {.place = place, .children = {{.key = "fonts", .children = {font}}}});
}

// Makes the idle and walk clips loop forever. Artists often set a repeat count for previews, which in play would freeze
// the creature in mid-stride.
void loop_standing_and_walking(Sprite& sprite) {
    for (const char* name : {"idle", "walk"}) {
        if (const std::optional<std::size_t> clip = find_clip(sprite, name)) sprite.clips[*clip].passes = 0;
    }
}

// Copies a definition, putting a sprite's index in place of each node that `indexes` lists.
Node with_sprite_indexes(const Node& tree, const std::map<const Node*, int>& indexes) {
    if (const auto found = indexes.find(&tree); found != indexes.end())
        return number_node(tree.key, tree.place, found->second);
    Node copy{tree.type, tree.key, tree.place, tree.text, tree.number, tree.flag};
    for (const Node& child : tree.children) copy.children.push_back(with_sprite_indexes(child, indexes));
    return copy;
}

// Gathers a game's definitions and assets into a Package. It reads only the keys that name or shape an asset, and
// leaves all the others to the compiler.
class Baker {
public:
    Baker(const GameFiles& files, const GameSource& source, const BakeExtras& extras, FieldFilter& filter,
          Problems& problems)
        : files_(files),
          in_memory_({}, source.files),
          extensions_(source.extensions),
          extras_(extras),
          filter_(filter),
          problems_(problems),
          cache_(source.cache, files, extras.last != nullptr ? &extras.last->work : nullptr,
                 extras.next != nullptr ? &extras.next->work : nullptr),
          creatures_(definitions(), source.added_creatures, problems) {}

    // `left_out` lists the traits and stock creatures that must not become kinds unless they are placed.
    Package bake(const std::set<std::string>& left_out) {
        const Node source = read_game_source();
        GameAssetsDef assets = read_game_assets(source, problems_);
        Node game = source;
        has_dialogue_errors_ = has_game_ && !add_dialogue(definitions(), game, problems_);
        fill_in_game_name(game, assets.size.width);
        LevelBaker levels(files_, cache_, atlas_, filter_, problems_);
        levels.prepare(assets, game, extras_.level);
        bake_levels(levels, assets);
        creatures_.add_spawned(game, package_, left_out);

        // The order in which art is baked decides the sprites' indexes, and so the hash that recordings hold.
        for (const Node& creature : creatures_.take(package_)) {
            incomplete_.add(creature, problems_);
            package_.creatures.push_back(bake_creature(creature));
        }
        package_.game = with_baked_art(game, find_game_art(game));
        slice_panels(package_, atlas_);
        fit_dialogue_box(package_, assets.size);
        if (!has_dialogue_errors_) check_conversations(package_, problems_);
        for (Level& level : package_.levels) {
            incomplete_.add(level.definition, problems_);
            level.definition = with_baked_art(level.definition, find_surface_art(level.definition));
        }
        package_.sounds = bake_sounds(entries_in(game, "sounds"), files_, cache_, problems_);
        std::vector<PictureId> outlined;
        bake_texts(assets, extensions_, files_, extras_, package_, atlas_, problems_, [&](Scope& director) {
            add_rebinding_items(package_.game, director, problems_);
            outlined = pictures_to_outline(director);
        });
        if (!outlined.empty() && !has_errors(problems_)) add_outlines(std::move(outlined));
        if (!has_errors(problems_)) package_.atlas = finish_atlas();
        package_.outside_files = files_.read_from_outside();
        return std::move(package_);
    }

    // Tells whether an error from the compiler may be only a consequence of a definition that could not be read
    // completely.
    bool may_be_spurious(const Problem& problem) const {
        // An error in a key is reported without a column, so a problem that has one is taken to be inside a rule.
        const bool is_in_rule = problem.place.column != 0;
        if (!has_game_) return is_in_rule;
        if (has_dialogue_errors_ && (is_in_rule || is_stock(problem.place))) return true;
        if (is_error_under_any_parent(problem)) return false;
        // Any rule may use a name that the unread definition declares, so errors in rules are hidden until it is fixed.
        return incomplete_.contains(problem.place) || (is_in_rule && (creatures_.has_broken() || !incomplete_.empty()));
    }

    CreatureTrees& creatures() { return creatures_; }
    const Problems& unused_legend_names() const { return unused_legend_names_; }
    const StaggeredMaps& staggered_maps() const { return staggered_maps_; }

private:
    const GameFiles& definitions() const { return extras_.is_lone_art ? in_memory_ : files_; }

    Node read_game_source() {
        std::optional<Node> tree = read_game_tree(definitions(), problems_);
        has_game_ = tree.has_value();
        Node game = std::move(tree).value_or(Node{});
        return extras_.captions ? with_caption_font(std::move(game)) : game;
    }

    Node with_baked_art(const Node& tree, const std::vector<const Node*>& art) {
        std::map<const Node*, int> indexes;
        for (const Node* definition : art) indexes[definition] = sprite(*definition);
        return with_sprite_indexes(tree, indexes);
    }

    Node bake_creature(const Node& creature) {
        const Node* art = creature.find("sprite");
        if (art == nullptr) return creature;
        const bool is_incomplete = has_errors(problems_) && (is_parent_missing(creature) || is_parent_missing(*art));
        if (!is_incomplete) return with_baked_art(creature, {art});
        // The missing parent would have given the sprite more keys, so it is baked only to find errors in its own keys.
        Node own = *art;
        std::erase_if(own.children, [](const Node& child) { return child.key == "like"; });
        Problems found;
        bake_unpacked(own, files_, nullptr, found);
        std::ranges::copy_if(found, std::back_inserter(problems_), is_error_under_any_parent);
        return with_sprite_indexes(creature, {{art, no_sprite}});
    }

    // Bakes a sprite, and returns its index in the Package, or `no_sprite` after an error. Equal definitions share one
    // sprite.
    int sprite(const Node& definition) {
        const auto [entry, is_new] = sprites_.try_emplace(fingerprint(definition), no_sprite);
        if (!is_new || atlas_.pixels() > limits::pixels) return entry->second;
        std::optional<UnpackedSprite> unpacked = cache_.get<UnpackedSprite>(
            definition, problems_,
            [&](Problems& problems) { return bake_unpacked(definition, files_, extras_.last, problems); });
        if (unpacked) {
            remember_sheets(*unpacked);
            loop_standing_and_walking(unpacked->sprite);
            entry->second = static_cast<int>(package_.sprites.size());
            add_sprite(std::move(*unpacked), package_, atlas_);
            if (atlas_.pixels() > limits::pixels)
                report(problems_, definition, "with this, the game's art passes the limit of 1 GiB of pixels");
        }
        return entry->second;
    }

    void add_outlines(std::vector<PictureId> pictures) {
        package_.outlines =
            bake_outlines(std::move(pictures), atlas_, extras_.last != nullptr ? &extras_.last->outlines : nullptr,
                          extras_.next != nullptr ? &extras_.next->outlines : nullptr);
        if (atlas_.pixels() > limits::pixels)
            add_error(problems_, {"game.toml", 1},
                      "with its outlines, the game's art passes the limit of 1 GiB of pixels");
    }

    void remember_sheets(const UnpackedSprite& unpacked) const {
        if (extras_.next == nullptr) return;
        for (const SheetUsage& notes : unpacked.sheets)
            extras_.next->sheets[notes.identity].learn(notes, unpacked.pieces);
    }

    // Packs the atlas, or reuses that of the previous bake if it had the same pictures in the same order.
    std::shared_ptr<const Atlas> finish_atlas() {
        const BakeMemory* last = extras_.last;
        if (extras_.next != nullptr) extras_.next->pieces = atlas_.pieces();
        std::shared_ptr<const Atlas> atlas =
            last != nullptr && atlas_.pieces() == last->pieces ? last->atlas : atlas_.finish_shared();
        if (extras_.next != nullptr) extras_.next->atlas = atlas;
        return atlas;
    }

    void bake_levels(LevelBaker& levels, const GameAssetsDef& def) {
        if (has_game_ && def.levels.empty() && def.world == nullptr && !extras_.captions &&
            !files_.list("levels").empty()) {
            add_warning(problems_, {"game.toml", 1},
                        R"(no level is played; list them, as in levels = ["levels/one.txt"])");
        }
        Legend legend(def, [&](const Node& art) { return sprite(art); }, creatures_, package_.tiles, problems_);
        package_.levels = levels.bake(def, legend, creatures_, !extras_.is_lone_art);
        const auto bake_maps = [&](const Node& tree) {
            return levels.bake_apart(tree, package_.levels, def, legend, creatures_);
        };
        bake_rooms({def, files_, legend, bake_maps, problems_}, package_);
        unused_legend_names_ = legend.unused_names();
        staggered_maps_ = levels.staggered_maps();
    }

    const GameFiles& files_;
    GameFiles in_memory_;
    const Extensions& extensions_;
    const BakeExtras& extras_;
    FieldFilter& filter_;
    Problems& problems_;
    WorkCache cache_;
    CreatureTrees creatures_;
    IncompleteDefinitions incomplete_;
    Problems unused_legend_names_;
    StaggeredMaps staggered_maps_;
    bool has_game_ = false;
    bool has_dialogue_errors_ = false;
    AtlasBuilder atlas_;
    std::map<std::string, int> sprites_;
    Package package_;
};

// Sorts problems by file and line, and removes duplicates. An error in a parent is found again in each creature that
// inherits from it.
Problems in_reading_order(Problems problems) {
    const auto key = [](const Problem& p) { return std::tie(p.place.file, p.place.line, p.place.column, p.message); };
    std::ranges::sort(problems, {}, key);
    problems.erase(std::ranges::unique(problems, {}, key).begin(), problems.end());
    return problems;
}

Result<Content> bake_folder(const GameFiles& files, const GameSource& source, const BakeExtras& extras) {
    if (source.files.empty() && source.added_creatures.empty() && !files.exists("game.toml")) {
        return Problem{
            {source.folder.string()},
            "this is not a game's folder: it has no game.toml" + wrong_extension_hint("game.toml", files.list(""))};
    }
    Result<Content> content = bake_files(files, source, extras);
    // This search uses a separate GameFiles, so that hot reload does not watch every file that it looks at.
    Problems problems = find_misnamed_files(GameFiles(source));
    problems.insert(problems.end(), content.problems().begin(), content.problems().end());
    problems = in_reading_order(std::move(problems));
    if (!content) return problems;
    return {std::move(*content), std::move(problems)};
}

Result<Content> bake_once(const GameFiles& files, const GameSource& source, const BakeExtras& extras,
                          FieldFilter& filter, std::set<std::string>& left_out) {
    Problems problems;
    Baker baker(files, source, extras, filter, problems);
    const auto attribute = [&](const std::string& kind, std::span<const Problem> found) {
        baker.creatures().errors().attribute(kind, found);
    };
    Result<Content> content = compile_game(baker.bake(left_out), source.extensions, {}, {}, attribute);
    left_out.merge(baker.creatures().failed_guesses());
    Problems found = content.problems();
    std::erase_if(found, [&](const Problem& problem) { return baker.may_be_spurious(problem); });
    std::ranges::move(baker.creatures().errors().explain(found), std::back_inserter(problems));
    std::ranges::move(files.unlisted(), std::back_inserter(problems));
    if (content && !has_errors(problems)) check_staggered_maps(game_of(*content), baker.staggered_maps(), problems);
    // After an error, a level that uses these names may simply not have been read.
    if (!has_errors(problems)) std::ranges::copy(baker.unused_legend_names(), std::back_inserter(problems));
    problems = in_reading_order(std::move(problems));
    if (has_errors(problems)) return problems;
    return {std::move(*content), std::move(problems)};
}

}  // namespace

Result<Content> bake_files(const GameFiles& files, const GameSource& source, const BakeExtras& extras) {
    std::set<std::string> left_out;
    const auto attempt = [&] {
        FieldFilter filter;
        return filter.bake([&] { return bake_once(files, source, extras, filter, left_out); });
    };
    // A trait whose name a variable or a table holds is tried as a kind, and is left out if it cannot work alone.
    Result<Content> content = attempt();
    if (content || left_out.empty()) return content;
    return attempt();
}

}  // namespace bestiary::baker

namespace bestiary {

using namespace baker;

Result<Content> bake(const GameSource& source) { return bake_folder(GameFiles(source), source, {}); }

struct WatchedGame::Watch {
    GameSource source;
    FileStamps stamps;
    std::optional<BakeMemory> memory;  // The results of the last successful bake.
};

WatchedGame::WatchedGame(GameSource source) : watch_(std::make_unique<Watch>(Watch{std::move(source)})) {}
WatchedGame::WatchedGame(WatchedGame&&) noexcept = default;
WatchedGame& WatchedGame::operator=(WatchedGame&&) noexcept = default;
WatchedGame::~WatchedGame() = default;

bool WatchedGame::has_changed() const { return watch_->stamps.has_changed(); }
std::vector<std::filesystem::path> WatchedGame::files() const { return watch_->stamps.paths(); }

Result<Content> WatchedGame::bake() {
    const GameSource& source = watch_->source;
    GameFiles files(source);
    files.stamp_into(watch_->stamps = {});
    BakeMemory next;
    Result<Content> content =
        bake_folder(files, source, {.last = watch_->memory ? &*watch_->memory : nullptr, .next = &next});
    if (content) {
        watch_->memory = std::move(next);
    } else if (watch_->memory && next.atlas) {
        // The compiler found an error after the new atlas was packed. Keep that atlas, since the next bake will
        // probably need it.
        watch_->memory->pieces = std::move(next.pieces);
        watch_->memory->atlas = std::move(next.atlas);
    }
    return content;
}

Result<Content> open_game(const std::filesystem::path& path, const Extensions& extensions, const BakeCache& cache) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored))
        return bake({.folder = path, .extensions = extensions, .cache = cache});
    if (lower_case(path.stem().string()) == "game.toml" && lower_case(path.extension().string()) == ".txt")
        return Problem{{path.string()}, R"(this file's name has two extensions; rename it to "game.toml")"};
    if (lower_case(path.filename().string()) == "game.txt")
        return Problem{{path.string()}, R"(a game's file must be TOML; rename it to "game.toml")"};
    if (path.filename() == "game.toml")
        return open_game(path.has_parent_path() ? path.parent_path() : ".", extensions, cache);
    if (path.extension() == ".toml" && std::filesystem::exists(path, ignored))
        return Problem{{path.string()}, "this is only a part of a game; name the folder that holds game.toml"};
    const Result<std::string> bytes = read_file(path);
    if (!bytes) return bytes.problems();
    return load_bundle(*bytes, path.string(), extensions);
}

}  // namespace bestiary
