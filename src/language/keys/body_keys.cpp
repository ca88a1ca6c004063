#include "language/keys/body_keys.h"

#include "model/platformer_def.h"

namespace bestiary::language {
namespace {

Form<std::string> crowd_name() {
    return form::plain<std::string>("a name, or false", {}, [](const Node& node) -> std::optional<std::string> {
        if (is_false(node)) return "";
        if (node.type == Node::Type::text) return lower_case(node.text);
        return std::nullopt;
    });
}

Form<Through> passage() {
    return form::plain<Through>(R"(true, false or "solids")", {}, [](const Node& node) -> std::optional<Through> {
        if (node.type == Node::Type::flag) return node.flag ? Through::everything : Through::nothing;
        if (lower_case(node.text) == "solids") return Through::solids;
        return std::nullopt;
    });
}

Form<CoyoteDef> coyote_window() {
    return form::plain<CoyoteDef>("seconds from 0 to 4, or [out, down] in pixels", {},
                                  [](const Node& node) -> std::optional<CoyoteDef> {
                                      Problems ignored;
                                      if (const auto seconds = form::number(0, 4).read(node, ignored))
                                          return CoyoteDef{Time::seconds(*seconds)};
                                      if (const auto reach = form::extent().read(node, ignored))
                                          return CoyoteDef{Time{}, *reach};
                                      return std::nullopt;
                                  });
}

}  // namespace

Keys<BodyDef> common_body_keys() {
    return {
        key("kind", &BodyDef::kind, form::choice<BodyKind>({"free", "platformer", "grid"}),
            "A free body moves any way and slides along walls. A [platformer](platformers.md) walks, falls and jumps, "
            "and is the usual one in the side view. A [grid](grid.md) body steps from tile to tile."),
        key("size", &BodyDef::size, form::extent(),
            "Default: the drawn figure in the side view, its footprint in the top view, or 3/4 of a tile."),
        key("speed", &BodyDef::speed, form::amount(0, 100'000), "Pixels a second. Default 60."),
        key("acceleration", &BodyDef::acceleration, form::amount(0, 1'000'000),
            "Pixels a second, gained or lost each second. Default 0, which means at once."),
        key("gravity", &BodyDef::gravity, form::amount(-100'000, 100'000),
            "Pixels a second, gained downward each second. Default: 0, or what gives a platformer its `jump_time`."),
        key("drag", &BodyDef::drag, form::number(0, 1'000'000),
            "How fast knockback and `push` wear off, in the same unit; under gravity, sideways only. Default 600."),
        key("slides", &BodyDef::slides, form::flag(), "False stops it dead at a wall, as a shot does. Default true."),
        key("through", &BodyDef::through, passage(),
            "True passes through walls and solid creatures; `solids`, only through those. Default false."),
        key("corner_slip", &BodyDef::corner, form::pixels(0, 1024),
            "A jump that clips a ceiling's corner by up to this many pixels slips past; default 4. A grid body goes "
            "back this far for a turn that is pressed late; default 3/8 of a tile."),
        key("turn_buffer", &BodyDef::turn_buffer, form::number(0, 4),
            "Seconds for which a grid body remembers a turn that is pressed early; at least until the next tile. "
            "Default 0.25."),
        key("turn_speed", &BodyDef::turn_speed, form::number(0, 3600),
            "Degrees a second, by keys or stick, in the first person. Default 150."),
        key("crowd", &BodyDef::crowd, crowd_name(),
            "Living creatures of one crowd keep apart. Default: its team, if it walks, slides and rides on nothing."),
    };
}

Keys<PlatformerKeys> platformer_keys() {
    using Def = PlatformerKeys;
    const Form<Number> speed = form::number(0, 100'000), share = form::number(0, 1), moment = form::number(0, 4);
    return {
        key("jump_height", &Def::jump_height, form::amount(1, 16'384), "Pixels. Default 40."),
        key("jump_time", &Def::jump_time, form::number(0.05, 4), "Seconds to the top. Default 0.35."),
        key("jumps", &Def::jumps, form::amount(0, max_jumps),
            "In all: one from the ground, and the rest in the air. Default 1, but 2 for stock creatures."),
        key("jump_cut", &Def::jump_cut, share,
            "The share of its upward speed that is left when `jump` is let go. Default 0.5."),
        key("coyote", &Def::coyote, coyote_window(),
            "How long, or how far, past a ledge a jump still counts as from the ground. Default 0.1."),
        key("jump_buffer", &Def::jump_buffer, moment,
            "Seconds for which a press waits until it can jump. Default 0.1."),
        key("fall_speed", &Def::fall_speed, speed, "The most that gravity gives it. Default 400."),
        key("air_control", &Def::air_control, form::number(0.01, 1),
            "The share of `acceleration` that it has in the air. Default 1."),
        key("climb_speed", &Def::climb_speed, speed, "On ladders. Default 50; with 0 it uses none."),
        key("wall_jump", &Def::wall_jump, form::flag(),
            "Whether it slides down walls and jumps off them. Default false."),
        key("wall_slide_speed", &Def::wall_slide, speed, "Default 50."),
        key("dash_distance", &Def::dash, form::pixels(0, 4096), "How far the rule `dash` takes it. Default 0."),
        key("dash_time", &Def::dash_time, form::number(0.05, 4), "Seconds that it takes. Default 0.15."),
        key("dash_rest", &Def::dash_rest, moment, "Seconds from its end to the next. Default 0.3."),
        key("wary", &Def::wary, form::flag(),
            "Whether its rules, but for `steer`, stop at ledges and hazards. Default true."),
    };
}

Form<BodyDef> body_table() {
    static const Keys<BodyDef> keys = joined(common_body_keys(), platformer_keys());
    return form::table(keys);
}

}  // namespace bestiary::language
