#include "content/rules/vocabulary.h"

namespace bestiary {

const std::vector<Word<Query>>& queries() {
    constexpr Type number = Type::number, flag = Type::flag, point = Type::point, creature = Type::creature;
    constexpr unsigned bodily = of_others | needs_body;
    // clang-format off
    static const std::vector<Word<Query>> words = {
        {"self", Query::self, creature, {}, anywhere, "This creature."},
        {"game", Query::game, creature, {}, anywhere, "The director, which runs the rules of game.toml and holds its variables."},
        {"owner", Query::owner, creature, {}, of_others, "The creature that spawned this one."},
        {"target", Query::target, creature, {}, bodily, "The creature that the `target` key chose."},
        {"other", Query::other, creature, {}, anywhere, "In `on.hit`: the attacker."},
        {"it", Query::it, creature, {}, anywhere, "In the condition of `nearest` or `count`: the creature being considered."},
        {"event.point", Query::event_point, point, {}, anywhere, "In `on.tap`: the place in the level."},
        {"event.damage", Query::event_damage, number, {}, anywhere, "In `on.hit`: the health that the hit took."},
        {"state", Query::state, Type::state_name, {}, of_others, "The present state, as in `it.state == idle`."},
        {"time", Query::time, number, {}, of_others, "Seconds in this state."},
        {"done", Query::done, flag, {}, of_others, "The clip has played through once. With no clip of its own, a state is done after half a second."},
        {"frame", Query::frame, number, {}, bodily, "The frame of the clip, from 0."},
        {"every", Query::every, flag, {{"seconds", number}}, anywhere, "True for one tick each time that `time` reaches a multiple of this."},
        {"position", Query::position, point, {}, bodily, "The centre of its footprint; in the side view, its feet."},
        {"x", Query::x, number, {}, bodily, "Of its position. Any point has `.x` and `.y` too."},
        {"y", Query::y, number, {}, bodily, "Of its position."},
        {"facing", Query::facing, number, {}, bodily, "Degrees, clockwise from 0 = right."},
        {"moving", Query::moving, flag, {}, bodily, "It is walking. Being pushed does not count."},
        {"arrived", Query::arrived, flag, {}, bodily, "In this state, the last `move_to`, `chase` or `keep_distance` got there, or will in this tick."},
        {"blocked", Query::blocked, flag, {}, bodily, "A wall stopped its last step."},
        {"sees", Query::sees, flag, {}, needs_body | needs_sight, "The target is within `senses.sight`, with no solid tile between."},
        {"lost", Query::lost, number, {}, needs_body | needs_sight, "Seconds since it saw its target; very many if it never has."},
        {"distance", Query::distance, number, {{"to", point, true}}, needs_body, "From its position to the target's, or to a point; very far if there is none."},
        {"in_reach", Query::in_reach, flag, {}, needs_body, "Turned to the target, the hit of its `attack` state (or else of its first state with one) would touch it."},
        {"held", Query::held, flag, {{"action", Type::action}}, of_others, "Its player holds this action."},
        {"pressed", Query::pressed, flag, {{"action", Type::action}}, anywhere, "Its player pressed this action in this tick, or during the hit-stop before it."},
        {"axis", Query::axis, number, {{"axis", Type::axis}}, of_others, "Its player's axis, from -1 to 1."},
        {"steering", Query::steering, flag, {}, of_others, "Its player gives a direction, by buttons or by stick."},
        {"nearest", Query::nearest, creature, {{"group", Type::group}, {"where", flag, true}}, needs_body, "The nearest other creature of a kind or team, or none."},
        {"count", Query::count, number, {{"group", Type::group}, {"where", flag, true}}, anywhere, "How many creatures of a kind or team there are."},
        {"point", Query::point, point, {{"x", number}, {"y", number}}, anywhere, "A point."},
        {"random", Query::random, number, {{"low", number}, {"high", number}}, anywhere, "Any number between the two."},
        {"random_point", Query::random_point, point, {{"margin", number, true}}, anywhere, "An open place at least this far from the level's edges; none if 64 tries all meet walls."},
        {"min", Query::min, number, {{"a", number}, {"b", number}}, anywhere, "The smaller."},
        {"max", Query::max, number, {{"a", number}, {"b", number}}, anywhere, "The larger."},
        {"abs", Query::abs, number, {{"a", number}}, anywhere, "Without its sign."},
    };
    // clang-format on
    return words;
}

const std::vector<Word<Verb>>& verbs() {
    constexpr Type number = Type::number, point = Type::point, nothing = Type::nothing;
    constexpr unsigned walks = needs_body | moves;
    // clang-format off
    static const std::vector<Word<Verb>> words = {
        {"go", Verb::go, nothing, {{"state", Type::own_state}}, anywhere, "Asks for a state, or for `gone`. It is taken at the next choice, after `any` and before `go`."},
        {"play", Verb::play, nothing, {{"clip", Type::clip}}, needs_body, "Plays a clip, unless it is already playing. One that has ended starts again."},
        {"spawn", Verb::spawn, nothing, {{"kind", Type::kind}, {"at", point, true}}, anywhere, "Makes a creature in this tick, by default at this one's position and facing its way."},
        {"steer", Verb::steer, nothing, {}, walks, "Walks the way that its player points."},
        {"move", Verb::move, nothing, {{"degrees", number}}, walks, "Walks in a direction."},
        {"move_to", Verb::move_to, nothing, {{"point", point}}, walks, "Walks straight to a point and stops exactly on it, or as near as the level's edge allows."},
        {"chase", Verb::chase, nothing, {{"stand_off", number, true}}, walks, "Walks straight to the target, seen or not, until they touch or are this far apart."},
        {"keep_distance", Verb::keep_distance, nothing, {{"near", number}, {"far", number}}, walks, "Faces the target, and walks on or backs away to stay between the two distances."},
        {"flee", Verb::flee, nothing, {}, walks, "Walks away from the target."},
        {"face", Verb::face, nothing, {{"point", point}}, needs_body, "Turns to a point or a creature."},
        {"push", Verb::push, nothing, {{"x", number}, {"y", number}}, walks, "Adds a speed, in pixels a second, which `body.drag` wears away."},
    };
    // clang-format on
    return words;
}

const std::vector<BuiltinVariable>& builtin_variables() {
    static const std::vector<BuiltinVariable> variables = {
        {"health", Type::number, "Starts as the key of this name. Hits take from it."},
        {"max_health", Type::number, "Starts equal to `health`."},
        {"goal", Type::point, "Where it means to go; none at first. The stock player sets it at a tap."},
        {"clip_speed", Type::number, "Starts as the key of this name."},
        {"body.speed", Type::number, "Likewise."},
        {"body.acceleration", Type::number, "Likewise."},
        {"body.gravity", Type::number, "Likewise."},
        {"senses.sight", Type::number, "Likewise."},
    };
    return variables;
}

std::string_view describe(Type type) {
    switch (type) {
        case Type::number: return "a number";
        case Type::flag: return "true or false";
        case Type::point: return "a point";
        case Type::creature: return "a creature";
        case Type::state_name:
        case Type::own_state: return "a state";
        case Type::kind: return "a kind of creature";
        case Type::group: return "a kind or team";
        case Type::clip: return "a clip";
        case Type::action: return "an action";
        case Type::axis: return "an axis";
        case Type::nothing: break;
    }
    return "nothing";
}

std::string signature(std::string_view name, const std::vector<Parameter>& parameters) {
    std::string text(name);
    for (const Parameter& parameter : parameters) {
        text += &parameter == parameters.data() ? "(" : ", ";
        text += parameter.optional ? "[" + std::string(parameter.name) + "]" : std::string(parameter.name);
    }
    return parameters.empty() ? text : text + ")";
}

}  // namespace bestiary
