// Answers the level painter's requests.
#include <bestiary/tools/map.h>
#include <fmt/core.h>

#include "bake/level/legend.h"
#include "bake/toml_string.h"
#include "core/files.h"
#include "sim/systems/animation.h"
#include "tools/editor/visual/handlers.h"
#include "tools/editor/visual/level_text.h"
#include "tools/editor/visual/studio.h"

namespace bestiary::tools::editor {
namespace {

// A text level, with the legend of the last version of the game that baked.
struct OpenLevel {
    OpenLevel(const EditedGame& edited, const Json& arguments) : file(arguments.at("file")) {
        if (!edited.content) return;
        // A package does not keep its legend, so that is read again. Its tiles get the same indexes as they did then.
        Problems reported_by_baker;
        const GameFiles files(edited.source);
        CreatureTrees creatures(files, {}, reported_by_baker);
        std::vector<Tile> tiles;
        const auto no_art = [](const Node& /*art*/) { return no_sprite; };
        assets = read_game_assets(game_of(*edited.content).package.game, reported_by_baker);
        legend = Legend(assets, no_art, creatures, tiles, reported_by_baker).text_key();
        bytes = read_file(edited.source.folder / file, limits::text_bytes);
        text = bytes ? LevelText::read(*bytes, file, legend) : Result<LevelText>(bytes.problems());
    }
    OpenLevel(const OpenLevel&) = delete;
    OpenLevel& operator=(const OpenLevel&) = delete;

    std::string file;
    GameAssetsDef assets;
    TextLegend legend;
    Result<std::string> bytes = not_baked_yet();
    Result<LevelText> text = not_baked_yet();
};

// Returns the index of the level that has this map, or nothing for a room, a stamp or any other file.
std::optional<int> level_with_map(const Game& game, const std::string& file) {
    for (std::size_t i = 0; i < game.package.levels.size(); ++i) {
        const Node* map = game.package.levels[i].definition.find("map");
        if (map != nullptr && is_same_path(map->text, file)) return static_cast<int>(i);
    }
    return std::nullopt;
}

// Returns the name of the file that a tile's art comes from, without its folder and extension.
std::string name_of_art(const Node* sprite) {
    if (sprite != nullptr && sprite->type == Node::Type::table) sprite = sprite->find("file");
    return sprite != nullptr ? std::filesystem::path(sprite->text).stem().string() : "";
}

class PaletteMaker {
public:
    PaletteMaker(const Content& content, const OpenLevel& level)
        : level_(level), game_(game_of(content)), studio_(content, level_with_map(game_, level.file).value_or(0)) {}

    Result<Json> reply(const Json& arguments) {
        Json palette;
        palette["tile"] = game_.tile_size;
        palette["spawn"] = {level_.legend.spawn_offset.x.to_double(), level_.legend.spawn_offset.y.to_double()};
        palette["isUpright"] = game_.view == View::isometric || game_.view == View::first_person;
        const Color color = studio_.sim().level_rules().background;
        palette["background"] = {color.r, color.g, color.b};
        palette["backdrop"] = game_.view == View::isometric ? Json() : studio_.backdrop_picture(pictures_);
        Json& entries = palette["entries"] = Json::array();
        for (const auto& [key, def] : level_.assets.legend) {
            if (is_offered(key.text)) entries.push_back(entry_of(key.text, def));
        }
        const std::vector<std::string_view> blanks = blank_keys(level_.legend);
        for (const auto& [key, glyph] : level_.legend.glyphs) {
            palette["takenKeys"].push_back(key);
            if (glyph.tile == 0 && is_offered(key) && std::ranges::find(blanks, key) == blanks.end())
                entries.push_back(new_entry(key, "waypoint " + key, "waypoint"));
        }
        palette["takesCharacters"] = level_.text->can_hold("a");
        palette["unlisted"] = unlisted_creatures();
        return pictures_.reply(arguments, std::move(palette));
    }

private:
    bool is_offered(const std::string& key) const {
        return level_.legend.glyphs.contains(key) && level_.text->can_hold(key);
    }

    static Json new_entry(const std::string& key, const std::string& name, const char* group) {
        Json entry;
        entry["key"] = key;
        entry["name"] = name;
        entry["group"] = group;
        return entry;
    }

    Json entry_of(const std::string& key, const LegendDef& def) {
        const std::string collision = collision_names()[static_cast<std::size_t>(def.tile)];
        const std::string art = name_of_art(def.sprite);
        Json entry = new_entry(key, def.name ? def.name->text : art.empty() ? collision : art, "tile");
        if (def.tile != Collision::empty) entry["collision"] = collision;
        entry["tile"] = studio_.tile_picture(level_.legend.glyphs.at(key).tile, pictures_);
        if (!def.creature) return entry;
        if (const Result<KindId> kind = studio_.sim().content.kind(def.creature->text)) {
            listed_.push_back(*kind);
            describe_creature(*kind, Angle::degrees(def.facing), entry);
            if (!art.empty()) entry["name"] = game_.kind(*kind).name + " on " + art;
        }
        return entry;
    }

