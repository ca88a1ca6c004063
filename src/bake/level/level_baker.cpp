#include "bake/level/level_baker.h"

#include <fmt/core.h>

#include "bake/compose/game_trees.h"
#include "bake/compose/merge.h"
#include "bake/generation/generate_keys.h"
#include "bake/level/fields.h"
#include "bake/level/tiled_project.h"
#include "bake/level/world_rooms.h"
#include "bake/sprite/art_reader.h"
#include "bake/toml_tree.h"
#include "import/level/level_formats.h"
#include "import/pixels.h"
#include "import/sprite/sprite_formats.h"
#include "language/problems.h"
#include "language/rules/syntax.h"

namespace bestiary::baker {
namespace {

std::optional<Located> map_of(const Node& tree) { return peek(tree, "map", form::text()); }

// Returns a text that is equal for two ways of writing the same map.
std::string comparable(const Located& map) { return lower_case(path_from("", map.text)); }

// References and `first_level` need the levels' final names, which depend on their order. So this writes down each
// numbered name before the first level is moved to the front. Two worlds of LDtk often both have a "Level_0".
void write_numbered_names(std::vector<Level>& levels) {
    const std::vector<std::string> names = distinct_level_names(levels);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        Node& definition = levels[i].definition;
        if (names[i] != name_of_level(levels[i]) && is_plain_name(names[i]) && definition.find("name") == nullptr)
            definition.children.push_back(text_node("name", definition.place, names[i]));
    }
}

// A body's size is not a variable, so each size that a text level has marked makes a variant of the creature's kind.
void apply_marked_sizes(Level& level, CreatureTrees& creatures) {
    const auto is_size = [](const auto& initial) { return initial.value.key == "body.size"; };
    for (const auto& initial : level.initial_values) {
        if (!is_size(initial)) continue;
        std::uint32_t& kind = level.placements[initial.placement].kind;
        kind = creatures.add_placed(kind, {*as_creature_key(initial.value)}, {}, initial.value.place);
    }
    std::erase_if(level.initial_values, is_size);
}

Level empty_level(Size size, int tile) {
    const Size tiles = tiles_to_cover(size, tile);
    return {size, tiles, std::vector<std::uint16_t>(static_cast<std::size_t>(tiles.width) * tiles.height)};
}

}  // namespace

std::vector<SourceLevel>& LevelBaker::all_in(const Located& file) {
    const auto [entry, is_new] = open_files_.try_emplace(file.text);
    if (!is_new) return entry->second;
    // The project is part of the definition, so that the cache notices when one is added.
    const std::string project = tiled_project_of(file.text, files_, problems_);
    Node definition = text_node("map", file.place, file.text);
    definition.children.push_back(text_node("project", file.place, project));
    const auto read = [&](Problems& problems) { return read_levels(file, "", project, files_, problems); };
    entry->second =
        cache_.get<std::vector<SourceLevel>>(definition, problems_, read).value_or(std::vector<SourceLevel>());
    for (const SourceLevel& level : entry->second) {
        if (level.format != "ldtk") break;
        for (const MapObject& object : level.objects) entities_[file.text][object.id] = {level.name, object.bounds};
    }
    return entry->second;
}

std::vector<SourceLevel> LevelBaker::read_maps(const Located& map) {
    const std::string file = map_file_of(map.text);
    const std::vector<SourceLevel>& all = all_in({file, map.place});
    if (file == map.text || all.empty()) return std::move(open_files_.extract(file).mapped());
    std::vector<std::string> names;
    std::ranges::transform(all, std::back_inserter(names), &SourceLevel::name);
    const Result<std::size_t> found = find_level(names, map.text.substr(file.size() + 1));
    if (found) return {all[*found]};
    add_error(problems_, map.place, R"("{}": {})", file, found.problems().front().message);
    return {};
}

std::vector<Node> LevelBaker::read_world(const Node& item) {
    const Node shared = read_level_tree(item, files_, problems_);
    return read_world_rooms(
        shared, files_, [&](const Located& file) -> const auto& { return all_in(file); }, problems_);
}

void LevelBaker::add_tree(Node tree) {
    const auto room = map_of(tree) ? rooms_by_map_.find(comparable(*map_of(tree))) : rooms_by_map_.end();
    if (room == rooms_by_map_.end()) return trees_.push_back(std::move(tree));
    trees_[room->second] = merged(std::move(trees_[room->second]), std::move(tree));
}

void LevelBaker::resolve_level_references(const std::vector<Level>& destinations) {
    std::map<std::pair<std::string, std::string>, const Level*> by_project_and_name;
    const auto project_of = [](const Level& level) {
        return map_file_of(map_of(level.definition).value_or(Located{}).text);
    };
    for (const Level& level : destinations)
        by_project_and_name.emplace(std::pair(project_of(level), level.name.text), &level);
    for (const auto& [index, reference] : std::exchange(level_references_, {})) {
        Level& level = levels_[index];
        Node& value = level.initial_values[reference.value].value;
        const auto found = by_project_and_name.find({project_of(level), reference.level});
        if (reference.level.empty() || found != by_project_and_name.end()) {
            value.text = name_of_level(reference.level.empty() ? level : *found->second);
        } else {
            add_warning(problems_, line_of(value), R"("{:.60}" leads to "{:.60}", which is not a level of this game)",
                        reference.field, reference.level);
        }
    }
}

