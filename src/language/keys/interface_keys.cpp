#include "language/keys/interface_keys.h"

#include <fmt/core.h>

#include "core/limits.h"
#include "language/keys/light_keys.h"
#include "language/keys/variable_keys.h"
#include "language/problems.h"

namespace bestiary::language {
namespace {

constexpr Number huge = 1'000'000'000;
constexpr int max_wrap = 8192;

const Keys<PanelDef>& panel_keys() {
    using Def = PanelDef;
    // clang-format off
    static const Keys<Def> keys = {
        key("sprite", &Def::art, form::art(), "The art, of which the first frame is used. It is cut into four corners, four edges and a middle."),
        key("border", &Def::border, form::whole(0, 1024), "The width of the corners and edges, in pixels from the edge of the art's visible part. The default is a third of the shorter side."),
        key("scale", &Def::scale, form::whole(1, 16), "The factor by which the art is enlarged. The default is 1."),
        key("tile", &Def::tiles, form::flag(), "If true, the edges and the middle repeat instead of stretching, and the panel grows to a whole number of repeats."),
    };
    // clang-format on
    return keys;
}

Form<PanelDef> panel() {
    const DeveloperText description = "a colour, a path, a table or false";
    return {
        description,
        [=](const Node& node, Problems& problems) -> std::optional<PanelDef> {
            if (is_false(node)) return PanelDef();
            // The baker has replaced a path with a number.
            if (node.type == Node::Type::number) return PanelDef{.art = &node};
            if (node.type == Node::Type::text)
                return PanelDef{.color = form::color().read(node, problems).value_or(Color())};
            if (node.type != Node::Type::table) return wrong_form(node, description, problems);
            if (node.find("sprite") == nullptr)
                report(problems, node, R"(this panel has no art; add sprite = "art/panel.png")");
            return read_table(panel_keys(), node, problems);
        },
        schemas::text_or(schemas::either(schemas::of(ValueSchema::Type::flag), schemas::table(docs_of(panel_keys()))))};
}

const Keys<ElementDef>& element_keys() {
    using Def = ElementDef;
    // clang-format off
    static const Keys<Def> keys = {
        key("text", &Def::text, form::rule("text"), "The text to show. Braces are replaced by the value of the expression inside them, as in `\"Score {score}\"`. `{game_name}` is replaced by the game's name, and `{key(jump)}` by the key or button for that action on the player's device."),
        key("font", &Def::font, form::text(), "The name of one of the game's `fonts`. The default is `text`."),
        key("wrap", &Def::wrap, form::whole(0, max_wrap), "The width, in pixels, at which the text wraps. The default is 0, which never wraps."),
        key("area", &Def::area, form::size(8192), "The least size of the element's content, in pixels. The text starts at the top left of that area, so the element keeps its size from one text to the next."),
        key("typing", &Def::typing, form::whole(0, 1000), "In a screen's `show`, [types the text out](screens.md#typing-a-text-out) at this many letters per second. The later elements and the menu appear when it is complete. The default is 0, which shows it at once."),
        key("voice", &Def::voice, form::rule("the name of a sound"), "The sound that repeats while the text is typed out. It can be a variable or a cell that names one."),
        key("icon", &Def::icon, form::art(), "A sprite that is drawn to the left of the rest of the element. Its first clip plays. It can also be an expression that gives a cell of a table, such as `\"weapon.icon\"`."),
        key("scale", &Def::scale, form::number(0.01, 64), "The factor by which the icon is scaled. The default is 1."),
        key("count", &Def::count, form::amount(0, 100), "How many times the icon is repeated, rounded up. The default is 1."),
        key("empty", &Def::empty, form::art(), "The sprite that fills the row after the `count` icons, until the row has `of` icons. It can be a cell of a table, as `icon` can. The default is a faint copy of `icon`."),
        key("bar", &Def::bar, form::amount(0, huge), "Draws a progress bar, which is filled to this value out of `of`."),
        key("of", &Def::of, form::amount(0, huge), "The value at which the bar is full, where the default is 1, or the number of icons in a full row."),
        key("minimap", &Def::map, form::whole(1, 64), "Draws a minimap at this many pixels per tile. It shows the part of the level that has been seen, and each creature that has a `marker`."),
        key("world", &Def::maps_world, form::flag(), "If true, the minimap is a [map of the world](whole-game/worlds.md#a-map-of-the-world), which also shows what has been seen of the other rooms."),
        key("reveal", &Def::reveal, form::rule("a condition"), "While this condition is true, the minimap also shows the parts of the level that have not been seen."),
        key("size", &Def::size, form::size(8192), "The size of the bar or the minimap, in pixels."),
        key("color", &Def::color, form::rule(R"("#rrggbb", "#rrggbbaa" or an expression)"), "The colour of the bar or of the minimap's walls. If the element has neither, it is the colour of the text."),
        key("panel", &Def::panel, panel(), "The element's background: a colour, or nine-slice art. On a menu item or a button, it takes the place of `menus.plate`."),
        key("at", &Def::at, form::choice<Anchor>({"top-left", "top", "top-right", "left", "centre", "right", "bottom-left", "bottom", "bottom-right"}), "Where on the screen the element is anchored. Elements with the same anchor are stacked in order. The default is `top-left` in the HUD, and `centre` on a screen."),
        key("beside", &Def::beside, form::flag(), "If true, the element is placed to the right of the previous element, instead of under it."),
        key("offset", &Def::offset, form::point(), "Moves this element by this many pixels, without moving any other element."),
        key("when", &Def::when, form::rule("a condition"), "The element is shown only while this condition is true."),
        key("touch", &Def::touch, form::flag(), "If false, the element is left out while the game is played by touch. The default is true."),
        key("do", &Def::chosen, form::rules(), "Rules that run when the element is tapped or clicked, or when it is chosen in a menu."),
        key("ask", &Def::ask, form::rule("text"), "A question that the player must answer with Yes before the rules of `do` run. Use it for a choice that cannot be undone."),
        key("less", &Def::less, form::rules(), "In a menu, rules that run when the player presses left on this item, or taps its left half."),
        key("more", &Def::more, form::rules(), "In a menu, rules that run when the player presses right on this item, or taps its right half."),
        key("select", &Def::selected, form::rules(), "In a menu, rules that run when this item becomes the selected one, which includes the opening of the screen."),
        key("each", &Def::each, form::text(), "The name of a table. The element is repeated for each of its rows, and `it` is that row in the element's texts, expressions and rules. In a menu, `controls` gives an item that [rebinds](whole-game/options.md) each input action."),
        key("columns", &Def::columns, form::whole(1, 64), "Arranges the repeats of `each`, or the members of `elements`, in a grid of equal cells with this many columns."),
    };
    // clang-format on
    return keys;
}

// Returns the keys of an element that only affect how it looks.
Keys<ElementDef> notice_keys() {
    Keys<ElementDef> keys;
    for (const Key<ElementDef>& one : element_keys()) {
        for (const char* name : {"font", "wrap", "icon", "scale", "color", "panel", "at", "offset", "when"}) {
            if (one.doc.name == name) keys.push_back(one);
        }
    }
    return keys;
}

// The key `elements` is read by `element_or_group`, once the keys that its members inherit are known.
Keys<ElementDef> group_keys() {
    const Form<std::vector<ElementDef>> members = form::list(form::table(element_keys()), "a list of elements");
    Key<ElementDef> group = key("elements", &ElementDef::elements, members,
                                "Makes this a group of the listed elements. The group's other keys are their defaults, "
                                "its `when` must hold as well as theirs, and its `each` repeats them all.");
    group.read = [](const Node&, ElementDef&, Problems&) {};
    return joined(element_keys(), Keys<ElementDef>{group});
}

Form<ElementDef> element_or_group() {
    return {"a table",
            [keys = group_keys()](const Node& node, Problems& problems) {
                std::optional<ElementDef> def = read_table(keys, node, problems);
                const Node* members = def ? node.find("elements") : nullptr;
                if (members == nullptr) return def;
                ElementDef defaults = *def;
                defaults.each.reset();
                defaults.columns = 0;
                defaults.when = nullptr;
                if (members->type != Node::Type::list || members->children.size() > limits::elements) {
                    wrong_form(*members, developer_text("a list of at most {} elements", limits::elements), problems);
                    return std::optional<ElementDef>();
                }
                for (const Node& member : members->children) {
                    ElementDef& own = def->elements.emplace_back(defaults);
                    own.place = line_of(member);
                    if (member.type == Node::Type::table) {
                        read_keys(element_keys(), member, own, problems);
                    } else {
                        wrong_form(member, "a list of tables", problems);
                    }
                }
                return def;
            },
            schemas::table(docs_of(group_keys()))};
}

Form<std::vector<ElementDef>> elements() {
    const auto list = form::list(element_or_group(), "a list of elements");
    return {list.description,
            [read = list.read](const Node& node, Problems& problems) {
                std::optional<std::vector<ElementDef>> items = read(node, problems);
                if (items->size() > limits::elements) {
                    report(problems, node, fmt::format("\"{}\" can have at most {}", node.key, limits::elements));
                    items->resize(limits::elements);
                }
                return items;
            },
            list.schema};
}

Keys<ScreenDef> own_screen_keys() {
    using Def = ScreenDef;
    // clang-format off
    return {
        key("show", &Def::show, elements(), "The elements that the screen displays."),
        key("menu", &Def::menu, elements(), "The screen's menu items, which are placed under the elements of `show`. While the screen has any menu items, creatures get no input."),
        key("offer", &Def::offer, form::whole(0, limits::elements), "Limits the menu to this many items, picked at random from those whose `when` is true as the screen opens. If there is no item to offer, the screen does not open. In a menu that uses `each`, only the repeated items are picked from, by their table's column `weight` if it has one."),
        key("rows", &Def::rows, form::whole(1, 1024), "The most rows that the menu shows at once, before it scrolls. The default is as many as fit. In a menu that uses `each`, the items before and after the repeated ones stay in place and do not count."),
        key("panel", &Def::panel, panel(), "A background behind all of the screen's elements: a colour, or nine-slice art."),
        key("pauses", &Def::pauses, form::flag(), "Whether the game is paused while the screen is open. The default is true."),
        key("hud", &Def::hud, form::flag(), "Whether the HUD stays visible behind the screen. The default is true."),
        key("dim", &Def::dim, form::color(), "A colour that is drawn over the game, behind the screen. The default is dark and partly transparent."),
        key("delay", &Def::delay, form::seconds(), "How many seconds the screen takes to appear. It ignores input meanwhile, so that a player who is in the middle of a fight does not choose an item by accident."),
    };
    // clang-format on
}

const Keys<MenuStyleDef>& style_keys() {
    using Def = MenuStyleDef;
    // clang-format off
    static const Keys<Def> keys = {
        key("color", &Def::color, form::color(), "The colour of a menu item's text."),
        key("chosen", &Def::chosen, form::color(), "The colour of the selected menu item's text."),
        key("plate", &Def::given_plate, panel(), "The background of a menu item, and of a HUD element that has `do`: a colour, or nine-slice art."),
        key("chosen_plate", &Def::given_chosen_plate, panel(), "The background of the selected menu item."),
        key("move_sound", &Def::move_sound_name, form::text(), "The sound that plays when the selection moves to another item."),
        key("choose_sound", &Def::choose_sound_name, form::text(), "The sound that plays when the player chooses an item."),
    };
    // clang-format on
    return keys;
}

const Keys<EngineTextsDef>& engine_text_keys() {
    using Def = EngineTextsDef;
    // clang-format off
    static const Keys<Def> keys = {
        key("yes", &Def::yes, form::rule("text"), "The answer that accepts the question of an `ask`."),
        key("no", &Def::no, form::rule("text"), "The answer that declines the question of an `ask`."),
        key("unmapped_pad", &Def::unmapped_pad, form::rule("text"), "The notice that appears when a player tries a gamepad whose buttons are not known."),
        key("failed_save", &Def::failed_save, form::rule("text"), "The notice that appears when a [save](saves.md) could not be stored."),
    };
    // clang-format on
    return keys;
}

Form<Range> range() {
    const DeveloperText description = "a number, or [least, most]";
    return {description, [=](const Node& node, Problems& problems) -> std::optional<Range> {
                const std::vector<Fixed> ends = *form::list(form::pixels(-100'000, 100'000), "").read(node, problems);
                if (ends.empty() || ends.size() > 2) return wrong_form(node, description, problems);
                return Range{ends.front(), ends.back()};
            }};
}

const Keys<ParticlesDef>& particles_keys() {
    using Def = ParticlesDef;
    // clang-format off
    static const Keys<Def> keys = {
        key("sprite", &Def::art, form::art(), "The particles' art, whose first clip plays on each particle. Without art, particles are squares."),
        key("color", &Def::color, form::color(), "The colour of square particles, or a tint that multiplies the colours of the art. The default is white."),
        key("size", &Def::given_size, form::pixels(0, 1024), "The width of a square particle in pixels, where the default is 2, or the scale of the art, where the default is 1. In the first-person view, the default square is at most a 32nd of a tile."),
        key("count", &Def::count, form::whole(1, 256), "The number of particles in one burst. The default is 8."),
        key("speed", &Def::speed, range(), "The particles' initial speed, in pixels per second. They slow down to a stop. The default is [20, 60]."),
        key("spread", &Def::spread, form::pixels(0, 360), "The angle, in degrees, over which the particles spread, centred on the burst's facing. The default is 360."),
        key("radius", &Def::radius, form::pixels(0, 8192), "Particles start up to this many pixels from the centre of the burst. The default is 0."),
        key("rise", &Def::rise, range(), "An extra speed up the screen, in pixels per second. The default is 0."),
        key("gravity", &Def::gravity, form::pixels(-100'000, 100'000), "The particles' downward acceleration, in pixels per second squared."),
        key("light", &Def::light, fixed_light_form(), "One [light](looks/light.md#tiles-and-particles) where the burst starts, which dies away over `life`."),
        key("life", &Def::life, form::seconds(), "How many seconds the longest-lived particles last. The shortest-lived last 60% of that time. The default is 0.5."),
        key("fade", &Def::fades, form::flag(), "Whether the particles fade out. The default is true."),
        key("layer", &Def::layer, form::whole(-100, 100), "The particles' drawing layer, on the same scale as a creature's `layer`. The default is 50."),
        key("blend", &Def::blend, form::choice<Blend>(blend_names()), "How the particles are [combined](looks/effects.md#blending) with what is behind them. The default is `normal`. `add` suits sparks and fire."),
        key("glows", &Def::glows, form::flag(), "If true, neither darkness nor fog dims the particles."),
    };
    // clang-format on
    return keys;
}

Form<PitchRange> pitch_range() {
    const DeveloperText description = "a number, or [least, most]";
    return {description, [=](const Node& node, Problems& problems) -> std::optional<PitchRange> {
                const std::vector<Number> ends =
                    *form::list(form::number(min_pitch, max_pitch), "").read(node, problems);
                if (ends.empty() || ends.size() > 2) return wrong_form(node, description, problems);
                return PitchRange{ends.front(), ends.back()};
            }};
}

const Keys<SoundDef>& sound_keys() {
    // clang-format off
    static const Keys<SoundDef> keys = {
        key("file", &SoundDef::file, form::text(), "The path of a WAV, Ogg Vorbis, MP3 or FLAC file. The default is the file in `sounds/` that has the sound's name."),
        key("volume", &SoundDef::volume, form::number(0, 1), "The volume at which the action `sound` plays this sound. The default is 1."),
        key("pitch", &SoundDef::pitch, pitch_range(), "The speed at which this sound plays as an effect, from 0.25 to 4, where 2 is an octave higher. With a range such as [0.9, 1.1], each playing picks a random pitch. The default is 1."),
    };
    // clang-format on
    return keys;
}

Form<SoundDef> sound() {
    return {"",
            [](const Node& node, Problems& problems) -> std::optional<SoundDef> {
                if (node.type == Node::Type::text) return SoundDef{.file = form::text().read(node, problems)};
                return read_table(sound_keys(), node, problems);
            },
            schemas::text_or(schemas::table(docs_of(sound_keys())))};
}

}  // namespace

const Keys<InterfaceDef>& interface_keys() {
    using Def = InterfaceDef;
    static const Keys<ScreenDef> screen_keys = joined(own_screen_keys(), script_keys());
    // clang-format off
    static const Keys<Def> keys = {
        key("hud", &Def::hud, elements(), "The elements that are drawn over the game during play."),
        key("screens", &Def::screens, form::named(form::table_or_false(screen_keys), "a table of screens"), "The game's screens, by name. They are merged over the stock screens `title`, `pause`, `game_over` and `win`. Set a screen to `false` to remove it."),
        key("notice", &Def::notice, form::table(notice_keys()), "The look of the text that the action `notify` shows. It takes these keys of an element: `font`, `wrap`, `icon`, `scale`, `color`, `panel`, `at`, `offset` and `when`."),
        key("menus", &Def::menus, form::table(style_keys()), "The colours and sounds of all menus."),
        key("texts", &Def::texts, form::table(engine_text_keys()), "The wording of the texts that the engine itself shows."),
        key("particles", &Def::particles, form::named(form::table(particles_keys()), "a table of bursts"), "The particle effects, by name, that the action `particles` can start."),
        key("sounds", &Def::sounds, form::named(sound(), "a table of paths or tables"), "Sounds, by name. They are added to the sounds in the folder `sounds/`, which are named after their files."),
    };
    // clang-format on
    return keys;
}

std::vector<KeySection> interface_key_docs() {
    return {
        {"game.toml: an element of `hud`, `show` or `menu`", docs_of(group_keys())},
        {"game.toml: a `panel`, `plate` or `chosen_plate`", docs_of(panel_keys())},
        {"game.toml: one of `screens`", docs_of(own_screen_keys())},
        {"game.toml: `menus`", docs_of(style_keys())},
        {"game.toml: `texts`", docs_of(engine_text_keys())},
        {"game.toml: one of `particles`", docs_of(particles_keys())},
        {"game.toml: one of `sounds`", docs_of(sound_keys())},
    };
}

}  // namespace bestiary::language