    void describe_creature(KindId id, Angle facing, Json& entry) {
        const Kind& kind = game_.kind(id);
        entry["name"] = kind.name;
        entry["group"] = "creature";
        if (const std::optional<Slot> slot = studio_.spawn(id)) {
            turn(studio_.sim(), *slot, facing);
            entry["creature"] = studio_.creature_picture(*slot, pictures_);
        }
        if (kind.team == no_team || kind.team != game_.players_team || !(kind.uses.steers || kind.uses.reads_presses))
            return;
        // A level holds one creature for each player. A kind whose `player` is an expression may serve them all.
        const bool serves_all = std::ranges::find(kind.computed_keys, VariableId::player,
                                                  &InitialValueExpr::variable) != kind.computed_keys.end();
        entry["player"] = serves_all ? 0 : kind.player.value_or(0) + 1;
        entry["most"] = serves_all ? game_.players : 1;
    }

    Json unlisted_creatures() {
        const std::vector<std::string> tile_words = collision_names();
        Json list = Json::array();
        for (const auto [id, name] : studio_.sim().content.kinds()) {
            if (std::ranges::find(listed_, id) != listed_.end()) continue;
            Json entry = new_entry("", "", "creature");
            describe_creature(id, {}, entry);
            // The legend would take a bare "ladder" for the tile.
            const bool is_tile_word = std::ranges::find(tile_words, lower_case(name)) != tile_words.end();
            (is_tile_word ? entry["legendValue"]["creature"] : entry["legendValue"]) = name;
            list.push_back(std::move(entry));
        }
        return list;
    }

    const OpenLevel& level_;
    const Game& game_;
    Studio studio_;
    PictureFile pictures_;
    std::vector<KindId> listed_;
};

}  // namespace

// The cells are sent as pairs of an index into `keys` and a count.
Result<Json> level_cells(EditedGame& game, const Json& arguments) {
    const OpenLevel level(game, arguments);
    if (!level.text) return level.text.problems();
    const auto& [size, cells] = level.text->cells();
    std::map<std::string_view, std::size_t> indexes{{"", 0}};
    Json keys = Json::array({""}), runs = Json::array();
    std::size_t unknown = 0;
    for (std::size_t first = 0, end = 0; first < cells.size(); first = end) {
        while (end < cells.size() && cells[end] == cells[first]) ++end;
        const auto [entry, is_new] = indexes.try_emplace(cells[first], indexes.size());
        if (is_new) keys.push_back(cells[first]);
        runs.push_back(entry->second);
        runs.push_back(end - first);
        if (!cells[first].empty() && !level.legend.glyphs.contains(cells[first])) unknown += end - first;
    }
    const Game& baked = game_of(*game.content);
    const auto is_this_room = [&](const Room& room) { return is_same_path(room.name, level.file); };
    Json value;
    value["width"] = size.width;
    value["height"] = size.height;
    value["keys"] = std::move(keys);
    value["runs"] = std::move(runs);
    // Any other text, such as a list of credits, is mostly characters that the legend lacks.
    value["isLevel"] = level_with_map(baked, level.file) || std::ranges::any_of(baked.package.rooms, is_this_room) ||
                       unknown * 10 <= cells.size();
    return value;
}

Result<Json> level_palette(EditedGame& game, const Json& arguments) {
    const OpenLevel level(game, arguments);
    if (!level.text) return level.text.problems();
    return PaletteMaker(*game.content, level).reply(arguments);
}

Result<Json> painted_level(EditedGame& game, const Json& arguments) {
    const OpenLevel level(game, arguments);
    if (!level.text) return level.text.problems();
    const Json& given = arguments.at("area");
    const Rect area{given.at(0), given.at(1), given.at(2), given.at(3)};
    if (std::min(area.width, area.height) < 1) return Problem{{level.file}, "a level needs at least one tile"};
    if (std::int64_t{area.width} * area.height > limits::tiles)
        return Problem{{level.file}, fmt::format("a level can have at most {} tiles", limits::tiles)};
    LevelCells wanted = level.text->cropped(area);
    for (const Json& stroke : arguments.at("strokes")) {
        const auto& key = stroke.at("key").get_ref<const std::string&>();
        const Json& runs = stroke.at("runs");
        for (std::size_t run = 0; run < runs.size(); run += 2) {
            const std::size_t first = runs.at(run), count = runs.at(run + 1);
            for (std::size_t i = 0; i < count; ++i) wanted.cells.at(first + i) = key;
        }
    }
    const Result<std::string> text = level.text->rewritten(wanted, {area.x, area.y});
    if (!text) return text.problems();
    // The reply is JSON, in which a byte that is not UTF-8 would be lost.
    if (toml_string(*text).find("\xEF\xBF\xBD") != std::string::npos)
        return Problem{{level.file}, "this file is not UTF-8; save it as UTF-8"};
    return Json{{"text", *text}};
}

Result<Json> map_picture(EditedGame& game, const Json& arguments) {
    constexpr std::int64_t max_pixels = std::int64_t{4096} * 4096;
    const std::filesystem::path path = game.source.folder / arguments.at("file").get<std::string>();
    const Result<std::vector<MapListing>> levels = list_map(path);
    if (!levels) return levels.problems();
    const std::size_t index = std::min(arguments.at("level").get<std::size_t>(), levels->size() - 1);
    Json value;
    for (const MapListing& level : *levels) value["levels"].push_back(level.name);
    PictureFile pictures;
    if (const Size size = levels->at(index).size; std::int64_t{size.width} * size.height <= max_pixels) {
        const Result<Image> image = render_map(path, {.level = std::to_string(index)});
        if (!image) return image.problems();
        value["picture"] = pictures.add(*image);
    }
    return pictures.reply(arguments, std::move(value));
}

}  // namespace bestiary::tools::editor
