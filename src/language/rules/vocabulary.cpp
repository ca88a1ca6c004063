// The tables of the rule language's built-in words and messages. The text in each row becomes that word's
// entry in docs/reference.md.
#include "language/rules/vocabulary.h"

namespace bestiary::language {
namespace {

template <typename Id>
unsigned properties_in(const std::vector<Word<Id>>& words, Id id) {
    for (const Word<Id>& word : words) {
        if (word.id == id) return word.properties;
    }
    return 0;
}

HandlerLimit before_hit() { return {{MessageId::incoming}, "has a meaning only in on.incoming; move it there"}; }

}  // namespace

const std::vector<Word<ExprOp>>& expression_words() {
    constexpr Type number = Type::number, flag = Type::flag, point = Type::point, creature = Type::creature;
    constexpr unsigned aimed = needs_body | needs_target, footing = needs_body | reads_movement_state;
    constexpr Parameter group{"group", Type::group}, where{"where", flag, true}, slot{"slot", number, true};
    using M = MessageId;
    static const HandlerLimit with_other{
        {M::hit, M::incoming, M::strike, M::noise, M::help, M::first_touch, M::first_named},
        "has a meaning only in on.hit, on.touch and the like; use target, or set a variable there"};
    static const HandlerLimit with_point{{M::tap, M::noise, M::help},
                                         "has a meaning only in on.tap, on.noise and on.help; set a variable there"};
    static const HandlerLimit with_damage{
        {M::hit, M::incoming, M::strike},
        "has a meaning only in on.hit, on.incoming and on.strike; set a variable there"};
    static const HandlerLimit with_value{
        {M::jump, M::land, M::wall, M::first_named},
        "has a meaning only in on.jump, on.land, on.wall and the on.NAME of a send; set a variable there"};
    static const HandlerLimit with_normal{{M::wall}, "has a meaning only in on.wall; set a variable there"};
    // clang-format off
    static const std::vector<Word<ExprOp>> words = {
        {"self", ExprOp::self, creature, {}, anywhere, "The creature whose rule is running."},
        {"game", ExprOp::game, creature, {}, same_for_all, "The object that runs the rules of game.toml and holds its variables. It lasts from one level to the next."},
        {"level", ExprOp::level, creature, {}, same_for_all, "The object that runs the current level's rules and holds its variables."},
        {"owner", ExprOp::owner, creature, {}, stable, "The creature that spawned this creature."},
        {"target", ExprOp::target, creature, {}, aimed, "The creature's current target, which is set by the action `hunt`, or otherwise by the key `target`."},
        {"other", ExprOp::other, creature, {}, of_the_rule, "In an `on` rule, the other creature that is involved, such as the attacker in `on.hit`. The table of messages says who it is for each message.", with_other},
        {"it", ExprOp::it, creature, {}, same_for_all | of_the_rule | only_in_selector, "In the arguments of a selector such as `count`, the creature or the row that is being tested. In an element that has `each`, it is the element's row."},
        {"event.point", ExprOp::event_point, point, {}, of_the_rule, "In `on.tap`, `on.noise` or `on.help`, the position in the level that the message is about.", with_point},
        {"event.damage", ExprOp::event_damage, number, {}, of_the_rule, "In `on.hit`, `on.incoming` or `on.strike`, the damage of the hit. `on.incoming` can change it.", with_damage},
        {"event.knockback", ExprOp::event_knockback, number, {}, of_the_rule, "In `on.incoming`, the knockback of the hit, in pixels per second. The rule can change it.", before_hit()},
        {"event.stop", ExprOp::event_stop, number, {}, of_the_rule, "In `on.incoming`, the hit-stop of the hit, in seconds. The rule can change it.", before_hit()},
        {"event.bounce", ExprOp::event_bounce, number, {}, of_the_rule, "In `on.incoming`, how many pixels upward the hit launches the creature. The rule can change it.", before_hit()},
        {"event.weapon", ExprOp::event_weapon, creature, {}, of_the_rule, "In `on.incoming`, the creature whose hit this is: a shot, a weapon, or else the attacker itself.", before_hit()},
        {"event.normal", ExprOp::event_normal, point, {}, of_the_rule, "In `on.wall`, the direction that points out of the wall, as a point whose length is 1.", with_normal},
        {"event.value", ExprOp::event_value, number, {}, of_the_rule, "In `on.NAME`, the value that was passed to `send`, or 0 if there was none. `on.jump`, `on.land` and `on.wall` also set it; see the table of messages.", with_value},
        {"copy", ExprOp::copy, number, {}, same_for_all | of_the_rule | only_in_spawn, "In the arguments of `spawn`, the index of the copy that is being made, counted from 0."},
        {"kind", ExprOp::kind, Type::name, {}, needs_body | stable, "The name of the creature's kind, as in `other.kind == bat`."},
        {"is", ExprOp::is, flag, {group}, needs_body | stable, "True if the creature is of this kind or team, or has this tag, as in `other.is(players)`."},
        {"state", ExprOp::state, Type::name, {}, stable, "The name of the creature's current state, as in `it.state == idle`."},
        {"time", ExprOp::time, number, {}, stable, "How many seconds the creature has been in its current state."},
        {"done", ExprOp::done, flag, {}, anywhere, "True once the current clip has played to its end. A state that has no clip of its own is done after half a second. It is about the clip even in a state that has `steps`."},
        {"frame", ExprOp::frame, number, {}, needs_body, "The index of the current frame of the clip, counted from 0."},
        {"every", ExprOp::every, flag, {{"seconds", number}}, anywhere, "A repeating timer, which is true for one tick each time that this many seconds have passed. In a state's rule, it counts from the start of the state. In any other rule, it counts from when the creature spawned."},
        {"struck", ExprOp::struck, flag, {}, needs_body, "True if the creature's own `hit` has landed since the current state began."},
        {"was_hit", ExprOp::was_hit, flag, {}, needs_body, "True if a hit landed on the creature in the previous tick."},
        {"position", ExprOp::position, point, {}, needs_body | stable, "The creature's position: the centre of its footprint, or its feet in the side view. Setting it teleports the creature, after every creature has run its rules for the tick."},
        {"middle", ExprOp::middle, point, {}, needs_body | stable, "The centre of the creature's body. It differs from `position` only in the side view."},
        {"x", ExprOp::x, number, {}, needs_body | stable, "The x coordinate of the creature's position. Every point also has `.x` and `.y`."},
        {"y", ExprOp::y, number, {}, needs_body | stable, "The y coordinate of the creature's position."},
        {"facing", ExprOp::facing, number, {}, needs_body, "The direction that the creature faces, in degrees clockwise, where 0 is right. A rule can set it, as in `facing += 180`."},
        {"velocity", ExprOp::velocity, point, {}, needs_body | stable, "How fast the creature really moved in the last tick, in pixels per second. That includes pushes and falling."},
        {"moving", ExprOp::moving, flag, {}, needs_body, "True while the creature is walking. Being pushed does not count."},
        {"arrived", ExprOp::arrived, flag, {}, needs_body, "True if the last `move_to`, `chase` or `keep_distance` in the current state has reached its destination, or will reach it in this tick."},
        {"blocked", ExprOp::blocked, flag, {}, needs_body, "True if a wall, a solid creature or the edge of the level stopped the creature's last step. It is also true if the creature cannot get any closer to its destination."},
        {"grounded", ExprOp::grounded, flag, {}, footing, "True while the creature stands on a floor. It is always true for a body that is not a platformer and has no [height](games.md#height)."},
        {"rising", ExprOp::rising, flag, {}, footing, "True while the creature is in the air and moving up."},
        {"falling", ExprOp::falling, flag, {}, footing, "True while the creature is in the air and moving down."},
        {"climbing", ExprOp::climbing, flag, {}, footing, "True while the creature is on a ladder."},
        {"clinging", ExprOp::clinging, flag, {}, footing, "True while the creature is sliding down a wall that it can jump off."},
        {"dashing", ExprOp::dashing, flag, {}, footing, "True while the creature is in a `dash`."},
        {"has_way", ExprOp::has_way, flag, {}, needs_body, "True while the creature is a platformer that has found a path to its destination, and has not arrived yet."},
        {"ahead", ExprOp::ahead, point, {{"pixels", number}, {"down", number, true}}, needs_body, "The point that is this many pixels in front of the creature. `down` moves it down in the picture of the creature facing right, and turns with art that rotates, so `ahead(12, -2)` can be a gun's muzzle. Grid, isometric and first-person games ignore `down`."},
        {"angle_to", ExprOp::angle_to, number, {{"point", point}}, needs_body, "The direction from the creature to a point or to another creature, in degrees. If the argument is `none`, the result is the creature's own facing."},
        {"sees", ExprOp::sees, flag, {}, needs_body | needs_sight, "True if the creature's target is within `senses.sight` and `senses.field`, and nothing solid blocks the line of sight."},
        {"hears", ExprOp::hears, flag, {}, needs_body | needs_sight, "True if, in the previous tick, the creature heard its target's `noise` or a teammate's `call_for_help`."},
        {"lost", ExprOp::lost, number, {}, needs_body | needs_sight, "How many seconds ago the creature last saw or heard about its target. If it never has, the number is very large."},
        {"distance", ExprOp::distance, number, {{"to", point, true}}, aimed, "The distance in pixels from the creature's position to its target's position, or to the given point. If there is no target or point, the number is very large."},
        {"in_reach", ExprOp::in_reach, flag, {}, aimed | reads_others | tests_shapes | needs_attack, "True if the creature's attack would touch its target if the creature turned to face it. The attack is the `hit` of the state `attack`, or else of the first state that has a `hit`."},
        {"inside", ExprOp::inside, flag, {{"shape", Type::shape}, {"point", point}}, needs_body | tests_shapes, "True if a point or a creature is inside the named one of this creature's `shapes`."},
        {"threatened", ExprOp::threatened, flag, {group}, needs_body | reads_others | tests_shapes, "True if the creature stands where the attack of a member of this group would hit, given the direction that the member now faces."},
        {"held", ExprOp::held, flag, {{"action", Type::action}}, anywhere, "True while the creature's player holds this input action."},
        {"pressed", ExprOp::pressed, flag, {{"action", Type::action}}, anywhere, "True if the creature's player pressed this input action in this tick, or during the hit-stop just before it."},
        {"axis", ExprOp::axis, number, {{"axis", Type::axis}}, anywhere, "The value of one of the input axes of the creature's player, from -1 to 1."},
        {"steering", ExprOp::steering, flag, {}, anywhere, "True while the creature's player is giving a direction, with buttons or with a stick."},
        {"pointer", ExprOp::pointer, point, {}, anywhere, "The position in the level that the creature's player is pointing at."},
        {"aim", ExprOp::aim, number, {}, needs_body | reads_others, "The direction in which the creature's player [aims](controls.md#aiming), in degrees. It follows the mouse, the right stick or a second touch stick, whichever was used last. Until one is used, it is the way that the creature walks or faces."},
        {"nearest", ExprOp::nearest, creature, {group, where}, needs_body, "The nearest other living creature of a kind, team or tag that meets the condition, or `none`. The group `foes` is every team except the creature's own."},
        {"first", ExprOp::first, creature, {group, where}, anywhere, "The oldest living creature of a group that meets the condition, or `none`. Without a condition, it is the oldest member whether dead or alive. A group's name on its own means the same, as in `hero.health`. For a table, it is the first row that meets the condition."},
        {"count", ExprOp::count, number, {group, where}, anywhere, "The number of creatures of a group, or of rows of a table, that meet the condition. A dying creature is counted until it is removed, but a corpse that stays in the level is not counted."},
        {"sum", ExprOp::sum, number, {group, {"number", number}, where}, anywhere, "The total of a number over the living creatures of a group, or the rows of a table, that meet the condition, as in `sum(items, bag[it] * it.price)`."},
        {"pick", ExprOp::pick, creature, {group, where, {"weight", number, true}}, draws, "A random row of a table, or a random living creature of a group, that meets the condition, or `none`. A row's chance is in proportion to `weight`, whose default is the table's column `weight`, or else 1. Pass it by name, as in `pick(items, weight = it.rarity)`."},
        {"all", ExprOp::all, Type::crowd, {group, where}, anywhere, "Every living creature of a group that meets the condition. Use it with `send` or `damage`, or to set a variable of each, as in `all(bat).health = 0`. For a table, it sets a variable for every row that meets the condition, as in `bag[all(items)] = 0`."},
        {"tile", ExprOp::tile, number, {}, same_for_all, "The width and height of a tile, in pixels."},
        {"my_tile", ExprOp::my_tile, point, {}, needs_body, "The creature's position, snapped to its tile. It is the point at which a legend entry would spawn a creature on that tile."},
        {"tile_at", ExprOp::tile_at, Type::name, {{"point", point}}, anywhere, "The `name` of the tile at a point. Outside the level, the result is `solid`."},
        {"centre", ExprOp::centre, point, {}, anywhere, "The point at the centre of the level."},
        {"clock", ExprOp::clock, number, {}, same_for_all, "How many seconds the current level has been played."},
        {"dt", ExprOp::dt, number, {}, anywhere, "The length of one tick, in seconds. Use it to change something at a steady rate, as in `health += 2 * dt`."},
        {"level_number", ExprOp::level_number, number, {}, anywhere, "The index of the current level, counted from 0."},
        {"level_name", ExprOp::level_name, Type::name, {}, anywhere, "The `name` of the current level, as in `level_name == cellar`."},
        {"level_title", ExprOp::level_title, Type::name, {}, anywhere, "The `title` of the current level, for showing to the player."},
        {"last_level", ExprOp::last_level, flag, {}, anywhere, "True if the current level is the last one."},
        {"screen", ExprOp::screen, Type::name, {}, anywhere, "The name of the topmost open screen, or `none`."},
        {"screen_time", ExprOp::screen_time, number, {}, anywhere, "How many seconds the topmost screen has been open."},
        {"has_sounds", ExprOp::constant, flag, {}, anywhere, "True if the game has at least one sound."},
        {"has_translations", ExprOp::constant, flag, {}, anywhere, "True if the game has more than one [language](whole-game/translation.md)."},
        {"language_name", ExprOp::constant, Type::name, {}, anywhere, "In a text, the name of the player's language in that language, such as Français. To test the language in a rule, write `game.language == fr`."},
        {"play_time", ExprOp::play_time, number, {}, same_for_all, "How many seconds the game has been played since it began or restarted, without pauses. A save holds it."},
        {"has_save", ExprOp::has_save, flag, {slot}, same_for_all, "True if this [save slot](saves.md) holds a save. The default is slot 0."},
        {"saved_level", ExprOp::saved_level, number, {slot}, same_for_all, "The `level_number` of the save in this slot, or 0 if the slot is empty."},
        {"saved_place", ExprOp::saved_place, Type::name, {slot}, same_for_all, "The `level_title` of the save in this slot, or `none` if the slot is empty."},
        {"saved_time", ExprOp::saved_time, number, {slot}, same_for_all, "The `play_time` of the save in this slot, or 0 if the slot is empty."},
        {"autosaving", ExprOp::autosaving, flag, {}, same_for_all, "True if closing the game now would [save it](saves.md#autosave) for the next run."},
        {"point", ExprOp::point, point, {{"x", number}, {"y", number}}, same_for_all, "Makes a point from its two coordinates."},
        {"random", ExprOp::random, number, {{"low", number}, {"high", number}}, draws, "A random number between `low` and `high`."},
        {"roll", ExprOp::roll, number, {{"low", number}, {"high", number}}, draws, "A random whole number from `low` to `high` inclusive, each equally likely."},
        {"chance", ExprOp::chance, flag, {{"share", number}}, draws, "True at random, with a probability of `share`, from 0 to 1, each time that it is evaluated."},
        {"random_point", ExprOp::random_point, point, {{"margin", number, true}}, draws, "A random point outside any wall, at least `margin` pixels from the edges of the level. The result is `none` if 64 attempts all land in walls."},
        {"random_in", ExprOp::random_in, point, {{"shape", Type::shape}}, needs_body | draws, "A random point outside any wall, within the named one of the creature's `shapes`. The result is `none` if 64 attempts all fail."},
        {"min", ExprOp::min, number, {{"a", number}, {"b", number}}, same_for_all, "The smaller of two numbers."},
        {"max", ExprOp::max, number, {{"a", number}, {"b", number}}, same_for_all, "The larger of two numbers."},
        {"clamp", ExprOp::clamp, number, {{"a", number}, {"low", number}, {"high", number}}, same_for_all, "The number `a`, limited to the range from `low` to `high`."},
        {"mix", ExprOp::mix, Type::color, {{"from", Type::color}, {"to", Type::color}, {"amount", number}}, same_for_all, "A colour between two others: `from` when `amount` is 0 or less, and `to` when it is 1 or more."},
        {"abs", ExprOp::abs, number, {{"a", number}}, same_for_all, "The absolute value of a number."},
        {"floor", ExprOp::floor, number, {{"a", number}}, same_for_all, "A number rounded down to a whole number."},
        {"round", ExprOp::round, number, {{"a", number}}, same_for_all, "A number rounded to the nearest whole number. A half is rounded up."},
        {"sqrt", ExprOp::sqrt, number, {{"a", number}}, same_for_all, "The square root of a number. That of a negative number is 0."},
        {"sin", ExprOp::sin, number, {{"degrees", number}}, same_for_all, "The sine of an angle."},
        {"cos", ExprOp::cos, number, {{"degrees", number}}, same_for_all, "The cosine of an angle."},
        {"length", ExprOp::length, number, {{"point", point}}, same_for_all, "The length of a point, taken as a vector, as in `length(velocity)`."},
        {"direction", ExprOp::direction, point, {{"degrees", number}}, same_for_all, "The vector of length 1 that points in this direction, as in `position + direction(45) * 20`."},
        {"angle", ExprOp::angle, number, {{"point", point}}, same_for_all, "The direction of a vector, in degrees from 0 up to 360. It is the opposite of `direction`."},
        {"next", ExprOp::next, Type::name, {{"variable", Type::name}}, anywhere, "For a variable that is declared with a list of names, or that holds a row, the name that follows its current value in that list or table. After the last name comes the first."},
        {"previous", ExprOp::previous, Type::name, {{"variable", Type::name}}, anywhere, "The opposite of `next`: the name that comes before the variable's current value. Before the first name comes the last."},
    };
    // clang-format on
    return words;
}

const std::vector<Word<ActionOp>>& action_words() {
    constexpr Type number = Type::number, point = Type::point, nothing = Type::nothing;
    constexpr unsigned alive = needs_body | needs_life, walks = alive | moves | takes_steps,
                       travels = walks | finds_path;
    constexpr unsigned leaps = alive | moves | needs_platformer, lifts = alive | moves | leaves_ground;
    constexpr Parameter at{"at", point, true}, facing{"facing", number, true}, value{"value", number, true};
    constexpr Parameter slot{"slot", number, true};
    // clang-format off
    static const std::vector<Word<ActionOp>> words = {
        {"go", ActionOp::go, nothing, {{"state", Type::own_state}}, needs_life | changes_only_self, "Requests a change to this state, or to `gone`. The change happens when transitions are next checked, with priority below `any` and above the state's `go` list."},
        {"wait", ActionOp::wait, nothing, {{"seconds", number}}, only_in_steps, "In a state's `steps`, pauses the steps for this many seconds."},
        {"wait_until", ActionOp::wait_until, nothing, {{"condition", Type::flag}}, only_in_steps, "In a state's `steps`, pauses the steps until the condition is true."},
        {"play", ActionOp::play, nothing, {{"clip", Type::clip}}, alive, "Plays an animation clip, unless that clip is already playing. A clip that has ended starts again."},
        {"spawn", ActionOp::spawn, nothing, {{"kind", Type::kind}, at, facing, {"copies", number, true}, {"spread", number, true}}, needs_life, "Creates creatures in this tick. By default it creates one, with this creature's position and facing. Several `copies` fan out over `spread` degrees, and the arguments are evaluated again for each. Any other named argument sets that variable of the new creature, as in `spawn(bomb, range = 3)`. A variable can be given the new creature, as in `pet = spawn(wolf)`."},
        {"send", ActionOp::send, nothing, {{"to", Type::crowd}, {"message", Type::message}, value}, anywhere, "Sends a message to a creature, or to `all` of a group. The receivers' `on.MESSAGE` rules run in the next tick."},
        {"damage", ActionOp::damage, nothing, {{"creature", Type::crowd}, {"amount", number}}, anywhere, "Hits a creature, or `all` of a group, in this tick, wherever it is and whatever its team. The hit has no knockback or hit-stop. Like any hit, it runs `on.incoming` and `on.hit`, and misses a creature that is invulnerable."},
        {"refuse", ActionOp::refuse, nothing, {}, anywhere, "In `on.incoming`, cancels the hit, which then leaves no damage, knockback, flash or hit-stop. The rest of this rule runs, but no later rule of `on.incoming` does.", before_hit()},
        {"emit", ActionOp::emit, nothing, {{"name", Type::label}, value}, anywhere, "Adds a named event, which appears in the trace and which the game's C++ program can read."},
        {"steer", ActionOp::steer, nothing, {}, walks | reads_steering | changes_only_self, "Walks in the direction of the player's input. A platformer also jumps, climbs and drops according to that input. Outside the side view, a creature jumps if it has the key `body.jump_height`."},
        {"move", ActionOp::move, nothing, {{"degrees", number}}, walks | changes_only_self, "Walks in a direction, given in degrees."},
        {"move_to", ActionOp::move_to, nothing, {{"point", point}}, travels | changes_only_self, "Walks to a point, finding a path around walls, and stops exactly on it. If the point cannot be reached, the creature stops as close as it can, and `blocked` is true."},
        {"chase", ActionOp::chase, nothing, {{"stand_off", number, true}}, travels | needs_target | changes_only_self, "Walks to the target, whether or not it is visible, finding a path around walls. The creature stops when the two touch, or when they are `stand_off` pixels apart with no wall between them."},
        {"keep_distance", ActionOp::keep_distance, nothing, {{"near", number}, {"far", number}}, travels | needs_target | changes_only_self, "Faces the target, and approaches it or backs away so as to stay between `near` and `far` pixels from it."},
        {"flee", ActionOp::flee, nothing, {}, walks | needs_target | changes_only_self, "Walks away from the target."},
        {"avoid", ActionOp::avoid, nothing, {{"group", Type::group}}, walks, "Dodges the attacks of a group. If the creature is `threatened` by the group, it takes the shortest straight path to safety, of up to four tiles. Otherwise, this cancels any step that would lead into an attack, so put it after the other movement actions."},
        {"wander", ActionOp::wander, nothing, {{"range", number, true}}, walks | changes_only_self, "Walks forward, and turns at random about once a second and at walls. When the creature is more than `range` pixels from `home`, it turns towards `home`."},
        {"patrol", ActionOp::patrol, nothing, {}, travels | follows_route, "Walks the creature's `route` from waypoint to waypoint, finding a path around walls. A waypoint that cannot be reached is skipped."},
        {"face", ActionOp::face, nothing, {{"point", point}, {"rate", number, true}}, alive | changes_only_self, "Turns to face a point or a creature. With `rate`, it turns by at most that many degrees per second, so put it in `do`. A body that faces only two or four ways always turns at once."},
        {"push", ActionOp::push, nothing, {{"x", number}, {"y", number}}, needs_body | moves | changes_only_self, "Adds an impulse to the creature's velocity, in pixels per second. One point can stand for both numbers. `body.drag` then wears it off."},
        {"jump", ActionOp::jump, nothing, {}, lifts, "Jumps to the full jump height, if the creature has a jump left."},
        {"bounce", ActionOp::bounce, nothing, {{"height", number}}, lifts, "Launches the creature this many pixels upward, whether or not it is on the ground. It does not use up a jump."},
        {"drop", ActionOp::drop, nothing, {}, leaps, "Drops through the one-way platform that the creature is standing on."},
        {"dash", ActionOp::dash, nothing, {}, leaps, "Dashes `body.dash_distance` pixels in the direction that the creature faces. In the air, the creature can dash only once until it lands."},
        {"hunt", ActionOp::hunt, nothing, {{"creature", Type::creature}}, needs_body | needs_sight, "Makes another creature the target, and an enemy whatever its team, until that creature dies or a rule runs `hunt(none)`. `hears` is true for all that time, so a stock monster gives chase."},
        {"noise", ActionOp::noise, nothing, {{"loudness", number, true}}, alive, "Makes a noise that passes through walls. Each creature hears it within its own `senses.hearing` multiplied by `loudness`, whose default is 1."},
        {"call_for_help", ActionOp::call_for_help, nothing, {}, alive | needs_sight, "Tells the teammates within `senses.call` where the creature last saw its target."},
        {"set_tile", ActionOp::set_tile, nothing, {{"point", point}, {"tile", Type::tile}}, needs_life, "Replaces the tile at a point with the legend's tile of this `name`. The change happens after every creature has run its rules for the tick."},
        {"stamp", ActionOp::stamp, nothing, {{"name", Type::stamp}, {"point", point}}, needs_life, "[Lays a map](whole-game/generated-levels.md#stamping-a-map-into-a-level) of game.toml's `stamps` into the level, with its tiles, art and creatures. Its top left tile goes on the tile at the point. The change happens after every creature has run its rules for the tick."},
        {"next_level", ActionOp::next_level, nothing, {}, needs_life, "Starts the next level at the end of this tick. After the last level, it opens the screen `win`."},
        {"load_level", ActionOp::load_level, nothing, {{"level", Type::level}}, needs_life, "Starts the level with this name, or with this index, counted from 0. An index that is out of range starts the first or the last level. The player starts afresh there."},
        {"travel", ActionOp::travel, nothing, {{"level", Type::level}, at}, needs_life, "Takes the players, as they are, to a level at the end of this tick. `at` is a point there, or the name of a kind or a tag whose first member there marks the spot. The default is where that level places its player."},
        {"retry", ActionOp::retry, nothing, {}, anywhere, "Restarts the current level, and restores the game's variables to the values that they had when the level began. Players who had travelled there are as they arrived. The variables in `keep` are not changed."},
        {"restart", ActionOp::restart, nothing, {}, anywhere, "Starts a new game at level 0. The variables in `keep` are not changed."},
        {"quit", ActionOp::quit, nothing, {}, anywhere, "Closes the game's window."},
        {"save", ActionOp::save, nothing, {slot}, anywhere, "[Saves the game](saves.md) at the end of this tick, in a slot from 0 to 15. The default is slot 0, which the stock title screen's Continue loads. Nothing is saved while the screen `title` is open."},
        {"load", ActionOp::load, nothing, {slot}, anywhere, "Loads the save in this slot at the end of this tick, or does nothing if the slot is empty. The default is slot 0. The variables in `keep` and the player's settings are not changed."},
        {"delete_save", ActionOp::delete_save, nothing, {slot}, anywhere, "Empties this save slot at the end of this tick. The default is slot 0."},
        {"rebind", ActionOp::rebind, nothing, {{"action", Type::action}, {"player", number, true}}, anywhere, "Opens the screen `rebind_prompt`, and [binds](whole-game/options.md) the next key or button that is pressed to this input action. `player` is 1 by default."},
        {"reset_controls", ActionOp::reset_controls, nothing, {}, anywhere, "Gives every input action its keys and buttons from `controls` again."},
        {"toggle_full_screen", ActionOp::toggle_full_screen, nothing, {}, anywhere, "Switches full screen on or off."},
        {"open", ActionOp::open, nothing, {{"screen", Type::screen}}, anywhere, "Opens a screen over any other screens at the end of this tick, unless it is already open. Starting a level closes every screen."},
        {"close", ActionOp::close, nothing, {}, anywhere, "Closes the topmost screen at the end of this tick."},
        {"sound", ActionOp::sound, nothing, {{"sound", Type::sound}, {"volume", number, true}, {"pitch", number, true}}, anywhere, "Plays a sound once, from the creature's position. `volume` and `pitch` multiply those that `sounds` in game.toml gives it, and their default is 1. A `pitch` of 2 is twice as fast and an octave higher."},
        {"music", ActionOp::music, nothing, {{"sound", Type::sound}}, anywhere, "Loops a sound as the music, replacing any music that is playing. `music(none)` stops the music."},
        {"particles", ActionOp::particles, nothing, {{"name", Type::effect}, at, facing}, anywhere, "Starts a burst of the named effect from `particles` in game.toml."},
        {"afterimage", ActionOp::afterimage, nothing, {{"color", Type::color, true}, {"seconds", number, true}}, needs_body, "Leaves a [fading copy](looks/effects.md#afterimages) of the creature's picture where it is, for `seconds`, whose default is 0.3. With `color`, the copy is a silhouette of that colour."},
        {"float_text", ActionOp::float_text, nothing, {{"text", Type::text}, {"color", Type::color, true}, {"font", Type::label, true}, at, {"seconds", number, true}}, anywhere, "Shows a [floating text](looks/effects.md#floating-text), which rises and fades in `seconds`, whose default is 0.8. It is a number, a cell, or a text in single quotes, whose placeholders are evaluated now. It starts over the creature's head, or at the point or creature `at`."},
        {"notify", ActionOp::notify, nothing, {{"text", Type::text}, {"seconds", number, true}}, anywhere, "Shows a line of text for some seconds, 3 by default, in place of any that is showing. The text is written in single quotes, or comes from a table. Its placeholders are evaluated as the game's. A screen that pauses, dims or has a menu hides it."},
        {"talk", ActionOp::talk, nothing, {{"node", Type::name}}, anywhere, "Starts a [conversation](whole-game/dialogue.md) at this node of the game's Yarn files, at the end of this tick, unless one is running. In `steps`, the next step waits for that tick to end."},
        {"flash", ActionOp::flash, nothing, {{"color", Type::color, true}, {"seconds", number, true}}, anywhere, "Covers the screen, under the HUD, with a colour that fades away over `seconds`. The defaults are white and 0.2. The player's option `camera.flashing` weakens it."},
        {"shake", ActionOp::shake, nothing, {{"pixels", number}, {"seconds", number, true}}, anywhere, "Shakes the screen by this many pixels, dying down over `seconds`, whose default is 0.3."},
        {"fade", ActionOp::fade, nothing, {{"darkness", number}, {"seconds", number, true}, {"style", Type::label, true}}, anywhere, "Fades the screen to this darkness, from 0 (clear) to 1 (black), over `seconds`, whose default is 0.5. The darkness stays, even into the next level. `style` is `fade`, `wipe` or `iris`. By default, darkness comes as a plain fade and goes as it came."},
        {"slow_motion", ActionOp::slow_motion, nothing, {{"speed", number}, {"seconds", number, true}}, anywhere, "Runs the game in [slow motion](looks/camera.md#slow-motion), at this fraction of its speed, from 0.01 to 1. It ends after `seconds` of real time or, without them, at `slow_motion(1)`."},
    };
    // clang-format on
    return words;
}

unsigned properties_of(ExprOp op) {
    // A function of the program's own may do anything.
    if (op == ExprOp::extension) return draws | reads_others;
    if (op == ExprOp::followed) return reads_others;
    if (op == ExprOp::pick_row || op == ExprOp::or_spawned) return draws;
    if (op == ExprOp::variable || op == ExprOp::row_variable || op == ExprOp::member || op == ExprOp::asker) return 0;
    return op < ExprOp::extension ? same_for_all : properties_in(expression_words(), op);
}

unsigned properties_of(ActionOp op) {
    return op == ActionOp::only_if ? changes_only_self : properties_in(action_words(), op);
}

const std::vector<BuiltinMessage>& builtin_messages() {
    // clang-format off
    static const std::vector<BuiltinMessage> messages = {
        {"hit", MessageId::hit, "A hit has landed on the creature. `other` is the attacker. If the attacker is a shot or a weapon with no team, `other` is the creature that it belongs to."},
        {"incoming", MessageId::incoming, "A hit is about to land on the creature. The rules run at once, and can change the hit or `refuse` it. `other` is the attacker, as in `on.hit`, and `event.weapon` is the shot or the weapon."},
        {"strike", MessageId::strike, "The creature's own hit has landed on `other`. If a shot or a weapon has hit, the message goes to it, and not to the creature that fired or holds it."},
        {"touch.GROUP", MessageId::first_touch, "The creature's body touches that of `other`, which is of this kind, team or tag. The message arrives on every tick of contact, however fast they move, while both are alive. Once the creature has requested a change of state, it gets no more touches in that tick."},
        {"wall", MessageId::wall, "A wall, a solid creature or the edge of the level has stopped all or a part of the creature's move. The message arrives on every tick that this happens. `event.normal` points out of the wall, and `event.value` is the speed at which the creature was moving into it."},
        {"noise", MessageId::noise, "The creature has heard a `noise` that `other` made at `event.point`."},
        {"help", MessageId::help, "`other` has used `call_for_help`. It last saw its target at `event.point`."},
        {"jump", MessageId::jump, "The creature has jumped. `event.value` is 1 for a jump from the ground or a wall, and 2 or more for a jump in the air."},
        {"land", MessageId::land, "The creature has landed. `event.value` is the speed of its fall, in pixels per second."},
        {"dash", MessageId::dash, "A platformer has begun a dash."},
        {"hazard", MessageId::hazard, "A platformer touches a hazard tile or, in a game with [height](games.md#height), a creature stands on one. The message arrives on every tick of contact. A creature that has no rule for it loses all its health."},
        {"fall_out", MessageId::fall_out, "A platformer is below the level. The message arrives on every tick that it is there. A creature that has no rule for it loses all its health."},
        {"frame.NUMBER", MessageId::first_frame, "This frame of the creature's clip has begun. `frame.middle` means the middle frame."},
        {"tap", MessageId::tap, "The creature's player has tapped or clicked at `event.point`."},
        {"press.ACTION", MessageId::first_press, "The creature's player has pressed this input action."},
        {"release.ACTION", MessageId::first_release, "The creature's player has released this input action."},
        {"level", MessageId::level, "A level has begun. Only game.toml gets this message."},
        {"NAME", MessageId::first_named, "A frame of the creature's art has an event of this name, its timer of this name has run out, or `other` has used `send` with this name. `event.value` is the value that was sent."},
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
        case Type::color: return "a colour";
        case Type::text: return "a text";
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
        case Type::stamp: return "a stamp";
        case Type::screen: return "a screen";
        case Type::level: return "a level";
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
