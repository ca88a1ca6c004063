#include "language/keys/asset_keys.h"

#include <map>
#include <set>

#include "language/keys/definitions.h"
#include "language/keys/light_keys.h"
#include "language/problems.h"

namespace bestiary::language {
namespace {

// New users try to give a creature its traits where it is placed, as in `g = ["chaser", "elite"]`.
const Node* list_of_creatures_in(const Node& entry) {
    for (const Node* value : {&entry, entry.find("creature")}) {
        if (value != nullptr && value->type == Node::Type::list) return value;
    }
    return nullptr;
}

Form<PolygonDef> polygon() {
    constexpr std::size_t max_points = 64;
    const DeveloperText description = developer_text("a list of 2 to {} points, each [x, y]", max_points);
    return {description,
            [=](const Node& node, Problems& problems) -> std::optional<PolygonDef> {
                if (node.type != Node::Type::list) return wrong_form(node, description, problems);
                if (node.children.size() < 2 || node.children.size() > max_points ||
                    !std::all_of(node.children.begin(), node.children.end(), is_number_pair)) {
                    return add_error(problems, line_of(node), R"("{}" must be {}, as in [[0, 16], [16, 8], [16, 16]])",
                                     node.key, description);
                }
                PolygonDef def{.place = line_of(node)};
                for (const Node& point : node.children) def.points.push_back(to_vec2(point));
                return def;
            },
            schemas::around(ValueSchema::Type::list,
                            schemas::around(ValueSchema::Type::list, form::pixels(0, 1024).schema))};
}

// A map may well have a layer or a class called "ambient" or "vignette", so those are keys only if they hold a colour.
bool is_misplaced_game_key(const Node& entry) {
    if (entry.key == "ambient" || entry.key == "vignette" || entry.key == "grading") return entry.text.starts_with('#');
    return entry.key.size() > 1 && find_key(game_form().schema.keys, entry.key) != nullptr;
}

Form<LegendDef> legend_entry() {
    return {"",
            [keys = legend_keys()](const Node& node, Problems& problems) -> std::optional<LegendDef> {
                if (is_misplaced_game_key(node)) {
                    return add_error(problems, line_of(node), R"("{}" is under [legend] here; move it above that line)",
                                     node.key);
                }
                if (const Node* list = list_of_creatures_in(node)) return refuse_list_in_legend(*list, problems);
                if (node.type == Node::Type::table) return read_table(keys, node, problems);
                if (node.type != Node::Type::text) return wrong_form(node, "a tile, a creature or a table", problems);
                Problems not_a_tile;
                const std::optional<Collision> tile = form::choice<Collision>(collision_names()).read(node, not_a_tile);
                return tile ? LegendDef{.tile = *tile} : LegendDef{.creature = form::text().read(node, problems)};
            },
            schemas::text_or(schemas::table(docs_of(legend_keys())))};
}

// Reads the keys of `table` that are in `keys`, and leaves the others for the compiler.
template <typename Def>
void read_listed_keys(const Keys<Def>& keys, const Node& table, Def& def, Problems& problems) {
    for (const Key<Def>& known : keys) {
        if (const Node* value = table.find(known.doc.name)) known.read(*value, def, problems);
    }
}

}  // namespace

std::nullopt_t refuse_list_in_legend(const Node& list, Problems& problems) {
    return add_error(problems, line_of(list),
                     R"("{}" takes one name, not a list; for a creature with traits, make a file in )"
                     R"(creatures/ with like = [BASE, TRAIT], and name that)",
                     list.key);
}

std::string name_of_level(const Level& level) {
    if (const Node* given = level.definition.find("name")) return lower_case(given->text);
    const Node* map = level.definition.find("map");
    // A generated level has no map, so it is named after its own TOML file, if it has one.
    const Node* generate = level.definition.find("generate");
    const std::string& file = level.definition.place.file;
    std::string name = !level.name.text.empty()                     ? level.name.text
                       : map != nullptr                             ? map->text.substr(0, map->text.rfind('.'))
                       : generate != nullptr && file != "game.toml" ? file.substr(0, file.rfind('.'))
                                                                    : "unnamed";
    name = lower_case(name.substr(name.find_last_of("/\\") + 1));
    std::replace_if(name.begin(), name.end(), [](char c) { return c == ' ' || c == '-' || c == '.'; }, '_');
    return name;
}

std::vector<std::string> distinct_level_names(const std::vector<Level>& levels) {
    const auto has_given_name = [](const Level& level) { return level.definition.find("name") != nullptr; };
    // A name that the author has given is reserved first, so that no default name can take it.
    std::set<std::string> given, taken;
    for (const Level& level : levels) {
        if (has_given_name(level)) given.insert(name_of_level(level));
    }
    std::map<std::string, int> repeats;
    std::vector<std::string> names;
    for (const Level& level : levels) {
        const std::string stem = name_of_level(level);
        std::string& name = names.emplace_back(stem);
        while ((!has_given_name(level) && given.contains(name)) || !taken.insert(name).second)
            name = stem + "_" + std::to_string(++repeats[stem] + 1);
    }
    return names;
}

std::vector<std::string> collision_names() {
    return {"empty", "solid", "one-way", "slope-up", "slope-down", "ladder", "hazard"};
}

Keys<LegendDef> legend_keys() {
    // clang-format off
    return {
        key("like", &LegendDef::like, Form<Located>{"the key of an entry", form::text().read, {}}, "Another entry of the legend, whose keys this one inherits."),
        key("tile", &LegendDef::tile, form::choice<Collision>(collision_names()), "The tile's type of collision. The default is `empty`. Only [platformers](platformers.md#tiles) are affected by types other than `solid`, except that slopes are solid for every body outside the side view, and that a `hazard` is a pit in a game with [height](games.md#height)."),
        key("shape", &LegendDef::shape, polygon(), "The [part of the tile that collides](levels.md#shapes-in-the-legend): the corners of a polygon, or the two ends of a line, in pixels from the tile's top left corner. `tile` must be `solid`, `one-way`, `ladder` or `hazard`. The default is the whole tile."),
        key("name", &LegendDef::name, form::text(), "The name that `tile_at` returns for this tile, and that `set_tile` accepts. The default is the value of `tile`."),
        key("sprite", &LegendDef::sprite, form::art(), "The tile's art, whose first clip plays on the tile. The art's pivot, by default its top left corner, is placed on the tile's top left corner. In the first-person view, the art covers the sides of a wall, or the floor of any other tile."),
        key("ceiling", &LegendDef::ceiling, form::node("a path, a table or false"), "In the first-person view, the art over this tile, which replaces the level's `ceiling`. False leaves the tile open to the sky."),
        key("light", &LegendDef::light, fixed_light_form(), "The [light](looks/light.md#tiles-and-particles) that the tile gives off. In a Tiled or LDtk map, an entry that has only this key does not change what collides."),
        key("creature", &LegendDef::creature, form::text(), "The kind of creature that spawns on this tile when the level starts."),
        key("facing", &LegendDef::facing, form::number(-360, 360), "In a text level, the direction that the entry's `creature` starts out facing, in degrees. The default is 0, which is right."),
        key("route", &LegendDef::route, form::list(form::text(), "a list of characters"), "In a text level, the waypoints that the entry's `creature` visits with `patrol`. For each of these characters in turn, the waypoint is the nearest tile that has it. The characters need no legend entry of their own."),
    };
    // clang-format on
}

Keys<DisplayDef> display_keys() {
    using Def = DisplayDef;
    // clang-format off
    return {
        key("view", &Def::view, form::choice<View>({"top", "side", "isometric", "first-person"}), "The camera's view of the world. The default is `top`, or `isometric` if the first level is an isometric map."),
        key("size", &Def::size, form::size(8192), "The size of the screen, in logical pixels. The default is [320, 180]."),
        key("tile", &Def::tile, form::whole(1, 1024), "The width and height of a tile, in pixels. The default is 16, or the first level's tile size if that level is a Tiled or LDtk map."),
    };
    // clang-format on
}

Keys<GameAssetsDef> game_asset_keys() {
    using Def = GameAssetsDef;
    // clang-format off
    return {
        key("levels", &Def::levels, form::list(form::node("", schemas::text_or(schemas::elsewhere("level"))), "a list of paths or tables"), "The game's levels, in order. Each item is the path of a map, the path of a level's TOML file, or a table of a level's keys. The default is one empty level of the size of the screen."),
        key("world", &Def::world, form::node("a path or a table", schemas::text_or(schemas::elsewhere("level"))), "An LDtk project or a Tiled `.world` file, whose levels become the rooms of a [world](whole-game/worlds.md), where the editor has put them. A table gives its path as `map`, with keys for every room."),
        key("first_level", &Def::first_level, form::text(), "The name of the level in which the game begins, which becomes level 0. The default is the first of `levels` or, with `world`, the first room that places a member of the team `players`."),
        key("legend", &Def::legend, form::named(legend_entry(), "a table"), "What each character in a text level, or each name in a Tiled or LDtk map, stands for: a type of tile, a creature, or a table. The characters `.`, `0` and space are empty tiles."),
        key("stamps", &Def::stamps, form::named(form::text(), "a table of paths"), "The maps that the action `stamp` can [lay into a level](whole-game/generated-levels.md#stamping-a-map-into-a-level), by name."),
        key("fonts", &Def::fonts, form::node("a table of fonts", schemas::around(ValueSchema::Type::named, schemas::elsewhere("font"))), "The game's fonts, by name. They are merged over the stock fonts `text` and `title`."),
        key("language", &Def::language, form::text(), "The code of the language in which the game's texts are written. The default is `en`. In rules, `language` is the [language that the player has chosen](whole-game/translation.md)."),
        key("backdrop", &Def::backdrop, form::text(), "A picture that is repeated endlessly behind the tiles, in each level that has no `backdrop` of its own."),
    };
    // clang-format on
}

Keys<LevelAssetsDef> level_asset_keys() {
    using Def = LevelAssetsDef;
    // clang-format off
    return {
        key("map", &Def::map, form::text(), "The path of a text level, a Tiled map or an LDtk project. `PROJECT.ldtk#NAME` picks one level of a project. The default is an empty map of the size of the screen."),
        key("generate", &Def::generate, form::node("a table", schemas::elsewhere("generate")), "In place of `map`, the rooms from which the level is [generated](whole-game/generated-levels.md) each time that it begins."),
        key("layers", &Def::layers, form::named(form::choice<Depth>({"under", "among", "over"}), "a table"), "The drawing order of the map's layers. For each layer that you name, it says whether the layer is drawn `under`, `among` or `over` the creatures."),
        key("backdrop", &Def::backdrop, form::text(), "A picture that is repeated endlessly behind the tiles. The default is the `backdrop` of game.toml."),
    };
    // clang-format on
}

GameAssetsDef read_game_assets(const Node& game, Problems& problems) {
    GameAssetsDef def{.has_background = game.find("background") != nullptr};
    read_listed_keys<DisplayDef>(display_keys(), game, def, problems);
    read_listed_keys(game_asset_keys(), game, def, problems);
    return def;
}

LevelAssetsDef read_level_assets(const Node& level, Problems& problems) {
    LevelAssetsDef def;
    read_listed_keys(level_asset_keys(), level, def, problems);
    return def;
}

}  // namespace bestiary::language