void LevelBaker::choose_first_level(const GameAssetsDef& game, const CreatureTrees& creatures) {
    const auto is_player = [&](const Placement& placement) {
        const Node* team = creatures.tree(placement.kind).find("team");
        return team != nullptr && lower_case(team->text) == "players";
    };
    const auto first = std::ranges::find_if(levels_, [&](const Level& level) {
        if (game.first_level) return name_of_level(level) == lower_case(game.first_level->text);
        return game.world != nullptr && std::ranges::any_of(level.placements, is_player);
    });
    if (first != levels_.end()) {
        std::rotate(levels_.begin(), first, first + 1);
    } else if (game.first_level && !has_errors(problems_)) {
        std::vector<std::string> names;
        std::ranges::transform(levels_, std::back_inserter(names), name_of_level);
        add_error(problems_, game.first_level->place, R"(no level "{}"{})", game.first_level->text,
                  suggestion(game.first_level->text, names));
    }
}

void LevelBaker::prepare(GameAssetsDef& assets, Node& game, const std::string& also) {
    if (assets.world != nullptr) trees_ = read_world(*assets.world);
    for (std::size_t i = 0; i < trees_.size(); ++i) rooms_by_map_.emplace(comparable(*map_of(trees_[i])), i);
    for (const Node* item : assets.levels) {
        // One level more than the limit is enough to make `bake` report the error.
        if (trees_.size() <= limits::levels) add_tree(read_level_tree(*item, files_, problems_));
    }
    const auto is_also = [&](const Node& tree) {
        return map_of(tree) && is_same_path(map_file_of(map_of(tree)->text), also);
    };
    if (!also.empty() && std::ranges::none_of(trees_, is_also))
        trees_.push_back({.children = {text_node("map", {also}, also)}});
    const std::optional<Located> room = trees_.empty() ? std::nullopt : start_map_of(trees_.front());
    const std::optional<Located> first = trees_.empty() || room ? room : map_of(trees_.front());
    if (!first || !is_map_name(map_file_of(first->text))) return;
    first_maps_ = read_maps(*first);
    if (first_maps_->empty() && room) first_maps_.reset();
    if (!first_maps_ || first_maps_->empty()) return;
    const SourceLevel& map = first_maps_->front();
    if (game.find("tile") == nullptr) {
        constexpr int largest_tile = 1024;
        assets.tile = std::min(map.tile, largest_tile);
        // If the map's tiles are too large, use the largest allowed size that divides them evenly.
        while (map.tile % assets.tile != 0) --assets.tile;
        game.children.push_back(number_node("tile", first->place, assets.tile));
    }
    if (game.find("view") == nullptr && map.projection.is_isometric()) {
        assets.view = View::isometric;
        game.children.push_back(text_node("view", first->place, "isometric"));
    }
    if (room) first_maps_.reset();
}

std::optional<Level> LevelBaker::bake_map(MapBake& map, const LevelAssetsDef& def, Node& tree) {
    const Projection& projection = map.source.projection;
    if (const std::optional<Stagger>& stagger = map.source.stagger) {
        if (map.game.view == View::isometric || map.game.view == View::first_person) {
            return add_error(problems_, def.map->place,
                             R"(this map is {}, and cannot be shown in the {} view; put view = "top" in game.toml)",
                             stagger->name(), map.game.view == View::isometric ? "isometric" : "first-person");
        }
        if (is_baking_apart_) {
            return add_error(problems_, def.map->place,
                             "this map is {}, so it cannot be a stamp or a room of a generated level", stagger->name());
        }
        staggered_maps_[def.map->text] = stagger->name();
    }
    if (projection.is_isometric() != (map.game.view == View::isometric)) {
        problems_.push_back({def.map->place, projection.is_isometric()
                                                 ? R"(this map is isometric; put view = "isometric" in game.toml)"
                                                 : R"(this map is not isometric, and the game's view is)"});
        return std::nullopt;
    }
    const Size tiles = tiles_to_cover(projection.ground, map.game.tile);
    if (std::int64_t{tiles.width} * tiles.height > limits::tiles) {
        return add_error(problems_, def.map->place, "in tiles of {} pixels, the level passes the limit of {} tiles",
                         map.game.tile, limits::tiles);
    }
    map.level = empty_level(projection.ground, map.game.tile);
    map.level.diamond = projection.diamond;
    map.level.name = {map.source.name};
    const std::size_t before = problems_.size();
    bake_terrain(map);
    bake_tile_lights(map);
    // A map that is viewed without a game has no legend to fix, so these problems are dropped.
    if (!spawns_) problems_.resize(before);
    if (spawns_) bake_objects(map);
    bake_scenery(map, def.layers);
    if (spawns_) take_level_fields(map, tree);
    return std::move(map.level);
}

