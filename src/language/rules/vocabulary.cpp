#include "language/rules/vocabulary.h"

namespace bestiary::language {
namespace {

template <typename Id>
unsigned traits_in(const std::vector<Word<Id>>& words, Id id) {
    for (const Word<Id>& word : words) {
        if (word.id == id) return word.traits;
    }
    return 0;
}

}  // namespace

const std::vector<Word<ExprOp>>& expression_words() {
    constexpr Type number = Type::number, flag = Type::flag, point = Type::point, creature = Type::creature;
    constexpr unsigned bodily = of_others | needs_body, aimed = needs_body | needs_target,
                       footing = bodily | asks_footing;
    constexpr Parameter group{"group", Type::group}, where{"where", flag, true};
    using M = MessageId;
    static const HandlerLimit with_other{
        {M::hit, M::strike, M::noise, M::help, M::first_touch, M::first_named},
        "has a meaning only in on.hit, on.touch and the like; use target, or set a variable there"};
    static const HandlerLimit with_point{{M::tap, M::noise, M::help},
                                         "has a meaning only in on.tap, on.noise and on.help; set a variable there"};
    static const HandlerLimit with_damage{{M::hit, M::strike},
                                          "has a meaning only in on.hit and on.strike; set a variable there"};
    static const HandlerLimit with_value{
        {M::jump, M::land, M::first_named},
        "has a meaning only in on.jump, on.land and the on.NAME of a send; set a variable there"};
    // clang-format off
    static const std::vector<Word<ExprOp>> words = {
        {"self", ExprOp::self, creature, {}, anywhere, "This creature."},
        {"game", ExprOp::game, creature, {}, same_for_all, "What runs the rules of game.toml and holds its variables. It outlives a level."},
        {"level", ExprOp::level, creature, {}, same_for_all, "What runs the present level's rules and holds its variables."},
        {"owner", ExprOp::owner, creature, {}, of_others | stable, "The creature that spawned this one."},
        {"target", ExprOp::target, creature, {}, of_others | aimed, "The creature that `hunt` or else the `target` key chose."},
        {"other", ExprOp::other, creature, {}, anywhere, "In `on`: the other party. See the table of messages.", with_other},
        {"it", ExprOp::it, creature, {}, same_for_all | only_in_selector, "In the `where` of `nearest`, `first`, `count` or `all`: the creature being considered."},
        {"event.point", ExprOp::event_point, point, {}, anywhere, "In `on.tap`, `on.noise` or `on.help`: the place in the level.", with_point},
        {"event.damage", ExprOp::event_damage, number, {}, anywhere, "In `on.hit` or `on.strike`: the hit's damage.", with_damage},
        {"event.value", ExprOp::event_value, number, {}, anywhere, "In `on.NAME`: the value that `send` gave, or 0. See also `on.jump` and `on.land`.", with_value},
        {"kind", ExprOp::kind, Type::name, {}, bodily | stable, "Its kind, as in `other.kind == bat`."},
        {"is", ExprOp::is, flag, {group}, bodily | stable, "It is of this kind, team or tag, as in `other.is(players)`."},
        {"state", ExprOp::state, Type::name, {}, of_others | stable, "The present state, as in `it.state == idle`."},
        {"time", ExprOp::time, number, {}, of_others | stable, "Seconds in this state."},
        {"done", ExprOp::done, flag, {}, of_others, "The clip has played through once. With no clip of its own, a state is done after half a second."},
        {"frame", ExprOp::frame, number, {}, bodily, "The frame of the clip, from 0."},
        {"every", ExprOp::every, flag, {{"seconds", number}}, anywhere, "True for one tick each time that this many seconds have passed. In a state's rule it counts from the start of the state; anywhere else, from when the creature appeared."},
        {"struck", ExprOp::struck, flag, {}, bodily, "Its hit has landed in this state."},
        {"was_hit", ExprOp::was_hit, flag, {}, bodily, "A hit landed on it in the last tick."},
        {"position", ExprOp::position, point, {}, bodily | stable, "The centre of its footprint; in the side view, its feet. Setting it moves the creature there, after all have thought."},
        {"middle", ExprOp::middle, point, {}, bodily | stable, "The centre of its body. Only in the side view does it differ from `position`."},
        {"x", ExprOp::x, number, {}, bodily | stable, "Of its position. Any point has `.x` and `.y` too."},
        {"y", ExprOp::y, number, {}, bodily | stable, "Of its position."},
        {"facing", ExprOp::facing, number, {}, bodily, "Degrees, clockwise from 0 = right. It can be set: `facing += 180`."},
        {"moving", ExprOp::moving, flag, {}, bodily, "It is walking. Being pushed does not count."},
        {"arrived", ExprOp::arrived, flag, {}, bodily, "In this state, the last `move_to`, `chase` or `keep_distance` got there, or will in this tick."},
        {"blocked", ExprOp::blocked, flag, {}, bodily, "A wall, a solid creature or the level's edge stopped its last step, or it is as near as it can get to where it is going."},
        {"grounded", ExprOp::grounded, flag, {}, footing, "It stands on a floor. A free body always does."},
        {"rising", ExprOp::rising, flag, {}, footing, "It is a platformer in the air, on its way up."},
        {"falling", ExprOp::falling, flag, {}, footing, "Likewise, on its way down."},
        {"climbing", ExprOp::climbing, flag, {}, footing, "It is on a ladder."},
        {"clinging", ExprOp::clinging, flag, {}, footing, "It slides down a wall that it can jump off."},
        {"dashing", ExprOp::dashing, flag, {}, footing, "It is in a `dash`."},
        {"has_way", ExprOp::has_way, flag, {}, bodily, "It is a platformer that has found a way to where it is going, and is not there yet."},
        {"ahead", ExprOp::ahead, point, {{"pixels", number}}, bodily, "The point this far in front of it."},
        {"angle_to", ExprOp::angle_to, number, {{"point", point}}, bodily, "Degrees from it to a point or a creature; its facing if there is none."},
        {"sees", ExprOp::sees, flag, {}, needs_body | needs_sight, "The target is within `senses.sight` and `senses.field`, with nothing solid between."},
        {"hears", ExprOp::hears, flag, {}, needs_body | needs_sight, "In the last tick it heard its target's `noise`, or a friend's `call_for_help`."},
        {"lost", ExprOp::lost, number, {}, needs_body | needs_sight, "Seconds since it saw or heard of its target; very many if it never has."},
        {"distance", ExprOp::distance, number, {{"to", point, true}}, aimed, "From its position to the target's, or to a point; very far if there is none."},
        {"in_reach", ExprOp::in_reach, flag, {}, aimed | reads_others | tests_shapes | needs_attack, "Turned to the target, the hit of its `attack` state (or else of its first state with one) would touch it."},
        {"inside", ExprOp::inside, flag, {{"shape", Type::shape}, {"point", point}}, needs_body | tests_shapes, "A point or a creature is within one of its `shapes`."},
        {"threatened", ExprOp::threatened, flag, {group}, needs_body | reads_others | tests_shapes, "It stands where the attack of one of these would strike, as they now face."},
        {"held", ExprOp::held, flag, {{"action", Type::action}}, of_others, "Its player holds this action."},
        {"pressed", ExprOp::pressed, flag, {{"action", Type::action}}, anywhere, "Its player pressed this action in this tick, or during the hit-stop before it."},
        {"axis", ExprOp::axis, number, {{"axis", Type::axis}}, of_others, "Its player's axis, from -1 to 1."},
        {"steering", ExprOp::steering, flag, {}, of_others, "Its player gives a direction, by buttons or by stick."},
        {"pointer", ExprOp::pointer, point, {}, anywhere, "The place in the level that its player points at."},
        {"nearest", ExprOp::nearest, creature, {group, where}, needs_body, "The nearest other living creature of a kind, team or tag, or none. The group `foes` is every team but its own."},
        {"first", ExprOp::first, creature, {group, where}, anywhere, "The oldest living creature of a group that meets the condition, or none. With no condition it is the oldest, dead or alive, and so is a group's bare name: `hero.health`."},
        {"count", ExprOp::count, number, {group, where}, anywhere, "How many creatures of a group meet the condition. One that is dying counts until it is gone; a corpse that stays does not."},
        {"all", ExprOp::all, Type::crowd, {group, where}, anywhere, "Every living creature of a group that meets the condition: for `send`, or to set a variable of each, as in `all(bat).health = 0`."},
        {"tile", ExprOp::tile, number, {}, same_for_all, "A tile's side, in pixels."},
        {"my_tile", ExprOp::my_tile, point, {}, bodily, "Where a creature of the legend would stand on the tile that this one is on."},
        {"tile_at", ExprOp::tile_at, Type::name, {{"point", point}}, anywhere, "The `name` of the tile there; `solid` outside the level."},
        {"centre", ExprOp::centre, point, {}, anywhere, "The middle of the level."},
        {"clock", ExprOp::clock, number, {}, same_for_all, "Seconds of play in this level."},
        {"dt", ExprOp::dt, number, {}, anywhere, "The seconds in a tick, for counting down: `alarm = max(alarm - dt, 0)`."},
        {"level_number", ExprOp::level_number, number, {}, anywhere, "The present level, from 0."},
        {"last_level", ExprOp::last_level, flag, {}, anywhere, "No level follows this one."},
        {"screen", ExprOp::screen, Type::name, {}, anywhere, "The topmost open screen, or `none`."},
        {"screen_time", ExprOp::screen_time, number, {}, anywhere, "Seconds since that screen opened."},
        {"has_sounds", ExprOp::has_sounds, flag, {}, anywhere, "The game has any sound."},
        {"point", ExprOp::point, point, {{"x", number}, {"y", number}}, same_for_all, "A point."},
        {"random", ExprOp::random, number, {{"low", number}, {"high", number}}, draws, "Any number between the two."},
        {"roll", ExprOp::roll, number, {{"low", number}, {"high", number}}, draws, "A whole number from the one to the other, each as likely."},
        {"chance", ExprOp::chance, flag, {{"share", number}}, draws, "True for this share of the times that it is asked, from 0 to 1."},
        {"random_point", ExprOp::random_point, point, {{"margin", number, true}}, draws, "An open place at least this far from the level's edges; none if 64 tries all meet walls."},
        {"random_in", ExprOp::random_in, point, {{"shape", Type::shape}}, needs_body | draws, "An open place within one of its `shapes`; none if 64 tries all fail."},
        {"min", ExprOp::min, number, {{"a", number}, {"b", number}}, same_for_all, "The smaller."},
        {"max", ExprOp::max, number, {{"a", number}, {"b", number}}, same_for_all, "The larger."},
        {"clamp", ExprOp::clamp, number, {{"a", number}, {"low", number}, {"high", number}}, same_for_all, "The nearest to `a` between the two."},
        {"abs", ExprOp::abs, number, {{"a", number}}, same_for_all, "Without its sign."},
        {"floor", ExprOp::floor, number, {{"a", number}}, same_for_all, "Rounded down to a whole number."},
        {"round", ExprOp::round, number, {{"a", number}}, same_for_all, "The nearest whole number; a half goes up."},
        {"next", ExprOp::next, Type::name, {{"variable", Type::name}}, anywhere, "The name after this variable's value in its list of `vars`; after the last, the first."},
    };
    // clang-format on
    return words;
}

const std::vector<Word<ActionOp>>& action_words() {
    constexpr Type number = Type::number, point = Type::point, nothing = Type::nothing;
    constexpr unsigned alive = needs_body | needs_life, walks = alive | moves | takes_steps,
                       travels = walks | finds_path;
    constexpr unsigned leaps = alive | moves | needs_platformer;
    constexpr Parameter at{"at", point, true}, facing{"facing", number, true}, value{"value", number, true};
    // clang-format off
    static const std::vector<Word<ActionOp>> words = {
        {"go", ActionOp::go, nothing, {{"state", Type::own_state}}, needs_life | changes_only_self, "Asks for a state, or for `gone`. It is taken at the next choice, after `any` and before `go`."},
        {"play", ActionOp::play, nothing, {{"clip", Type::clip}}, alive, "Plays a clip, unless it is already playing. One that has ended starts again."},
        {"spawn", ActionOp::spawn, nothing, {{"kind", Type::kind}, at, facing, {"copies", number, true}, {"spread", number, true}}, needs_life, "Makes creatures in this tick, by default one, here, facing this one's way. Copies fan out over `spread` degrees, and each works out the arguments anew. Any other label sets that variable: `spawn(bomb, range = 3)`."},
        {"send", ActionOp::send, nothing, {{"to", Type::crowd}, {"message", Type::message}, value}, anywhere, "Their `on.MESSAGE` rules run in the next tick."},
        {"emit", ActionOp::emit, nothing, {{"name", Type::label}, value}, anywhere, "Adds an event for the program's C++ and the trace."},
        {"steer", ActionOp::steer, nothing, {}, walks | reads_steering | changes_only_self, "Walks the way that its player points. A platformer also jumps, climbs and drops as its player says."},
        {"move", ActionOp::move, nothing, {{"degrees", number}}, walks | changes_only_self, "Walks in a direction."},
        {"move_to", ActionOp::move_to, nothing, {{"point", point}}, travels | changes_only_self, "Walks to a point, round walls, and stops exactly on it. If it cannot get there, it stops as near as it can and is `blocked`."},
        {"chase", ActionOp::chase, nothing, {{"stand_off", number, true}}, travels | needs_target | changes_only_self, "Walks to the target, seen or not, round walls, until they touch, or are this far apart with no wall between."},
        {"keep_distance", ActionOp::keep_distance, nothing, {{"near", number}, {"far", number}}, travels | needs_target | changes_only_self, "Faces the target, and walks on or backs away to stay between the two distances."},
        {"flee", ActionOp::flee, nothing, {}, walks | needs_target | changes_only_self, "Walks away from the target."},
        {"avoid", ActionOp::avoid, nothing, {{"group", Type::group}}, walks, "If it is `threatened` by these, takes the shortest straight way out, of up to four tiles. If not, it holds back from a step into their way; so put it after the other walking."},
        {"wander", ActionOp::wander, nothing, {{"range", number, true}}, walks | changes_only_self, "Walks on, and turns at random about every second and at walls; towards `home` when it is further from there than this."},
        {"patrol", ActionOp::patrol, nothing, {}, travels | follows_route, "Walks its `route` from point to point, round walls, and passes over a point that it cannot reach."},
        {"face", ActionOp::face, nothing, {{"point", point}}, alive | changes_only_self, "Turns to a point or a creature."},
        {"push", ActionOp::push, nothing, {{"x", number}, {"y", number}}, needs_body | moves | changes_only_self, "Adds a speed, in pixels a second, which `body.drag` wears away."},
        {"jump", ActionOp::jump, nothing, {}, leaps, "Jumps its full height, if it has a jump left."},
        {"bounce", ActionOp::bounce, nothing, {{"height", number}}, leaps, "Flies so many pixels up, wherever it is, and uses no jump."},
        {"drop", ActionOp::drop, nothing, {}, leaps, "Drops through the one-way floor that it stands on."},
        {"dash", ActionOp::dash, nothing, {}, leaps, "Dashes `body.dash_distance` pixels the way that it faces; in the air, once until it stands again."},
        {"hunt", ActionOp::hunt, nothing, {{"creature", Type::creature}}, needs_body | needs_sight, "Makes it the target, and a foe whatever its team, until it dies or `hunt(none)`. It `hears` that one all the while, so a stock monster gives chase."},
        {"noise", ActionOp::noise, nothing, {{"loudness", number, true}}, alive, "Is heard, through walls, by each creature within its `senses.hearing` times this. Default 1."},
        {"call_for_help", ActionOp::call_for_help, nothing, {}, alive | needs_sight, "Tells its team, within `senses.call`, where it last saw its target."},
        {"set_tile", ActionOp::set_tile, nothing, {{"point", point}, {"tile", Type::tile}}, needs_life, "Puts the legend's tile of that `name` there, after all have thought."},
        {"next_level", ActionOp::next_level, nothing, {}, needs_life, "Starts the next level as this tick ends. After the last, it opens the screen `win`."},
        {"load_level", ActionOp::load_level, nothing, {{"number", number}}, needs_life, "Starts that level, or the nearest that there is."},
        {"retry", ActionOp::retry, nothing, {}, anywhere, "Starts this level again, with the game's variables as they were when it began."},
        {"restart", ActionOp::restart, nothing, {}, anywhere, "Starts the game afresh at level 0. Like `retry`, it leaves the variables in `keep` alone."},
        {"quit", ActionOp::quit, nothing, {}, anywhere, "Closes the window."},
        {"open", ActionOp::open, nothing, {{"screen", Type::screen}}, anywhere, "Opens it over any others as this tick ends, unless it is open. A new level closes them all."},
        {"close", ActionOp::close, nothing, {}, anywhere, "Closes the topmost screen as this tick ends."},
        {"sound", ActionOp::sound, nothing, {{"sound", Type::sound}, {"volume", number, true}}, anywhere, "Plays it once, from where the creature is. Volume 1 is as it was recorded."},
        {"music", ActionOp::music, nothing, {{"sound", Type::sound}}, anywhere, "Plays it in a loop, in place of the music before. `music(none)` ends it."},
        {"particles", ActionOp::particles, nothing, {{"name", Type::effect}, at, facing}, anywhere, "Throws out a burst of game.toml's `particles` of that name."},
        {"shake", ActionOp::shake, nothing, {{"pixels", number}, {"seconds", number, true}}, anywhere, "Shakes the picture, less and less. Default 0.3 seconds."},
        {"fade", ActionOp::fade, nothing, {{"darkness", number}, {"seconds", number, true}}, anywhere, "Goes to this darkness, from 0 = clear to 1 = black, and stays there, even into the next level. Default 0.5 seconds."},
    };
    // clang-format on
    return words;
}

unsigned traits_of(ExprOp op) {
    // A function of the program's own may do anything.
    if (op == ExprOp::extension) return draws | reads_others;
    if (op == ExprOp::variable || op == ExprOp::member) return 0;
    return op < ExprOp::extension ? same_for_all : traits_in(expression_words(), op);
}

unsigned traits_of(ActionOp op) { return traits_in(action_words(), op); }

const std::vector<BuiltinVariable>& builtin_variables() {
    static const std::vector<BuiltinVariable> variables = {
        {"health", Type::number,
         "Starts as the key of this name. Hits take from it, and at 0 the creature is [dead](rules.md#the-dead)."},
        {"max_health", Type::number, "Starts equal to `health`."},
        {"goal", Type::point, "Where it means to go; none at first. The stock player sets it at a tap."},
        {"home", Type::point, "Where it was spawned."},
        {"last_seen", Type::point, "Where it last saw or heard of its target; none at first."},
        {"route", Type::number,
         "Which of the [routes](levels.md#routes) of the level is its own, from 1; or 0 for none."},
        {"waypoint", Type::number, "The point of that route that `patrol` is walking to, from 0."},
        {"clip_speed", Type::number, "Starts as the key of this name."},
        {"body.speed", Type::number, "Likewise."},
        {"body.acceleration", Type::number, "Likewise."},
        {"body.gravity", Type::number, "Likewise."},
        {"body.jump_height", Type::number, "Likewise. Gravity stays as it is, so a higher jump takes longer."},
        {"body.jumps", Type::number, "Likewise."},
        {"senses.sight", Type::number, "Likewise."},
        {"senses.field", Type::number, "Likewise."},
        {"senses.hearing", Type::number, "Likewise."},
        {"senses.call", Type::number, "Likewise."},
        {"sound_volume", Type::number, "The game's; from 0 to 100, and kept between runs. Starts at 80."},
        {"music_volume", Type::number, "Likewise. Starts at 60."},
        {"look_speed", Type::number,
         "Likewise: how fast the mouse turns. Starts at 100 in the first person, and is 0 in other views."},
    };
    return variables;
}

const std::vector<BuiltinMessage>& builtin_messages() {
    // clang-format off
    static const std::vector<BuiltinMessage> messages = {
        {"hit", MessageId::hit, "A hit landed on it. `other` is the attacker, or whoever a shot or weapon with no team belongs to."},
        {"strike", MessageId::strike, "Its own hit landed on `other`."},
        {"touch.GROUP", MessageId::first_touch, "In each tick that its body meets that of `other`, of this kind, team or tag, at any speed, while both are alive. It stops once the creature has asked for a state."},
        {"noise", MessageId::noise, "It heard the `noise` of `other`, at `event.point`."},
        {"help", MessageId::help, "`other` called for help, and last saw its target at `event.point`."},
        {"jump", MessageId::jump, "A platformer jumped. `event.value` is 1 from the ground or a wall, and 2 or more in the air."},
        {"land", MessageId::land, "It landed, at `event.value` pixels a second."},
        {"dash", MessageId::dash, "It began a dash."},
        {"hazard", MessageId::hazard, "In each tick that it touches a hazard tile. One that has no rule for this loses all its health."},
        {"fall_out", MessageId::fall_out, "Likewise, while it is below the level."},
        {"frame.NUMBER", MessageId::first_frame, "This frame of its clip began. `frame.middle` is the middle one."},
        {"tap", MessageId::tap, "Its player tapped or clicked at `event.point`."},
        {"press.ACTION", MessageId::first_press, "Its player pressed this action."},
        {"release.ACTION", MessageId::first_release, "Its player let it go."},
        {"level", MessageId::level, "In game.toml: a level has begun."},
        {"NAME", MessageId::first_named, "An event on a frame of its art, or what `other` did `send`, with `event.value`."},
    };
    // clang-format on
    return messages;
}

std::string_view describe(Type type) {
    switch (type) {
        case Type::number: return "a number";
        case Type::flag: return "true or false";
        case Type::point: return "a point";
        case Type::creature: return "a creature";
        case Type::name:
        case Type::label: return "a name";
        case Type::crowd: return "many creatures";
        case Type::kind: return "a kind of creature";
        case Type::tile: return "a tile";
        case Type::group: return "a kind, team or tag";
        case Type::own_state: return "a state";
        case Type::clip: return "a clip";
        case Type::shape: return "a shape";
        case Type::action: return "an action";
        case Type::axis: return "an axis";
        case Type::message: return "a message";
        case Type::sound: return "a sound";
        case Type::effect: return "particles";
        case Type::screen: return "a screen";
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

}  // namespace bestiary::language
