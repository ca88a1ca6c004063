#include "language/keys/interface_keys.h"

#include <fmt/core.h>

#include "core/limits.h"

namespace bestiary::language {
namespace {

constexpr Number huge = 1'000'000'000;
constexpr int max_wrap = 8192;

const Keys<ElementDef>& element_keys() {
    using Def = ElementDef;
    static const Keys<Def> keys = {
        key("text", &Def::text, form::rule("text"),
            "Braces hold an expression: `\"Score {score}\"`. `{game_name}` is the game's name."),
        key("font", &Def::font, form::text(), "One of `fonts`. Default `text`."),
        key("wrap", &Def::wrap, form::whole(0, max_wrap), "The widest line, in pixels. Default 0, for no limit."),
        key("icon", &Def::icon, form::art(), "A sprite, left of the rest. Its first clip plays."),
        key("scale", &Def::scale, form::number(0.01, 64), "Of the icon. Default 1."),
        key("count", &Def::count, form::amount(0, 100), "How many times the icon shows; rounded up. Default 1."),
        key("empty", &Def::empty, form::art(), "Shown after those, until there are `of`. Default: the icon, faint."),
        key("bar", &Def::bar, form::amount(0, huge), "Draws a bar, filled to this much of `of`."),
        key("of", &Def::of, form::amount(0, huge), "A full bar (default 1), or a full row of icons."),
        key("minimap", &Def::map, form::whole(1, 64),
            "Draws the part of the level that has been seen, at so many pixels a tile, with each creature that has a "
            "`marker`."),
        key("reveal", &Def::reveal, form::rule("a condition"), "While it holds, the map shows the rest too."),
        key("size", &Def::size, form::size(8192), "Of the bar or the map."),
        key("color", &Def::color, form::color(), "Of the bar or the map's walls, or else of the text."),
        key("at", &Def::at,
            form::choice<Anchor>(
                {"top-left", "top", "top-right", "left", "centre", "right", "bottom-left", "bottom", "bottom-right"}),
            "Those at one place are stacked in order. Default: `top-left` in the HUD, `centre` on a screen."),
        key("beside", &Def::beside, form::flag(), "Goes to the right of the one before, and not under it."),
        key("offset", &Def::offset, form::point(), "Moves it, and no other."),
        key("when", &Def::when, form::rule("a condition"), "It shows only while this holds."),
        key("do", &Def::chosen, form::rules(), "Run when it is tapped or, in a menu, chosen."),
        key("less", &Def::less, form::rules(), "In a menu: run for left, or a tap on its left half."),
        key("more", &Def::more, form::rules(), "Likewise for right."),
    };
    return keys;
}

Form<std::vector<ElementDef>> elements() {
    const auto list = form::list(form::table(element_keys()), "a list of elements");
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
    return {
        key("show", &Def::show, elements(), "What it shows."),
        key("menu", &Def::menu, elements(), "Its choices, under those. While it has any, creatures get no input."),
        key("offer", &Def::offer, form::whole(0, limits::elements),
            "Shows only so many of the choices, drawn at random from those whose `when` holds as it opens. With none "
            "to offer it does not open."),
        key("pauses", &Def::pauses, form::flag(), "Whether play stops under it. Default true."),
        key("hud", &Def::hud, form::flag(), "Whether the HUD shows under it. Default true."),
        key("dim", &Def::dim, form::color(), "Laid over the game. Default: dark, and partly clear."),
        key("delay", &Def::delay, form::seconds(),
            "How long it takes to appear, and ignores input, so that a player in mid-fight chooses nothing by chance."),
    };
}

const Keys<MenuStyleDef>& style_keys() {
    using Def = MenuStyleDef;
    static const Keys<Def> keys = {
        key("color", &Def::color, form::color(), "Of a choice's text."),
        key("chosen", &Def::chosen, form::color(), "Of the selected one's."),
        key("plate", &Def::plate, form::color(), "Behind a choice, or a HUD element that has `do`."),
        key("chosen_plate", &Def::chosen_plate, form::color(), "Behind the selected one."),
        key("move_sound", &Def::move_sound_name, form::text(), "Played as the selection moves."),
        key("choose_sound", &Def::choose_sound_name, form::text(), "Played at a choice."),
    };
    return keys;
}

Form<Range> range() {
    const std::string description = "a number, or [least, most]";
    return {description, [=](const Node& node, Problems& problems) -> std::optional<Range> {
                const std::vector<Fixed> ends = *form::list(form::pixels(-100'000, 100'000), "").read(node, problems);
                if (ends.empty() || ends.size() > 2) return wrong_form(node, description, problems);
                return Range{ends.front(), ends.back()};
            }};
}

const Keys<ParticlesDef>& particles_keys() {
    using Def = ParticlesDef;
    static const Keys<Def> keys = {
        key("sprite", &Def::art, form::art(), "Its first clip plays on each. With none they are squares."),
        key("color", &Def::color, form::color(), "Multiplies the art's colours. Default white."),
        key("size", &Def::given_size, form::pixels(0, 1024),
            "A square's side (default 2), or the art's scale (default 1)."),
        key("count", &Def::count, form::whole(1, 256), "In one burst. Default 8."),
        key("speed", &Def::speed, range(), "Pixels a second at first; they slow to a stop. Default [20, 60]."),
        key("spread", &Def::spread, form::pixels(0, 360), "Degrees, around the facing. Default 360."),
        key("radius", &Def::radius, form::pixels(0, 8192), "They start up to this far from the point. Default 0."),
        key("rise", &Def::rise, range(), "Pixels a second, up the screen. Default 0."),
        key("gravity", &Def::gravity, form::pixels(-100'000, 100'000), "Pixels a second, gained each second."),
        key("life", &Def::life, form::seconds(), "Of the longest; the shortest last 60% of it. Default 0.5."),
        key("fade", &Def::fades, form::flag(), "Whether they fade out. Default true."),
        key("layer", &Def::layer, form::whole(-100, 100), "As a creature's. Default 50."),
    };
    return keys;
}

const Keys<SoundDef>& sound_keys() {
    static const Keys<SoundDef> keys = {
        key("file", &SoundDef::file, form::text(), "WAV or Ogg Vorbis. Default: the one of its name in `sounds/`."),
        key("volume", &SoundDef::volume, form::number(0, 1), "For the rule `sound`. Default 1."),
    };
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

ElementDef peek_element_text(const Node& element) {
    return {.text = peek(element, "text", form::rule("")).value_or(nullptr),
            .font = peek(element, "font", form::text()),
            .wrap = peek(element, "wrap", form::whole(0, max_wrap)).value_or(0)};
}

const Keys<InterfaceDef>& interface_keys() {
    using Def = InterfaceDef;
    static const Keys<ScreenDef> screen_keys = joined(own_screen_keys(), script_keys());
    static const Keys<Def> keys = {
        key("hud", &Def::hud, elements(), "What is shown over the game."),
        key("screens", &Def::screens, form::named(form::table_or_false(screen_keys), "a table of screens"),
            "Over the stock `title`, `pause`, `game_over` and `win`. `false` takes one away."),
        key("menus", &Def::menus, form::table(style_keys()), "How all menus look and sound."),
        key("particles", &Def::particles, form::named(form::table(particles_keys()), "a table of bursts"),
            "For the rule `particles`."),
        key("sounds", &Def::sounds, form::named(sound(), "a table of paths or tables"),
            "Beside those in the folder `sounds/`, which are named after their files."),
    };
    return keys;
}

std::vector<KeySection> interface_key_docs() {
    return {
        {"game.toml: an element of `hud`, `show` or `menu`", docs_of(element_keys())},
        {"game.toml: one of `screens`", docs_of(own_screen_keys())},
        {"game.toml: `menus`", docs_of(style_keys())},
        {"game.toml: one of `particles`", docs_of(particles_keys())},
        {"game.toml: one of `sounds`", docs_of(sound_keys())},
    };
}

}  // namespace bestiary::language