void LevelBaker::add_levels(const Node& tree, const GameAssetsDef& game, Legend& legend, CreatureTrees& creatures) {
    const LevelAssetsDef def = read_level_assets(tree, problems_);
    const std::string file = def.map ? map_file_of(def.map->text) : "";
    if (!is_map_name(file)) {
        const auto text = def.map ? files_.read(*def.map, problems_, limits::text_bytes) : std::nullopt;
        std::optional<Level> level = text ? read_text_level(*text, file, legend.text_key(), problems_) : std::nullopt;
        if (level) apply_marked_sizes(*level, creatures);
        return add(std::move(level), tree, def, game);
    }
    std::vector<SourceLevel> sources = first_maps_ ? *std::exchange(first_maps_, {}) : read_maps(*def.map);
    if (sources.empty()) add(std::nullopt, tree, def, game);
    const std::string folder = folder_of(file);
    for (SourceLevel& source : sources) {
        if (cells_ > 4 * limits::tiles) return;
        MapBake map{.source = source,
                    .file = source.file.empty() ? file : path_from(folder, source.file),
                    .folder = folder,
                    .files = files_,
                    .game = game,
                    .legend = legend,
                    .creatures = creatures,
                    .problems = problems_,
                    .warned = warned_,
                    .filter = filter_,
                    .pictures = pictures_,
                    .spawns = spawns_,
                    .entities = &entities_[file]};
        Node own = tree;
        std::optional<Level> level = bake_map(map, def, own);
        for (LevelReference& reference : map.level_references)
            level_references_.emplace_back(levels_.size(), std::move(reference));
        add(std::move(level), std::move(own), def, game);
    }
}

void LevelBaker::add(std::optional<Level> level, Node tree, const LevelAssetsDef& def, const GameAssetsDef& game) {
    Level& added = levels_.emplace_back(level ? std::move(*level) : empty_level(game.size, game.tile));
    if (game.view == View::isometric && added.diamond == Size{}) added.diamond = {2, 1};
    if (const std::optional<Located>& path = def.backdrop ? def.backdrop : game.backdrop)
        added.backdrop = backdrop(*path);
    added.definition = std::move(tree);
    // The factors here are the rough sizes of these items in memory, relative to a cell.
    cells_ +=
        static_cast<std::int64_t>(added.cells.size() + added.placements.size() * 6 + added.initial_values.size() * 50);
    for (const std::vector<Vec2>& route : added.routes) cells_ += 2 * std::ssize(route);
    for (const SceneryLayer& layer : added.scenery.layers)
        cells_ += static_cast<std::int64_t>(layer.cells.size() + layer.stamps.size() * 9);
}

std::vector<Level> LevelBaker::bake(const GameAssetsDef& game, Legend& legend, CreatureTrees& creatures, bool spawns) {
    spawns_ = spawns;
    if (trees_.empty()) trees_.emplace_back();
    for (const Node& tree : trees_) {
        add_levels(tree, game, legend, creatures);
        if (cells_ <= 4 * limits::tiles && levels_.size() <= limits::levels) continue;
        report(problems_, tree,
               cells_ > 4 * limits::tiles
                   ? fmt::format("the levels pass the limit of {} tiles together", 4 * limits::tiles)
                   : fmt::format("a game can have at most {} levels", limits::levels));
        break;
    }
    if (!level_references_.empty() || game.first_level) write_numbered_names(levels_);
    resolve_level_references(levels_);
    choose_first_level(game, creatures);
    return std::move(levels_);
}

std::vector<Level> LevelBaker::bake_apart(const Node& tree, const std::vector<Level>& levels, const GameAssetsDef& game,
                                          Legend& legend, CreatureTrees& creatures) {
    if (cells_ > 4 * limits::tiles) return {};
    levels_.clear();
    is_baking_apart_ = true;
    add_levels(tree, game, legend, creatures);
    if (!level_references_.empty()) resolve_level_references(levels);
    if (cells_ > 4 * limits::tiles)
        add_error(problems_, line_of(tree), "the maps pass the limit of {} tiles together", 4 * limits::tiles);
    return std::move(levels_);
}

Backdrop LevelBaker::backdrop(const Located& path) {
    const auto [entry, is_new] = backdrops_.try_emplace(path.text);
    if (!is_new) return entry->second;
    const Node definition = text_node("backdrop", path.place, path.text);
    const std::optional<Image> image =
        cache_.get<Image>(definition, problems_, [&](Problems& problems) -> std::optional<Image> {
            const std::optional<std::string> bytes = files_.read(path, problems);
            if (!bytes) return std::nullopt;
            const Result<Image> decoded = import_picture(*bytes);
            if (decoded) return repeated_for_drawing(*decoded, true, true);
            return add_error(problems, path.place, "\"{}\": {}", path.text, decoded.problems().front().message);
        });
    if (!image) return {};
    return entry->second = {atlas_.add(*image, bounds_of(*image)), {image->width, image->height}};
}

}  // namespace bestiary::baker
