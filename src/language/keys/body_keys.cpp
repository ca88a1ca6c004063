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

Form<Through> through_form() {
    return form::plain<Through>(R"(true, false or "solids")", {}, [](const Node& node) -> std::optional<Through> {
        if (node.type == Node::Type::flag) return node.flag ? Through::everything : Through::nothing;
        if (lower_case(node.text) == "solids") return Through::solids;
        return std::nullopt;
    });
}

Form<CoyoteDef> coyote_window() {
    const std::string description = "seconds from 0 to 4, or [out, down] in pixels";
    return form::plain<CoyoteDef>(description, {}, [](const Node& node) -> std::optional<CoyoteDef> {
        Problems ignored;
        if (const auto seconds = form::number(0, 4).read(node, ignored)) return CoyoteDef{Time::seconds(*seconds)};
        if (const auto reach = form::extent().read(node, ignored)) return CoyoteDef{Time{}, *reach};
        return std::nullopt;
    });
}

}  // namespace

Keys<BodyDef> common_body_keys() {
    // clang-format off
    return {
        key("kind", &BodyDef::kind, form::choice<BodyKind>({"free", "platformer", "grid"}), "The type of body. A `free` body moves in any direction and slides along walls. A [platformer](platformers.md) body walks, falls and jumps, and is the usual type in the side view. A [grid](grid.md) body steps from tile to tile."),
        key("size", &BodyDef::size, form::extent(), "The size of the collision box, in pixels. The default is the size of the drawn figure in the side view, the figure's footprint in the top view, and otherwise 3/4 of a tile."),
        key("speed", &BodyDef::speed, form::amount(0, 100'000), "The walking speed, in pixels per second. The default is 60."),
        key("acceleration", &BodyDef::acceleration, form::amount(0, 1'000'000), "How quickly the creature speeds up and slows down, in pixels per second squared. The default is 0, which changes its speed instantly."),
        key("gravity", &BodyDef::gravity, form::amount(-100'000, 100'000), "The downward acceleration, in pixels per second squared. The default is 0, except that a platformer gets the gravity that makes its jump peak after `jump_time`."),
        key("drag", &BodyDef::drag, form::number(0, 1'000'000), "How quickly the velocity from knockback and `push` wears off, in pixels per second squared. If the body has gravity, drag acts only horizontally. The default is 600."),
        key("slides", &BodyDef::slides, form::flag(), "Whether the body slides along a wall that it hits. If false, it stops dead, as a projectile does. The default is true."),
        key("through", &BodyDef::through, through_form(), "What the body passes through. True means walls and solid creatures, and `solids` means solid creatures only. The default is false."),
        key("corner_slip", &BodyDef::corner, form::pixels(0, 1024), "Corner correction, in pixels. A platformer whose jump clips the corner of a ceiling by up to this much slips past it; its default is 4. A grid body moves back by up to this much to take a turn that was pressed late; its default is 3/8 of a tile."),
        key("turn_buffer", &BodyDef::turn_buffer, form::number(0, 4), "How many seconds a grid body remembers a turn that the player pressed early. It always remembers the turn at least until the next tile. The default is 0.25."),
        key("turn_speed", &BodyDef::turn_speed, form::number(0, 3600), "How fast the keys or a stick turn the creature in the first-person view, in degrees per second. The default is 150."),
        key("crowd", &BodyDef::crowd, crowd_name(), "The name of the creature's crowd, or false for none. Living creatures of the same crowd push each other apart. By default, a creature that walks, slides along walls and is not a rider is in the crowd of its team."),
    };
    // clang-format on
}

Keys<PlatformerKeys> platformer_keys() {
    using Def = PlatformerKeys;
    const Form<Number> speed = form::number(0, 100'000), share = form::number(0, 1), moment = form::number(0, 4);
    // clang-format off
    return {
        key("jump_height", &Def::jump_height, form::amount(1, 16'384), "The height of a full jump, in pixels. The default is 40."),
        key("jump_time", &Def::jump_time, form::number(0.05, 4), "How many seconds a full jump takes to reach its peak. The default is 0.35."),
        key("jumps", &Def::jumps, form::amount(0, max_jumps), "The total number of jumps: one from the ground, and the rest in the air. 2 gives a double jump. The default is 1, but stock creatures have 2."),
        key("jump_cut", &Def::jump_cut, share, "The fraction of the upward speed that remains when the player releases `jump`, which gives a variable jump height. The default is 0.5."),
        key("coyote", &Def::coyote, coyote_window(), "Coyote time: for how many seconds, or how many pixels out and down, after leaving a ledge a jump still counts as a jump from the ground. The default is 0.1 seconds."),
        key("jump_buffer", &Def::jump_buffer, moment, "How many seconds a press of `jump` is remembered if the body cannot jump yet. The default is 0.1."),
        key("fall_speed", &Def::fall_speed, speed, "The highest speed that gravity gives a falling body, in pixels per second. The default is 400."),
        key("air_control", &Def::air_control, form::number(0.01, 1), "The fraction of `acceleration` that the body has while it is in the air. The default is 1."),
        key("climb_speed", &Def::climb_speed, speed, "The speed on ladders, in pixels per second. With 0, the body does not use ladders. The default is 50."),
        key("wall_jump", &Def::wall_jump, form::flag(), "Whether the body slides down walls and can jump off them. The default is false."),
        key("wall_slide_speed", &Def::wall_slide, speed, "How fast a body with `wall_jump` slides down a wall, in pixels per second. The default is 50."),
        key("dash_distance", &Def::dash, form::pixels(0, 4096), "How many pixels the action `dash` moves the body. The default is 0."),
        key("dash_time", &Def::dash_time, form::number(0.05, 4), "How many seconds a dash lasts. The default is 0.15."),
        key("dash_rest", &Def::dash_rest, moment, "The cooldown, in seconds, from the end of one dash until the next can start. The default is 0.3."),
        key("wary", &Def::wary, form::flag(), "Whether the body stops at ledges and hazards when its rules make it walk. The action `steer` never stops there. The default is true."),
    };
    // clang-format on
}

}  // namespace bestiary::language
