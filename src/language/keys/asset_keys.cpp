#include "language/keys/asset_keys.h"

#include <fmt/core.h>

#include "language/keys/definitions.h"

namespace bestiary::language {
namespace {

Form<LegendDef> legend_entry() {
    return {"",
            [](const Node& node, Problems& problems) -> std::optional<LegendDef> {
                if (node.key.size() > 1 && find_key(game_key_docs(), node.key) != nullptr) {
                    report(problems, node,
                           fmt::format(R"("{}" is under [legend] here; move it above that line)", node.key));
                    return std::nullopt;
                }
                if (node.type == Node::Type::table) return read_table(legend_keys(), node, problems);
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

std::vector<std::string> collision_names() {
    return {"empty", "solid", "one-way", "slope-up", "slope-down", "ladder", "hazard"};
}

const Keys<LegendDef>& legend_keys() {
    static const Keys<LegendDef> keys = {
        key("tile", &LegendDef::tile, form::choice<Collision>(collision_names()),
            "Default empty. Only a [platformer](platformers.md#tiles) feels more than `solid`, but for slopes, which "
            "are solid outside the side view."),
        key("name", &LegendDef::name, form::text(), "For `tile_at` and `set_tile`. Default: the value of `tile`."),
        key("sprite", &LegendDef::sprite, form::art(),
            "Its first clip plays on the tile. Its pivot, by default its top left corner, is on the tile's. In the "
            "first person it covers a wall's sides, or else the floor."),
        key("ceiling", &LegendDef::ceiling, form::node("a path, a table or false"),
            "In the first person: art in place of the level's `ceiling`. False leaves the tile open to the sky."),
        key("creature", &LegendDef::creature, form::text(), "A creature that starts there."),
        key("facing", &LegendDef::facing, form::number(-360, 360),
            "That creature's, in a text level. Default 0, which is right."),
        key("route", &LegendDef::route, form::list(form::text(), "a list of characters"),
            "That creature's way round a text level, for `patrol`: the nearest of each of these characters in turn. "
            "They need no entry."),
    };
    return keys;
}

const Keys<DisplayDef>& display_keys() {
    using Def = DisplayDef;
    static const Keys<Def> keys = {
        key("view", &Def::view, form::choice<View>({"top", "side", "isometric", "first-person"}),
            "Default: top, or isometric if the first level is an isometric map."),
        key("size", &Def::size, form::size(8192), "Of the screen, in logical pixels. Default [320, 180]."),
        key("tile", &Def::tile, form::whole(1, 1024),
            "A tile's side. Default: 16, or that of the first level if it is a map from an editor."),
    };
    return keys;
}

const Keys<GameAssetsDef>& game_asset_keys() {
    using Def = GameAssetsDef;
    static const Keys<Def> keys = {
        key("levels", &Def::levels,
            form::list(form::node("", schemas::text_or(schemas::elsewhere("level"))), "a list of paths or tables"),
            "Each a `map`, a level's TOML file, or such a table. Default: one empty level the size of the "
            "screen."),
        key("legend", &Def::legend, form::named(legend_entry(), "a table"),
            "For each character of a text level, or name in an editor's map: a tile, a creature or a table. `.`, `0` "
            "and space are empty."),
        key("fonts", &Def::fonts,
            form::node("a table of fonts", schemas::around(ValueSchema::Type::named, schemas::elsewhere("font"))),
            "Over the stock `text` and `title`."),
        key("backdrop", &Def::backdrop, form::text(), "A PNG, repeated without end under the tiles."),
    };
    return keys;
}

const Keys<LevelAssetsDef>& level_asset_keys() {
    using Def = LevelAssetsDef;
    static const Keys<Def> keys = {
        key("map", &Def::map, form::text(),
            "A text level, a Tiled map or an LDtk project. `PROJECT.ldtk#NAME` takes one level of that. Default: an "
            "empty one the size of the screen."),
        key("layers", &Def::layers, form::named(form::choice<Depth>({"under", "among", "over"}), "a table"),
            "For a layer of its map, by name: whether it is drawn `under`, `among` or `over` the creatures."),
        key("backdrop", &Def::backdrop, form::text(), "A PNG, repeated without end under the tiles."),
    };
    return keys;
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
