#include "language/keys/definitions.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/limits.h"

namespace bestiary::language {
namespace {

Form<Initial> initial_value() {
    return form::plain<Initial>(
        R"(a number, true, false, [x, y], a name, a list of names, "point" or "creature")", {},
        [](const Node& node) -> std::optional<Initial> {
            const std::vector<Node>& items = node.children;
            if (node.type == Node::Type::number) return Initial{Type::number, node.number.raw};
            if (node.type == Node::Type::flag) return Initial{Type::flag, node.flag ? 1 : 0};
            if (node.text == "point") return Initial{Type::point, no_point};
            if (node.text == "creature") return Initial{Type::creature, 0};
            if (node.type == Node::Type::text) return Initial{.type = Type::name, .names = {node.text}};
            const auto is_text = [](const Node& item) { return item.type == Node::Type::text; };
            if (node.type == Node::Type::list && !items.empty() && std::all_of(items.begin(), items.end(), is_text)) {
                Initial choice{.type = Type::name, .is_closed = true};
                for (const Node& item : items) choice.names.push_back(item.text);
                return choice;
            }
            if (node.type == Node::Type::list && is_number_pair(node))
                return Initial{Type::point, to_value(to_vec2(node))};
            return std::nullopt;
        });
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
    return {"[x, y, width, height], a list of them, or false", [](const Node& node, Problems& problems) {
                if (is_false(node)) return std::optional(std::vector<Box>());
                if (!node.children.empty() && node.children.front().type == Node::Type::list) {
                    return form::list(form::box(), "").read(node, problems);
                }
                const std::optional<Box> box = form::box().read(node, problems);
                return box ? std::optional(std::vector{*box}) : std::nullopt;
            }};
}

Form<Color> color_or_false() {
    return {form::color().description + ", or false", [](const Node& node, Problems& problems) {
                return is_false(node) ? std::optional(Color{}) : form::color().read(node, problems);
            }};
}

Form<Solidity> solidity() {
    return form::plain<Solidity>(R"(true, false, "once-clear" or "one-way")", {},
                                 [](const Node& node) -> std::optional<Solidity> {
                                     if (node.type == Node::Type::flag) return node.flag ? Solidity::yes : Solidity::no;
                                     if (lower_case(node.text) == "once-clear") return Solidity::once_clear;
                                     if (lower_case(node.text) == "one-way") return Solidity::one_way;
                                     return std::nullopt;
                                 });
}

// `false` takes away what was inherited.
Form<std::optional<Amount>> head_count() {
    return form::plain<std::optional<Amount>>(
        "a whole number, an expression, or false", {}, [](const Node& node) -> std::optional<std::optional<Amount>> {
            if (is_false(node)) return std::optional<Amount>();
            if (node.type == Node::Type::text) return Amount{.rule = &node};
            if (node.type == Node::Type::number && node.number >= 0 && node.number.raw % Number::one == 0)
                return Amount{node.number};
            return std::nullopt;
        });
}

Keys<ShapeDef> shape_keys() {
    const Form<Amount> span = form::amount(0, limits::image_side);
    return {
        key("shape", &ShapeDef::shape, form::text(),
            "`box`, `circle`, `ray`, `cross`, `body` (all along its last move), or one of the creature's "
            "`shapes`. Default: what the keys below imply."),
        key("box", &ShapeDef::box, form::box(), "From the position, facing right; it turns with the facing."),
        key("radius", &ShapeDef::radius, span, "Of a circle."),
        key("arc", &ShapeDef::arc, form::amount(0, 360), "Cuts the circle to so many degrees, in front."),
        key("length", &ShapeDef::length, span, "Of a ray, or of each arm of a cross."),
        key("width", &ShapeDef::width, span, "Of a ray (default 1) or an arm (default 3/4 of a tile)."),
        key("at", &ShapeDef::at, form::offset(), "Where a circle, ray or cross starts, facing right."),
        key("walls", &ShapeDef::walls, form::flag(),
            "Whether walls and solid creatures stop it. Default: true for a ray or a cross, and for any other "
            "hit unless its shape is `body` or the creature passes through walls."),
    };
}

Keys<HitDef> own_hit_keys() {
    return {
        key("frames", &HitDef::frames, form::frame_range(),
            "When it strikes. Default: the frames where the art has a hit box; else, with a shape, all; else the "
            "middle one. With no shape, the art's boxes strike, or else one in front."),
        key("damage", &HitDef::damage, form::amount(0, 1'000'000'000), "Health taken, once a swing. Default 1."),
        key("knockback", &HitDef::knockback, form::amount(0, 100'000),
            "Pixels a second, away from the attacker. Default 0."),
        key("stop", &HitDef::stop, form::seconds(), "Hit-stop: how long attacker and victim freeze. Default 0."),
        key("only", &HitDef::only, form::one_of({"target"}),
            "Strikes the target alone, and keeps that target until the state ends."),
        key("teams", &HitDef::teams, form::list(form::text(), "a word, or a list of kinds, teams and tags"),
            "Whom it strikes: `foes` (the default); `others`, which is every creature of any team but whoever it "
            "belongs to; or `all`, which adds that one, and scenery that has `on.hit`."),
        key("most", &HitDef::most, form::amount(1, 1'000'000), "It lands so many times in this state, nearest first."),
        key("beam", &HitDef::beam, form::list(form::text(), "a clip, or [clip, last]"),
            "Art for a ray or the arms of a cross, drawn facing right. It shows on each tile that they reach."),
    };
}

Form<std::optional<HitDef>> hit_or_false() {
    static const Keys<HitDef> keys = joined(own_hit_keys(), shape_keys());
    return form::table_or_false(keys);
}

Keys<StateDef> own_state_keys() {
    return {
        key("play", &StateDef::play, form::text(), "Its clip. Default: the one of the state's name."),
        key("go", &ScriptDef::transitions, form::rules(),
            "`STATE if CONDITION`; the first that holds is taken. `gone` removes the creature."),
        key("hit", &StateDef::hit, hit_or_false(), "How it strikes. `false` takes away an inherited one."),
        key("hurt", &StateDef::hurt, form::flag(),
            "Whether it can be hit. Default true, unless the creature's is false."),
        key("solid", &StateDef::solid, solidity(), "In place of the creature's."),
        key("visible", &StateDef::visible, form::flag(), "In place of the creature's."),
        key("say", &StateDef::say, form::rule("text"),
            "Shown over its head, in the font `text`; in the first person, as a subtitle. It can have `{holes}`."),
        key("pace", &StateDef::pace, form::number(0, 100), "Multiplies `body.speed`. Default 1."),
        key("at_once", &StateDef::at_once, head_count(),
            "It is entered only while fewer creatures than this, with the same target, are in a state of this "
            "name that has the key. Whoever has waited longest goes first."),
        key("panel_open", &StateDef::panel_open, form::amount(0, 1), "How far a `panel` has slid aside, from 0 to 1."),
        key("tint", &StateDef::tint, form::color(), "In place of the creature's."),
        key("cone", &StateDef::cone, color_or_false(), "In place of `senses.cone`."),
    };
}

Keys<BrainDef> brain_keys() {
    static const Keys<StateDef> state_keys = joined(own_state_keys(), script_keys());
    return {
        key("format", &BrainDef::format, format_version(), "The version of this file's format."),
        key("vars", &BrainDef::vars, form::named(initial_value(), "a table of first values"),
            "Variables: each a number, true, false, [x, y], an empty `\"point\"` or `\"creature\"`, any other "
            "text for a name, or a list of the names that it can hold, starting with the first."),
        key("states", &BrainDef::states, form::named(form::table(state_keys), "a table of states"),
            "Default: one, named `idle`."),
        key("start", &BrainDef::start, form::text(), "The first state. Default: `idle`, or else the first."),
        key("any", &ScriptDef::transitions, form::rules(), "Like a state's `go`, but tried first, in every state."),
    };
}

const Keys<SensesDef>& senses_keys() {
    static const Keys<SensesDef> keys = {
        key("sight", &SensesDef::sight, form::amount(0, 500'000),
            "How far it sees, in pixels. Walls block its view. Default: 12 tiles, and at least 160."),
        key("field", &SensesDef::field, form::amount(0, 360), "Of view: degrees, around its facing. Default 360."),
        key("hearing", &SensesDef::hearing, form::amount(0, 500'000), "How far off it hears a `noise`. Default 0."),
        key("call", &SensesDef::call, form::amount(0, 500'000), "How far its `call_for_help` carries. Default 0."),
        key("cone", &SensesDef::cone, color_or_false(),
            "Shows the player what it can see, in this colour, while it has health. Not in the first person."),
    };
    return keys;
}

Keys<CreatureDef> own_creature_keys() {
    using Def = CreatureDef;
    static const Keys<ShapeDef> named_shape_keys = shape_keys();
    return {
        key("like", &Def::like, form::node("text", schemas::of(ValueSchema::Type::text)),
            "A stock creature, or one of the game's, to start from."),
        key("sprite", &Def::art, form::art(), "Its art. With none it is drawn as a box."),
        key("scale", &Def::given_scale, form::number(0.01, 64), "Of the art and the boxes in it. Default 1."),
        key("layer", &Def::layer, form::whole(-100, 100), "A higher one is drawn over a lower. Default 0."),
        key("lift", &Def::lift, form::pixels(-4096, 4096), "Draws it this far up the screen, over its shadow."),
        key("rotate", &Def::rotates, form::flag(),
            "Turns its art to its facing, but not its shadow. The art is drawn facing right, or as `sprite.faces` "
            "says."),
        key("tint", &Def::tint, form::color(), "Multiplies the art's colours, or colours the box."),
        key("visible", &Def::visible, form::flag(), "Whether it is drawn. Default true."),
        key("glows", &Def::glows, form::flag(), "In the first person, fog does not dim it."),
        key("panel", &Def::is_panel, form::flag(),
            "In the first person, it is a flat piece of wall across the middle of its tile: a door or a fence. It "
            "joins the walls or panels beside it."),
        key("marker", &Def::marker, form::color(), "Its colour on a `minimap`. With none it is left off."),
        key("clip_speed", &Def::clip_speed, form::amount(0, 100), "How fast its clips play. Default 1."),
        key("team", &Def::team, form::text(),
            "Hits land on other teams. With none it is scenery, which cannot be hit and fights for its owner."),
        key("tags", &Def::tags, form::list(form::text(), "a list of names"), "Further groups that it is in."),
        key("player", &Def::player, form::whole(1, max_players),
            "Whose input its rules read. Default: its owner's, or 1."),
        key("health", &Def::health, form::amount(0, 1'000'000'000),
            "When it falls to 0, the creature is [dead](rules.md#the-dead). Default 1."),
        key("invulnerable", &Def::invulnerable, form::seconds(), "After a hit, how long none lands. Default 0."),
        key("hurt", &Def::hurt, boxes(),
            "Where it can be hit, facing right, on frames whose art does not say. Default: the body, and in the top "
            "view up to the top of the figure. With false, it can be hit only in states that say `hurt = true`."),
        key("solid", &Def::solid, solidity(),
            "Blocks bodies, sight and rays. True pushes out a free body or a platformer that is inside; `once-clear` "
            "lets them walk off. "
            "`one-way` is only a floor for platformers."),
        key("paths_through", &Def::paths_through, form::flag(),
            "Paths lead through it even while it is solid, since it opens for whoever comes."),
        key("rides", &Def::rides, form::offset(),
            "Stays at this place on its owner, given for facing right, and goes when that does. It faces the same way "
            "unless it has turned in this state."),
        key("assume_reachable", &Def::assume_reachable, form::flag(),
            "True keeps `check` from warning that the player cannot get to it or, on a player, that it is walled in."),
        key("target", &Def::target, form::rule("an expression"),
            "Chooses its target each tick. Default: the nearest living creature of the team `players`, or for those, "
            "of any other team."),
        key("body", &Def::body, body_table(), "How it moves."),
        key("senses", &Def::senses, form::table(senses_keys()), "What it notices."),
        key("shapes", &Def::shapes, form::named(form::table(named_shape_keys), "a table of shapes"),
            "For `inside`, `random_in` and `hit.shape`."),
    };
}

const Keys<CameraDef>& camera_keys() {
    static const Keys<CameraDef> keys = {
        key("follow", &CameraDef::follow, form::text(), "The oldest creature of this kind or team. Default `players`."),
        key("lag", &CameraDef::lag, form::seconds(), "How far behind it trails. Default 0, which locks it on."),
        key("look_ahead", &CameraDef::look_ahead, form::pixels(0, 4096),
            "It drifts so far ahead of where that walks. Default 0."),
        key("slack", &CameraDef::slack, form::offset(), "How far that can move, either way, before it follows."),
        key("offset", &CameraDef::offset, form::offset(), "From that creature to the middle of the screen."),
        key("fov", &CameraDef::fov, form::number(10, 160),
            "In the first person: degrees across the game's `size`. Default 90."),
        key("height", &CameraDef::given_height, form::pixels(0, 1024),
            "In the first person: of the eye, kept between floor and ceiling. Default half a tile."),
        key("bob", &CameraDef::bob, form::pixels(0, 1024),
            "In the first person: how far the eye rises and falls in walking. Default 0."),
    };
    return keys;
}

const Keys<TouchButtonDef>& touch_button_keys() {
    static const Keys<TouchButtonDef> keys = {
        key("action", &TouchButtonDef::action, form::text(), "The action that it holds."),
        key("text", &TouchButtonDef::text, form::text(), "Its label. Default: the action's name."),
    };
    return keys;
}

const Keys<TouchDef>& touch_keys() {
    static const Keys<TouchDef> keys = {
        key("move", &TouchDef::move, form::choice<TouchMove>({"none", "stick", "arrows"}),
            "A left stick, or the four direction actions. Default: arrows if a rule names one of those, else stick."),
        key("buttons", &TouchDef::buttons, form::list(form::table(touch_button_keys()), "a list of tables"),
            "From the corner outwards. Default: each action that a rule names, but for the directions and `pause`."),
    };
    return keys;
}

Keys<SettingDef> setting_keys() {
    const Form<const Node*> finish = form::node("a path, a table, a colour or false");
    return {
        key("background", &SettingDef::background, form::color(), "The colour behind everything."),
        key("music", &SettingDef::music, form::text(), "A sound to loop from the level's start, or `none`."),
        key("floor", &SettingDef::floor, finish,
            "In the [first person](first-person.md), as are the rest: what covers each tile that has no art."),
        key("ceiling", &SettingDef::ceiling, finish, "Likewise. Default: none, which shows the sky."),
        key("sky", &SettingDef::sky, finish,
            "It goes once round, with its bottom edge on the horizon. Default: the `background`."),
        key("fog", &SettingDef::fog, form::color(), "What far things fade to. Default: the `background`."),
        key("fog_distance", &SettingDef::fog_distance, form::pixels(0, 500'000),
            "Where they have faded wholly, or 0 for never. Default 16 tiles."),
        key("side_light", &SettingDef::side_light, form::number(0, 1),
            "The brightness of walls that face north or south, which sets corners off. Default 0.75."),
    };
}

// Makes keys that the baker has already read known to the compiler, which accepts and ignores them.
template <typename Def, typename AssetsDef>
Keys<Def> skipped(const Keys<AssetsDef>& keys) {
    Keys<Def> ignored;
    for (const Key<AssetsDef>& known : keys) ignored.push_back({known.doc, [](const Node&, Def&, Problems&) {}});
    return ignored;
}

Keys<LevelDef> own_level_keys() {
    return joined(skipped<LevelDef>(level_asset_keys()),
                  Keys<LevelDef>{
                      key("like", &LevelDef::like, form::node("a path"), "Another level's TOML file, to start from."),
                  });
}

Keys<GameDef> own_game_keys() {
    using Def = GameDef;
    return {
        key("name", &Def::name, form::text(), "The title of the window or page."),
        key("id", &Def::id, form::text(),
            "What its kept values are stored under. Default: `name`. Set it to the old name when you rename a game."),
        key("grid", &Def::grid, form::flag(),
            "True gives all who walk [grid bodies](grid.md), unless they set `body.kind`."),
        key("fit", &Def::fit, form::choice<Fit>({"bars", "cover", "expand"}),
            "In a window of another shape: add bars (the default), cut the edges off, or show more of the world."),
        key("smooth", &Def::smooth, form::flag(),
            "Filter scaled art. Default false, for pixel art: sharp, and between bars at a whole-number scale."),
        key("camera", &Def::camera, form::table(camera_keys()), "It never shows past the edges of a large level."),
        key("controls", &Def::controls, form::node("a table"),
            "The buttons of each action. A new name makes a new action; `controls.p2` holds the second player's keys."),
        key("axes", &Def::axes, form::node("a table"), "The sticks of each axis. A new name makes a new axis."),
        key("touch", &Def::touch, form::table(touch_keys()), "The on-screen controls, in a browser on a touch screen."),
        key("keep", &Def::keep, form::list(form::text(), "a list of names"),
            "Numbers and flags among its `vars` that outlast `restart` and the program, such as a best score."),
    };
}

Keys<GameDef> all_game_keys() {
    return joined(own_game_keys(), display_keys(), skipped<GameDef>(game_asset_keys()), interface_keys());
}

const Keys<GameDef>& whole_game_keys() {
    static const Keys<GameDef> keys = joined(all_game_keys(), setting_keys(), brain_keys(), script_keys());
    return keys;
}

const Keys<LevelDef>& whole_level_keys() {
    static const Keys<LevelDef> keys = joined(own_level_keys(), setting_keys(), brain_keys(), script_keys());
    return keys;
}

const Keys<CreatureDef>& whole_creature_keys() {
    static const Keys<CreatureDef> keys = joined(own_creature_keys(), brain_keys(), script_keys());
    return keys;
}

}  // namespace

GameDef read_game_def(const Node& table, Problems& problems) {
    return read_table(whole_game_keys(), table, problems).value_or(GameDef());
}

LevelDef read_level_def(const Node& table, Problems& problems) {
    return read_table(whole_level_keys(), table, problems).value_or(LevelDef());
}

CreatureDef read_creature_def(const Node& table, Problems& problems) {
    return read_table(whole_creature_keys(), table, problems).value_or(CreatureDef());
}

const std::vector<KeyDoc>& game_key_docs() {
    static const std::vector<KeyDoc> docs = docs_of(whole_game_keys());
    return docs;
}

const std::vector<KeyDoc>& level_key_docs() {
    static const std::vector<KeyDoc> docs = docs_of(whole_level_keys());
    return docs;
}

const std::vector<KeyDoc>& creature_key_docs() {
    static const std::vector<KeyDoc> docs = docs_of(whole_creature_keys());
    return docs;
}

std::vector<KeySection> definition_key_docs() {
    const std::vector<KeySection> game{
        {"game.toml", docs_of(all_game_keys())},
        {"game.toml: `camera`", docs_of(camera_keys())},
        {"game.toml: `touch`", docs_of(touch_keys())},
        {"game.toml: one of `touch.buttons`", docs_of(touch_button_keys())},
        {"game.toml: an entry of `legend`", docs_of(legend_keys())},
    };
    const std::vector<KeySection> rest{
        {"A level", docs_of(own_level_keys())},
        {"A level, or game.toml for all levels", docs_of(setting_keys())},
        {"A creature", docs_of(own_creature_keys())},
        {"A creature: `body`", docs_of(common_body_keys())},
        {"A creature: the `body` of a platformer", docs_of(platformer_keys())},
        {"A creature: `senses`", docs_of(senses_keys())},
        {"A creature, a level or game.toml: the brain", docs_of(brain_keys())},
        {"A brain, a state or a screen: rules", docs_of(script_keys())},
        {"A state", docs_of(own_state_keys())},
        {"A state: `hit`", docs_of(own_hit_keys())},
        {"A `hit`, or one of a creature's `shapes`", docs_of(shape_keys())},
    };
    return joined(game, interface_key_docs(), rest);
}

}  // namespace bestiary::language
