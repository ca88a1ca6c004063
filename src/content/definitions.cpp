#include "content/definitions.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/limits.h"

namespace bestiary {
namespace {

using NodeType = Node::Type;

Form<const Node*> rule(const std::string& description) {
    return {description, [description](const Node& node, Problems& problems) -> std::optional<const Node*> {
                if (node.type != NodeType::text) return wrong_form(node, description, problems);
                return &node;
            }};
}

Form<Rules> rules() { return form::list(rule("rules in quotes"), "a list of rules"); }

void gather_handlers(const Node& table, const std::string& prefix, std::vector<Named<Rules>>& handlers,
                     Problems& problems) {
    for (const Node& child : table.children) {
        if (child.type == NodeType::table) {
            gather_handlers(child, prefix + child.key + ".", handlers, problems);
        } else {
            handlers.push_back(
                {{prefix + child.key, {child.place.file, child.place.line}}, *rules().read(child, problems)});
        }
    }
}

Form<std::vector<Named<Rules>>> handlers() {
    const std::string description = "a table of lists of rules";
    return {description, [=](const Node& node, Problems& problems) -> std::optional<std::vector<Named<Rules>>> {
                if (node.type != NodeType::table) return wrong_form(node, description, problems);
                std::vector<Named<Rules>> found;
                gather_handlers(node, "", found, problems);
                return found;
            }};
}

Form<Initial> initial_value() {
    const std::string description = R"(a number, true, false, [x, y], or an empty "point" or "creature")";
    return {description, [=](const Node& node, Problems& problems) -> std::optional<Initial> {
                const std::vector<Node>& items = node.children;
                const auto is_number = [](const Node& item) { return item.type == NodeType::number; };
                if (is_number(node)) return Initial{Type::number, node.number.raw};
                if (node.type == NodeType::flag) return Initial{Type::flag, node.flag ? 1 : 0};
                if (node.text == "point") return Initial{Type::point, no_point};
                if (node.text == "creature") return Initial{Type::creature, 0};
                if (node.type == NodeType::list && items.size() == 2 && is_number(items[0]) && is_number(items[1])) {
                    return Initial{Type::point, to_value({items[0].number.to_fixed(), items[1].number.to_fixed()})};
                }
                return wrong_form(node, description, problems);
            }};
}

Form<int> format_version() {
    return {"1", [](const Node& node, Problems& problems) {
                const std::optional<int> version = form::whole(1, 1'000'000).read(node, problems);
                if (version > newest_definition_format) {
                    report(problems, node,
                           fmt::format("this file has format {}, and this Bestiary reads up to {}; get a newer one",
                                       *version, newest_definition_format));
                }
                return version;
            }};
}

Form<std::vector<Box>> boxes() {
    return {"[x, y, width, height], or a list of them", [](const Node& node, Problems& problems) {
                if (!node.children.empty() && node.children.front().type == NodeType::list) {
                    return form::list(form::box(), "").read(node, problems);
                }
                const std::optional<Box> box = form::box().read(node, problems);
                return box ? std::optional(std::vector{*box}) : std::nullopt;
            }};
}

const Keys<HitDef>& hit_keys() {
    static const Keys<HitDef> keys = {
        key("frames", &HitDef::frames, form::frame_range(),
            "When it strikes. Default: the frames where the art has a hit box; else, with a `box`, all; else the "
            "middle one."),
        key("box", &HitDef::box, form::box(),
            "From the position, facing right; it turns with the facing. Default: the art's, or else one in front."),
        key("damage", &HitDef::damage, form::number(0, 1'000'000'000), "Health taken, once a swing. Default 1."),
        key("knockback", &HitDef::knockback, form::pixels(0, 100'000),
            "Pixels a second, away from the attacker. Default 0."),
        key("stop", &HitDef::stop, form::seconds(), "Hit-stop: how long attacker and victim freeze. Default 0."),
        key("only", &HitDef::only, form::one_of({"target"}),
            "Strikes the target alone, and keeps that target until the state ends."),
    };
    return keys;
}

Form<std::optional<HitDef>> hit_or_false() {
    return {"a table, or false", [](const Node& node, Problems& problems) {
                const bool removed = node.type == NodeType::flag && !node.flag;
                return std::optional<std::optional<HitDef>>(
                    std::in_place, removed ? std::nullopt : form::table(hit_keys()).read(node, problems));
            }};
}

template <typename Def>
Keys<Def> joined(Keys<Def> first, const Keys<Def>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

template <typename Def>
Keys<Def> script_keys() {
    return {
        key_of<Def>("enter", &ScriptDef::enter, rules(), "Run once, as it begins."),
        key_of<Def>("do", &ScriptDef::each_tick, rules(), "Run every tick, after the choice of state."),
        key_of<Def>("exit", &ScriptDef::exit, rules(), "Run once, as it ends."),
        key_of<Def>("on", &ScriptDef::handlers, handlers(),
                    "Run for a message: `on.hit`, `on.tap`, `on.press.ACTION`, `on.release.ACTION`, or `on.NAME` for "
                    "an event on a frame."),
    };
}

Keys<StateDef> own_state_keys() {
    return {
        key("play", &StateDef::play, form::text(), "Its clip. Default: the one of the state's name."),
        key_of<StateDef>("go", &ScriptDef::transitions, rules(),
                         "`STATE if CONDITION`; the first that holds is taken. `gone` removes the creature."),
        key("hit", &StateDef::hit, hit_or_false(), "How it strikes. `false` takes away an inherited one."),
        key("hurt", &StateDef::hurt, form::flag(), "Whether it can be hit. Default true."),
        key("tint", &StateDef::tint, form::color(), "In place of the creature's."),
    };
}

template <typename Def>
Keys<Def> brain_keys() {
    static const Keys<StateDef> state_keys = joined(own_state_keys(), script_keys<StateDef>());
    return {
        key_of<Def>("format", &BrainDef::format, format_version(), "The version of this file's format."),
        key_of<Def>("vars", &BrainDef::vars, form::named(initial_value(), "a table of first values"),
                    R"(Variables: each a number, true, false, [x, y], or an empty "point" or "creature".)"),
        key_of<Def>("states", &BrainDef::states, form::named(form::table(state_keys), "a table of states"),
                    "Default: one, named `idle`."),
        key_of<Def>("start", &BrainDef::start, form::text(), "The first state. Default: `idle`, or else the first."),
        key_of<Def>("any", &ScriptDef::transitions, rules(), "Like a state's `go`, but tried first, in every state."),
    };
}

const Keys<BodyDef>& body_keys() {
    static const Keys<BodyDef> keys = {
        key("kind", &BodyDef::kind, form::one_of({"free"}), "A free body moves any way and slides along walls."),
        key("size", &BodyDef::size, form::extent(),
            "Default: the drawn figure in the side view, its footprint in the top view, or 3/4 of a tile."),
        key("speed", &BodyDef::speed, form::number(0, 100'000), "Pixels a second. Default 60."),
        key("acceleration", &BodyDef::acceleration, form::number(0, 1'000'000),
            "Pixels a second, gained or lost each second. Default 0, which means at once."),
        key("gravity", &BodyDef::gravity, form::number(-100'000, 100'000),
            "Pixels a second, gained downward each second. Default 0."),
        key("drag", &BodyDef::drag, form::number(0, 1'000'000),
            "How fast knockback and `push` wear off, in the same unit; under gravity, sideways only. Default 600."),
    };
    return keys;
}

const Keys<SensesDef>& senses_keys() {
    static const Keys<SensesDef> keys = {
        key("sight", &SensesDef::sight, form::number(0, 500'000), "Pixels, all round. Walls block it. Default 160."),
    };
    return keys;
}

Keys<CreatureDef> own_creature_keys() {
    using Def = CreatureDef;
    return {
        key("like", &Def::like, form::node("text"), "A stock creature, or one of the game's, to start from."),
        key("sprite", &Def::sprite, form::node("a path or a table"), "Its art. With none it is drawn as a box."),
        key("scale", &Def::scale, form::number(0.01, 64), "Of the art and the boxes in it. Default 1."),
        key("layer", &Def::layer, form::whole(-100, 100), "A higher one is drawn over a lower. Default 0."),
        key("tint", &Def::tint, form::color(), "Multiplies the art's colours, or colours the box."),
        key("clip_speed", &Def::clip_speed, form::number(0, 100), "How fast its clips play. Default 1."),
        key("team", &Def::team, form::text(), "Hits land only on other teams. With none it is scenery."),
        key("player", &Def::player, form::whole(1, max_players), "Whose input its rules read. Default 1."),
        key("health", &Def::health, form::number(0, 1'000'000'000), "At 0 it can be hit no more. Default 1."),
        key("invulnerable", &Def::invulnerable, form::seconds(), "After a hit, how long none lands. Default 0."),
        key("hurt", &Def::hurt, boxes(),
            "Where it can be hit, facing right, on frames whose art does not say. Default: the body, and in the top "
            "view up to the top of the figure."),
        key("target", &Def::target, rule("an expression"),
            "Chooses its target each tick. Default: the nearest living creature of the team `players`, or for those, "
            "of any other team."),
        key("body", &Def::body, form::table(body_keys()), "How it moves."),
        key("senses", &Def::senses, form::table(senses_keys()), "What it notices."),
    };
}

const Keys<CameraDef>& camera_keys() {
    static const Keys<CameraDef> keys = {
        key("follow", &CameraDef::follow, form::text(), "The oldest creature of this kind or team. Default `players`."),
        key("lag", &CameraDef::lag, form::seconds(), "How far behind it trails. Default 0, which locks it on."),
    };
    return keys;
}

std::vector<std::string> collision_names() { return {"empty", "solid", "one-way", "slope-up", "slope-down"}; }

const Keys<LegendDef>& legend_keys() {
    static const Keys<LegendDef> keys = {
        key("tile", &LegendDef::tile, form::choice<Collision>(collision_names()),
            "Default empty. To a free body and to sight, slopes are solid and one-way tiles are empty."),
        key("sprite", &LegendDef::sprite, form::node("a path or a table"),
            "Its first clip plays on the tile. Its pivot, by default its top left corner, is on the tile's."),
        key("creature", &LegendDef::creature, form::text(), "A creature that starts there."),
    };
    return keys;
}

Form<LegendDef> legend_entry() {
    return {"", [](const Node& node, Problems& problems) -> std::optional<LegendDef> {
                if (node.type == NodeType::table) return form::table(legend_keys()).read(node, problems);
                if (node.type != NodeType::text) return wrong_form(node, "a tile, a creature or a table", problems);
                Problems not_a_tile;
                const std::optional<Collision> tile = form::choice<Collision>(collision_names()).read(node, not_a_tile);
                return tile ? LegendDef{.tile = *tile} : LegendDef{.creature = form::text().read(node, problems)};
            }};
}

Keys<GameDef> own_game_keys() {
    using Def = GameDef;
    return {
        key("name", &Def::name, form::text(), "The window's title."),
        key("view", &Def::view, form::choice<View>({"top", "side"}), "Default top."),
        key("size", &Def::size, form::size(8192), "Of the screen, in logical pixels. Default [320, 180]."),
        key("fit", &Def::fit, form::choice<Fit>({"bars", "cover", "expand"}),
            "In a window of another shape: add bars (the default), cut the edges off, or show more of the world."),
        key("smooth", &Def::smooth, form::flag(),
            "Filter scaled art. Default false, for pixel art: sharp, and between bars at a whole-number scale."),
        key("tile", &Def::tile, form::whole(1, 1024), "A tile's side. Default 16."),
        key("background", &Def::background, form::color(), "The colour behind everything."),
        key("backdrop", &Def::backdrop, form::text(), "A PNG, repeated without end under the tiles."),
        key("levels", &Def::levels, form::list(form::text(), "a list of paths"),
            "Text levels. Default: one empty level the size of the screen."),
        key("legend", &Def::legend, form::named(legend_entry(), "a table"),
            "For each character of a text level: a tile, a creature or a table. `.`, `0` and space are empty."),
        key("camera", &Def::camera, form::table(camera_keys()), "It never shows past the edges of a large level."),
        key("controls", &Def::controls, form::node("a table"),
            "The buttons of each action. A new name makes a new action; `controls.p2` holds the second player's keys."),
        key("axes", &Def::axes, form::node("a table"), "The sticks of each axis. A new name makes a new axis."),
    };
}

template <typename Def>
Def read_definition(Keys<Def> own, const Node& table, Problems& problems) {
    Def def;
    read_keys(joined(joined(std::move(own), brain_keys<Def>()), script_keys<Def>()), table, def, problems);
    return def;
}

}  // namespace

GameDef read_game_def(const Node& table, Problems& problems) {
    return read_definition(own_game_keys(), table, problems);
}

CreatureDef read_creature_def(const Node& table, Problems& problems) {
    return read_definition(own_creature_keys(), table, problems);
}

std::vector<KeySection> definition_key_docs() {
    return {
        {"game.toml", docs_of(own_game_keys())},
        {"game.toml: `camera`", docs_of(camera_keys())},
        {"game.toml: an entry of `legend`", docs_of(legend_keys())},
        {"A creature", docs_of(own_creature_keys())},
        {"A creature: `body`", docs_of(body_keys())},
        {"A creature: `senses`", docs_of(senses_keys())},
        {"A creature or game.toml: the brain", docs_of(brain_keys<GameDef>())},
        {"A creature, game.toml or a state: rules", docs_of(script_keys<StateDef>())},
        {"A state", docs_of(own_state_keys())},
        {"A state: `hit`", docs_of(hit_keys())},
    };
}

}  // namespace bestiary
