// Declares and documents the keys of game.toml, of a level and of a creature. The text of each key becomes its row in
// docs/reference.md and its tooltip in editors. The keys of bodies, of the interface and of assets have their own
// files.
#include "language/keys/definitions.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/limits.h"
#include "language/keys/light_keys.h"

namespace bestiary::language {
namespace {

Form<VariableDef> plain_initial_value() {
    return form::plain<VariableDef>(
        R"(a number, true, false, [x, y], a colour, a name, a list of names, "point" or "creature")", {},
        [](const Node& node) -> std::optional<VariableDef> {
            const std::vector<Node>& items = node.children;
            if (node.type == Node::Type::number) return VariableDef{Type::number, node.number.raw};
            if (node.type == Node::Type::flag) return VariableDef{Type::flag, node.flag ? 1 : 0};
            if (node.text == "point") return VariableDef{Type::point, no_point};
            if (node.text == "creature") return VariableDef{Type::creature, 0};
            Problems not_a_color;
            if (const auto color = form::color().read(node, not_a_color))
                return VariableDef{Type::color, to_value(*color)};
            if (node.type == Node::Type::text) return VariableDef{.type = Type::name, .names = {node.text}};
            const auto is_text = [](const Node& item) { return item.type == Node::Type::text; };
            if (node.type == Node::Type::list && !items.empty() && std::all_of(items.begin(), items.end(), is_text)) {
                VariableDef choice{.type = Type::name, .is_enum = true};
                for (const Node& item : items) choice.names.push_back(item.text);
                return choice;
            }
            if (node.type == Node::Type::list && is_number_pair(node))
                return VariableDef{Type::point, to_value(to_vec2(node))};
            return std::nullopt;
        });
}

// The keys of an entry of `vars` that refers to a table.
struct TableVariableDef {
    std::optional<Located> row;
    std::optional<Located> each;
    std::optional<VariableDef> first;
};

const Keys<TableVariableDef>& table_variable_keys() {
    // clang-format off
    static const Keys<TableVariableDef> keys = {
        key("row", &TableVariableDef::row, form::text(), "The variable holds one row of this table, or `none`."),
        key("each", &TableVariableDef::each, form::text(), "The variable has one value for each row of this table, as in `bag[potion]`."),
        key("first", &TableVariableDef::first, plain_initial_value(), "The initial value. With `row`, it is the name of a row, and the default is `none`. With `each`, it also gives the values their type, and the default is 0. There, `\"it.COLUMN\"` starts each value as its row's cell in that column."),
    };
    // clang-format on
    return keys;
}

Form<VariableDef> initial_value() {
    const Form<VariableDef> plain = plain_initial_value();
    return {plain.description,
            [read = plain.read](const Node& node, Problems& problems) -> std::optional<VariableDef> {
                if (node.type != Node::Type::table || (node.find("row") == nullptr && node.find("each") == nullptr))
                    return read(node, problems);
                const auto [row, each, first] = *read_table(table_variable_keys(), node, problems);
                VariableDef def = first.value_or(VariableDef{row ? Type::name : Type::number});
                if (row && (def.type != Type::name || def.is_enum))
                    return wrong_form(*node.find("first"), "the name of a row", problems);
                def.row_of = row;
                def.each = each;
                if (each && def.names.size() == 1 && def.names[0].starts_with("it."))
                    def.column = {std::exchange(def.names, {})[0].substr(3), line_of(node)};
                return def;
            },
            plain.schema};
}

// The value of a named rule: rules or an expression in quotes, or a constant.
Form<Rules> named_rule() {
    const Form<Rules> rules = form::rules();
    return {"",
            [read = rules.read](const Node& node, Problems& problems) {
                const bool is_constant = node.type == Node::Type::number || node.type == Node::Type::flag;
                return is_constant ? std::optional(Rules{&node}) : read(node, problems);
            },
            {}};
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

// The form of `at_once`. `false` removes an inherited limit.
Form<std::optional<NumberOrExpr>> creature_limit() {
    return form::plain<std::optional<NumberOrExpr>>(
        "a whole number, an expression, or false", {},
        [](const Node& node) -> std::optional<std::optional<NumberOrExpr>> {
            if (is_false(node)) return std::optional<NumberOrExpr>();
            if (node.type == Node::Type::text) return NumberOrExpr{.rule = &node};
            if (node.type == Node::Type::number && node.number >= 0 && node.number.raw % Number::one == 0)
                return NumberOrExpr{node.number};
            return std::nullopt;
        });
}

Form<HeightsDef> height_range() {
    const Form<Vec2> pair = form::offset();
    return form::plain<HeightsDef>("[low, high] in pixels, with the lower first", pair.schema,
                                   [=](const Node& node) -> std::optional<HeightsDef> {
                                       Problems ignored;
                                       const std::optional<Vec2> ends = pair.read(node, ignored);
                                       if (!ends || !ignored.empty() || ends->x > ends->y) return std::nullopt;
                                       return HeightsDef{{ends->x, ends->y}, line_of(node)};
                                   });
}

Keys<ShapeDef> shape_keys() {
    const Form<NumberOrExpr> span = form::amount(0, limits::image_side);
    // clang-format off
    return {
        key("shape", &ShapeDef::shape, form::text(), "The type of shape: `box`, `circle`, `ray`, `cross`, `body` (the area that the body swept in its last move), or the name of one of the creature's `shapes`. By default, `radius` makes a circle, `length` makes a ray and `box` makes a box."),
        key("box", &ShapeDef::box, form::box(), "A rectangle relative to the creature's position, for a creature that faces right. It turns as the creature turns."),
        key("radius", &ShapeDef::radius, span, "The radius of a circle, in pixels."),
        key("arc", &ShapeDef::arc, form::amount(0, 360), "Narrows a circle to a sector of this many degrees, in front of the creature."),
        key("length", &ShapeDef::length, span, "The length of a ray, or of each arm of a cross, in pixels."),
        key("width", &ShapeDef::width, span, "The width in pixels of a ray, where the default is 1, or of each arm of a cross, where the default is 3/4 of a tile."),
        key("at", &ShapeDef::at, form::offset(), "The origin of a circle, a ray or a cross, relative to the position of a creature that faces right."),
        key("walls", &ShapeDef::walls, form::flag(), "Whether walls and solid creatures block the shape. The default is true for a ray or a cross. It is also true for any other `hit`, unless the creature passes through walls, or the shape is the `body` of a creature that is not a rider."),
    };
    // clang-format on
}

Keys<HitDef> own_hit_keys() {
    // clang-format off
    return {
        key("frames", &HitDef::frames, form::frame_range(), "The frames of the clip on which the hitbox is active. The default is the frames on which the art has a hitbox. If the art has none, it is every frame for a hit with a shape, and the middle frame for a hit without one. A hit without a shape uses the art's hitboxes, or else a box in front of the creature."),
        key("damage", &HitDef::damage, form::amount(0, 1'000'000'000), "How much health a victim loses. Each victim is hit once per swing. The default is 1."),
        key("knockback", &HitDef::knockback, form::amount(0, 100'000), "The speed at which a victim is pushed away from the attacker, in pixels per second. The default is 0."),
        key("bounce", &HitDef::bounce, form::amount(0, 4096), "Launches a victim this many pixels upward from where it is, as the action `bounce` does. In the side view, only a platformer is launched. The default is 0."),
        key("z", &HitDef::z, height_range(), "The [heights](games.md#height) that the hit reaches, measured up from the attacker's own `z`. The default is from 0 to the attacker's `body.height`. The side view has no `z`."),
        key("stop", &HitDef::stop, form::seconds(), "Hit-stop: how many seconds the attacker and the victim freeze when the hit lands. The default is 0."),
        key("only", &HitDef::only, form::one_of({"target"}), "With `target`, the hit lands only on the creature's target, and the creature keeps that target until the state ends."),
        key("teams", &HitDef::teams, form::list(form::text(), "a word, or a list of kinds, teams and tags"), "Who can be hit. `foes`, the default, is the other teams. `others` adds the attacker's own team, but spares the creature whose weapon or shot this is. `all` also hits that creature, and scenery that has `on.hit`. A list names the kinds, teams and tags to hit."),
        key("most", &HitDef::most, form::amount(1, 1'000'000), "The maximum number of times that the hit lands before the state ends. The nearest victims are hit first."),
        key("beam", &HitDef::beam, form::list(form::text(), "a clip, or [clip, last]"), "A clip that is drawn on each tile that a ray, or an arm of a cross, reaches. A second clip, if given, is used for the last tile. Draw the art pointing right."),
    };
    // clang-format on
}

Keys<StateDef> own_state_keys() {
    // clang-format off
    return {
        key("play", &StateDef::play, form::text(), "The animation clip that plays in this state. The default is the clip that has the state's name."),
        key("go", &ScriptDef::transitions, form::rules(), "The transitions out of this state, each written as `STATE if CONDITION`. The first one whose condition is true is taken. A transition to `gone` removes the creature."),
        key("steps", &ScriptDef::steps, form::rules(), "A sequence of rules that runs once, in order, from the start of the state. `wait` and `wait_until` pause it. Use it for a cutscene or an attack pattern."),
        key("hit", &StateDef::hit, form::table_or_false(joined(own_hit_keys(), shape_keys())), "The attack that the creature makes in this state. `false` removes an inherited attack."),
        key("hurt", &StateDef::hurt, form::flag(), "Whether the creature can be hit in this state. The default is true, unless the creature's own `hurt` is false."),
        key("solid", &StateDef::solid, solidity_form(), "Overrides the creature's `solid` in this state."),
        key("visible", &StateDef::visible, form::flag(), "Overrides the creature's `visible` in this state."),
        key("say", &StateDef::say, form::rule("text"), "Text that is shown over the creature's head in this state, in the font `text`. In the first-person view it is a subtitle. It can contain placeholders, such as `{health}`."),
        key("pace", &StateDef::pace, form::number(0, 100), "A factor that multiplies `body.speed` in this state. The default is 1."),
        key("at_once", &StateDef::at_once, creature_limit(), "Limits how many creatures with the same target can be in this state at once. It counts every creature that is in a state of this name with this key. When there is room, the creature that has waited longest enters first."),
        key("panel_open", &StateDef::panel_open, form::amount(0, 1), "How far a creature with `panel = true` has slid aside in this state, from 0 (closed) to 1 (open)."),
        key("tint", &StateDef::tint, form::color(), "Overrides the creature's `tint` in this state."),
        key("light", &StateDef::light, state_light_form(), "Overrides these keys of the creature's `light` in this state. False puts the light out."),
        key("cone", &StateDef::cone, color_or_false(), "Overrides the creature's `senses.cone` in this state."),
    };
    // clang-format on
}

// The key `states` fills two fields, because an entry can be `false`.
Key<BehaviorDef> states_key(const char* meaning) {
    const auto all = form::named(form::table_or_false(joined(own_state_keys(), script_keys())), "a table of states");
    return {{"states", all.description, meaning, all.schema},
            [read = all.read](const Node& node, BehaviorDef& def, Problems& problems) {
                auto entries = read(node, problems);
                if (!entries) return;
                for (auto& [name, state] : *entries) {
                    if (state) {
                        def.states.push_back({name, std::move(*state)});
                    } else {
                        def.removed_states.push_back(name);
                    }
                }
            }};
}

// The form of `like`, which the baker has already followed.
Form<const Node*> parents(const char* description) {
    return form::node(description, schemas::around(ValueSchema::Type::list, schemas::of(ValueSchema::Type::text)));
}

Keys<BehaviorDef> behavior_keys() {
    // clang-format off
    return {
        key("format", &BehaviorDef::format, format_version(), "The version of the format that this file is written in."),
        key("vars", &BehaviorDef::vars, form::named(initial_value(), "a table of first values"), "Declares variables, with their initial values. A value can be a number, true, false, a point [x, y] or a colour `\"#rrggbb\"`. The text `\"point\"` or `\"creature\"` declares an empty variable of that type. Any other text declares a variable that holds a name, and starts as that name. A list of names declares a variable that can hold only those names, and starts as the first. A table with `row` or `each` declares a variable that refers to one of the game's `tables`."),
        key("timers", &BehaviorDef::timers, form::list(form::text(), "a list of names"), "Declares [timers](rules.md#timers): variables that hold seconds, and count down to 0 by themselves. As one runs out, it sends its name as a message. A timer starts at 0, unless `vars` also gives it a value."),
        key("define", &BehaviorDef::named_rules, form::named(named_rule(), "a table of rules"), "[Named rules](rules.md#named-rules), such as `healthy = \"health > 5\"` or `\"heal(amount)\" = \"health += amount\"`. Each is a value, a rule or a list of rules. Those of game.toml can be used in every file."),
        states_key("The states of the state machine, by name. The default is a single state named `idle`. `false` [takes an inherited state away](traits.md#taking-a-state-away), and a key such as `\"idle, walk\"` adds to each of those states."),
        key("start", &BehaviorDef::start, form::text(), "The initial state. The default is `idle` if there is such a state, and otherwise the first state."),
        key("any", &ScriptDef::transitions, form::rules(), "Transitions that apply in every state. They are written like a state's `go`, and are checked before it."),
    };
    // clang-format on
}

const Keys<CameraZone>& zone_keys() {
    // clang-format off
    static const Keys<CameraZone> keys = {
        key("lock", &CameraZone::locks, form::flag(), "If true, the camera stands still at the centre of the zone. By default it follows its subject, but shows nothing beyond the zone's edges."),
        key("zoom", &CameraZone::zoom, form::number(0.25, 16), "The zoom inside the zone. The default is `camera.zoom`."),
    };
    // clang-format on
    return keys;
}

Keys<CreatureDef> own_creature_keys() {
    using Def = CreatureDef;
    // clang-format off
    const Keys<Def> own = {
        key("like", &Def::like, parents("a name, or a list of names"), "The creature to inherit keys from: a stock creature, or one of the game's own. In a list, the first is the base, and the others are [traits](traits.md), whose rules are added to the base's."),
        key("sprite", &Def::art, form::art(), "The creature's art. Without art, the creature is drawn as a box."),
        key("panel", &Def::is_panel, form::flag(), "If true, the first-person view draws the creature as a flat piece of wall across the middle of its tile, such as a door or a fence. It lines up with the walls or panels next to it."),
        key("team", &Def::team, form::text(), "The creature's team. Its hits land on other teams. A creature without a team is scenery: it cannot be hit, and its own hits count as those of its owner's team."),
        key("tags", &Def::tags, form::list(form::text(), "a list of names"), "The names of extra groups that the creature belongs to, besides its kind and its team."),
        key("hurt", &Def::hurt, boxes(), "The creature's hurtboxes when it faces right, for the frames on which the art has none. The default is the body, which in the top view is extended up to the top of the drawn figure. With false, the creature can be hit only in states that have `hurt = true`."),
        key("assume_reachable", &Def::assume_reachable, form::flag(), "If true, `check` does not warn that the player cannot reach this creature. On a player's creature, it stops the warning that the player is walled in."),
        key("remember", &Def::remember, form::flag(), "If true, a player who comes back to the level [finds the creature as it was left](whole-game/worlds.md#what-a-room-remembers): gone, or with its state, position and variables. By default, it starts afresh."),
        key("zone", &Def::zone, form::table(zone_keys()), "Makes the creature's body a [camera zone](looks/camera.md#zones), which holds the camera while its subject is inside. The stock creature `camera_zone` has this key."),
        key("target", &Def::target, form::rule("an expression"), "An expression that chooses the creature's target on every tick. The default is the nearest living creature of the team `players`. For a member of that team, the default is the nearest living creature of any other team."),
        key("body", &Def::body, form::table(joined(common_body_keys(), variable_keys(KeyTable::platformer))), "The creature's collision box, and how the creature moves."),
        key("senses", &Def::senses, form::table(variable_keys(KeyTable::senses)), "How well the creature sees and hears."),
        key("light", &Def::light, creature_light_form(), "The [light](looks/light.md) that the creature gives off, even while it is not visible."),
        key("shapes", &Def::shapes, form::named(form::table(shape_keys()), "a table of shapes"), "Areas around the creature, by name, for use with `inside`, `random_in` and `hit.shape`."),
    };
    // clang-format on
    return joined(own, variable_keys(KeyTable::creature));
}

Keys<CameraDef> camera_keys() {
    const Form<TransitionStyle> style = form::choice<TransitionStyle>({"none", "fade", "wipe", "iris", "slide"});
    // clang-format off
    const Keys<CameraDef> own = {
        key("follow", &CameraDef::follow, form::text(), "The camera follows the oldest creature of this kind or team. The default is `players`. A rule can set `camera.follow` to a group or to one creature."),
        key("transition", &CameraDef::transition, style, "The [transition](looks/camera.md#transitions) that is shown when a rule changes the level. The default is `none`, which cuts."),
        key("crossing", &CameraDef::crossing, style, "The transition that is shown when a player walks over an edge into the next room. The default is `none`."),
    };
    // clang-format on
    return joined(own, variable_keys(KeyTable::camera));
}

const Keys<TouchButtonDef>& touch_button_keys() {
    // clang-format off
    static const Keys<TouchButtonDef> keys = {
        key("action", &TouchButtonDef::action, form::text(), "The input action that is held while the player touches the button."),
        key("text", &TouchButtonDef::text, form::text(), "The button's label. The default is the name of its action."),
    };
    // clang-format on
    return keys;
}

const Keys<TouchDef>& touch_keys() {
    // clang-format off
    static const Keys<TouchDef> keys = {
        key("move", &TouchDef::move, form::choice<TouchMove>({"none", "stick", "arrows"}), "The on-screen control for movement: a left stick, or arrows for the four direction actions. The default is `arrows` if any rule names one of those actions, and otherwise `stick`."),
        key("aim", &TouchDef::aim, form::flag(), "Whether there is a second stick, for [aiming](controls.md#aiming). The default is true if any rule uses the word `aim`."),
        key("fire", &TouchDef::fire, form::text(), "The input action that is held while the aiming stick is pushed, or `none`. It then gets no button by default. The default is `attack`."),
        key("buttons", &TouchDef::buttons, form::list(form::table(touch_button_keys()), "a list of tables"), "The on-screen buttons, in order from the corner of the screen outwards. The default is one button for each action that the first player's rules use, except the four directions, `pause` and the `optional_actions`."),
    };
    // clang-format on
    return keys;
}

Keys<EnvironmentDef> environment_keys() {
    const Form<const Node*> surface = form::node("a path, a table, a colour or false");
    // clang-format off
    const Keys<EnvironmentDef> own = {
        key("grading", &EnvironmentDef::grading, form::table(variable_keys(KeyTable::grading)), "[Colour grading](looks/light.md#grading-vignette-and-flash), which changes the colours of all but the HUD and the screens."),
        key("background", &EnvironmentDef::background, form::color(), "The colour that is drawn behind everything else."),
        key("music", &EnvironmentDef::music, form::text(), "The name of a sound that loops from the start of the level, or `none` for silence."),
        key("floor", &EnvironmentDef::floor, surface, "In the [first-person view](first-person.md), the art or colour of the floor, on each tile that has no art of its own."),
        key("ceiling", &EnvironmentDef::ceiling, surface, "In the first-person view, the art or colour of the ceiling, over each tile that has no `ceiling` of its own. By default there is no ceiling, and the sky is visible."),
        key("sky", &EnvironmentDef::sky, surface, "In the first-person view, the art or colour of the sky. Art wraps once around the viewer, with its bottom edge on the horizon. The default is the `background` colour."),
        key("fog", &EnvironmentDef::fog, form::color(), "In the first-person view, the colour that distant things fade to. The default is the `background` colour."),
        key("fog_distance", &EnvironmentDef::fog_distance, form::pixels(0, 500'000), "In the first-person view, the distance in pixels at which things have faded completely into the fog, or 0 for no fog. The default is 16 tiles."),
        key("side_light", &EnvironmentDef::side_light, form::number(0, 1), "In the first-person view, the brightness of walls that face north or south. Darkening them makes corners easier to see. The default is 0.75."),
    };
    // clang-format on
    return joined(own, variable_keys(KeyTable::level));
}

// Makes keys that the baker has already read known to the compiler, which accepts and ignores them.
template <typename Def, typename AssetsDef>
Keys<Def> skipped(const Keys<AssetsDef>& keys) {
    Keys<Def> ignored;
    for (const Key<AssetsDef>& known : keys) ignored.push_back({known.doc, [](const Node&, Def&, Problems&) {}});
    return ignored;
}

Form<Point> world_position() {
    const DeveloperText description = "[x, y], in whole pixels";
    const Form<std::vector<int>> numbers =
        form::list(form::whole(-limits::world_side, limits::world_side), description);
    return {description,
            [=](const Node& node, Problems& problems) -> std::optional<Point> {
                if (!is_number_pair(node)) return wrong_form(node, description, problems);
                const std::optional<std::vector<int>> pair = numbers.read(node, problems);
                return pair && pair->size() == 2 ? std::optional(Point{pair->front(), pair->back()}) : std::nullopt;
            },
            numbers.schema};
}

Keys<LevelDef> own_level_keys() {
    using Def = LevelDef;
    // clang-format off
    const Keys<Def> own = {
        key("like", &Def::like, parents("a path, or a list of paths"), "The path of another level's TOML file to inherit keys from. In a list, the first is the base, and the others are [traits](traits.md)."),
        key("name", &Def::name, form::text(), "The name by which rules, commands and scenarios know the level. The default is its LDtk identifier, or else the name of its map's file, in lower case."),
        key("title", &Def::title, form::text(), "What the player is told that the place is called, by `level_title`. The default is made from `name`: `boss_room` gives Boss room."),
        key("at", &Def::at, world_position(), "Makes the level a room of a [world](whole-game/worlds.md), with its top left corner here. A player who walks off its edge enters the room that is there."),
        key("depth", &Def::depth, form::whole(-100'000'000, 100'000'000), "The room's layer of the world, such as a storey of a house. Rooms of different depths can overlap, and are never neighbours. The default is 0."),
        key("remember", &Def::remember, form::flag(), "Whether the level's changed tiles, its explored map and its own `vars` last while the player is away. The default is true in a game that has rooms or uses `travel`."),
    };
    // clang-format on
    return joined(skipped<Def>(level_asset_keys()), own);
}

Keys<GameDef> own_game_keys() {
    using Def = GameDef;
    // clang-format off
    return {
        key("name", &Def::name, form::text(), "The game's name, which is the title of its window or web page."),
        key("author", &Def::author, form::text(), "The maker's name, which Windows shows for an exported program."),
        key("icon", &Def::icon, form::art(), "The [icon](shipping.md#its-name-and-icon) of the game's window, web page and Windows program. The default is the first player's art."),
        key("id", &Def::id, form::text(), "The name under which the game's `keep` values and saves are stored. The default is `name`. If you rename a game, set this to the old name so that players keep their values."),
        key("grid", &Def::grid, form::flag(), "If true, every creature that walks has a [grid body](grid.md), unless it sets `body.kind`."),
        key("fit", &Def::fit, form::choice<Fit>({"bars", "cover", "expand"}), "What happens when the window has another aspect ratio than `size`. `bars`, the default, adds bars at the edges. `cover` crops the picture. `expand` shows more of the world."),
        key("smooth", &Def::smooth, form::flag(), "Whether scaled art is filtered. The default is false, which suits pixel art: pixels stay sharp, and with `fit = \"bars\"` the picture is scaled by a whole number, unless it can fill the window exactly or is on a touch screen."),
        key("camera", &Def::camera, form::table(camera_keys()), "How the camera follows the player. The camera never shows anything beyond the edges of a level that is larger than the screen."),
        key("controls", &Def::controls, form::node("a table"), "The keys and buttons that are bound to each input action. A new name creates a new action. `controls.p2` holds the second player's keys."),
        key("drop_in", &Def::drop_in, form::flag(), "If true, and the first player has played with the keyboard or the mouse before any gamepad is used, the first gamepad belongs to the [second player](controls.md#two-players). The default is false."),
        key("cursor", &Def::cursor, form::art(), "A sprite that replaces the system's [mouse cursor](controls.md#a-cursor-of-your-own), and that stands ahead of each player who aims with a stick. Its first clip plays."),
        key("axes", &Def::axes, form::node("a table"), "The sticks that are bound to each input axis. A new name creates a new axis."),
        key("touch", &Def::touch, form::table(touch_keys()), "The on-screen controls that a browser shows on a touch screen."),
        key("action_names", &Def::action_names, form::node("a table"), "What the [options screen](whole-game/options.md) calls each input action, as in `action_names.attack = \"Bomb\"`. `false` leaves an action out of that screen."),
        key("optional_actions", &Def::optional_actions, form::list(form::text(), "a list of names"), "The input actions that the game can be played without, such as a number key for each weapon. They get no touch button by default, and `check` does not warn if a gamepad or a phone cannot press them."),
        key("keep", &Def::keep, form::list(form::text(), "a list of names"), "The names of variables in the game's `vars` that keep their values after `restart` and between runs, such as a high score. Each must be a number, or true or false, or have one of those for each row of a table."),
        key("autosave", &Def::autosave, form::flag(), "Whether the game [saves by itself](saves.md#autosave), in slot 0, as each level begins and as it is closed. The default is true if any rule can `load`, as the stock title screen's Continue does."),
        key("speakers", &Def::speakers, form::node("a table of speakers"), "The `portrait`, `color`, `voice` and shown `name` of each character who speaks in [dialogue](whole-game/dialogue.md#speakers)."),
        key("tables", &Def::tables, form::named(form::named(form::node("", schemas::around(ValueSchema::Type::named, {})), "a table of rows"), "a table of tables"), "[Tables](tables.md) of constant data, such as items, loot or waves. Each row has a name, and a cell for each of its columns."),
    };
    // clang-format on
}

Keys<GameDef> game_only_keys() {
    return joined(own_game_keys(), display_keys(), skipped<GameDef>(game_asset_keys()), interface_keys());
}

}  // namespace

const Form<GameDef>& game_form() {
    static const Keys<GameDef> baked{key("dialogue", &GameDef::dialogue, form::node("", {.holds_rules = true}),
                                         "The baker makes this key from `dialogue/*.yarn`. Do not write it.")};
    static const auto file =
        form::table(joined(game_only_keys(), baked, environment_keys(), behavior_keys(), script_keys()));
    return file;
}

const Form<LevelDef>& level_form() {
    static const auto file = form::table(joined(own_level_keys(), environment_keys(), behavior_keys(), script_keys()));
    return file;
}

const Form<CreatureDef>& creature_form() {
    static const auto file = form::table(joined(own_creature_keys(), behavior_keys(), script_keys()));
    return file;
}

std::vector<KeySection> definition_key_docs() {
    const std::vector<KeySection> game{
        {"game.toml", docs_of(game_only_keys())},
        {"game.toml: `camera`", docs_of(camera_keys())},
        {"game.toml: `touch`", docs_of(touch_keys())},
        {"game.toml: one of `touch.buttons`", docs_of(touch_button_keys())},
        {"game.toml: an entry of `legend`", docs_of(legend_keys())},
    };
    const std::vector<KeySection> rest{
        {"A level", docs_of(own_level_keys())},
        {"A level, or game.toml for all levels", docs_of(environment_keys())},
        {"A level, or game.toml for all levels: `grading`", docs_of(variable_keys(KeyTable::grading))},
        {"A creature", docs_of(own_creature_keys())},
        {"A creature: `body`", docs_of(common_body_keys())},
        {"A creature: the `body` of a platformer", docs_of(variable_keys(KeyTable::platformer))},
        {"A creature: `senses`", docs_of(variable_keys(KeyTable::senses))},
        {"A creature: `zone`", docs_of(zone_keys())},
        {"The `light` of a creature, a state, a tile or particles", docs_of(variable_keys(KeyTable::light))},
        {"A creature, a level or game.toml: variables and states", docs_of(behavior_keys())},
        {"An entry of `vars` that refers to a table", docs_of(table_variable_keys())},
        {"A creature, a level, game.toml, a state or a screen: rules", docs_of(script_keys())},
        {"A state", docs_of(own_state_keys())},
        {"A state: `hit`", docs_of(own_hit_keys())},
        {"A `hit`, or one of a creature's `shapes`", docs_of(shape_keys())},
    };
    return joined(game, interface_key_docs(), rest);
}

}  // namespace bestiary::language
