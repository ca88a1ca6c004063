// The compiled form of rules. Expressions are nodes in one table for the whole game, and refer to their operands by
// index. language/rules/vocabulary.cpp documents each named operation.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/math.h>

#include "model/layer.h"
#include "model/variables.h"

namespace bestiary::model {

struct Node;

// A value of any type in the rule language. It needs no type tag, because every type is known at compile time. A number
// is stored as its Number::raw, a flag as 0 or 1, and a point or a colour as `to_value` packs it.
using Value = std::int64_t;

// Saves store the types of variables as these numbers, so a new type of variable must be added after `color`.
enum class Type : std::uint8_t {
    number,
    flag,
    point,
    creature,
    name,  // A row of a table is a name too.
    color,
    // No variable has one of the next four types. They are for parameters, and `crowd` is also the type of `all`.
    crowd,  // One creature, or `all` of a group.
    kind,
    tile,
    text,  // A name that is shown to the player.
    // The remaining types are for parameters whose argument is a name that stands for something else, such as a clip.
    group,
    own_state,  // A state of the creature whose rule it is.
    clip,
    shape,
    action,  // An input action.
    axis,
    message,
    label,  // Any name, which need not be declared.
    sound,
    effect,  // A particle effect.
    stamp,   // A map that the action `stamp` can lay into a level.
    screen,
    level,  // A level's name or number. The value is always the number.
    nothing,
};

// The point `none`. No real point has this value, since a Fixed is never INT32_MIN.
inline constexpr Value no_point = INT64_MIN;

constexpr Value none_of(Type type) { return type == Type::point ? no_point : 0; }
constexpr Value to_value(Vec2 point) {
    return static_cast<Value>(std::uint64_t{static_cast<std::uint32_t>(point.x.raw)} << 32 |
                              static_cast<std::uint32_t>(point.y.raw));
}
constexpr Vec2 to_point(Value value) {
    return {Fixed::from_raw(static_cast<std::int32_t>(value >> 32)), Fixed::from_raw(static_cast<std::int32_t>(value))};
}

constexpr Value to_value(Color color) { return Value{color.r} << 24 | color.g << 16 | color.b << 8 | color.a; }
constexpr Color to_color(Value value) {
    const auto byte = [=](int shift) { return static_cast<std::uint8_t>(value >> shift); };
    return {byte(24), byte(16), byte(8), byte(0)};
}

// What an expression computes.
enum class ExprOp : std::uint8_t {
    // These operations come from literals, variables and operators.
    constant,
    variable,
    member,  // The value of args[1], evaluated for the creature args[0].
    negate,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    add_points,
    subtract_points,
    multiply_point,
    divide_point,
    point_x,
    point_y,
    equal,
    less,
    is_point,
    is_alive,
    logical_not,
    logical_and,
    logical_or,
    choose,   // args[1] if args[0] is true, and otherwise args[2].
    look_up,  // Looks args[0] up in the Lookup whose index is Expr::constant.
    // The next five are the selectors over the rows of the table whose index is Expr::constant. args[1] is the
    // condition, and args[3] is the number to add up or the weight.
    first_row,
    count_rows,
    sum_rows,
    pick_row,
    all_rows,
    // A variable that has a value for each row of a table. Expr::constant is the VariableId for the first row, args[0]
    // is the row's index, and args[1] is the creature that has the variable, if that is not `self`.
    row_variable,
    asker,  // The creature whose rule this is. It differs from `self` after a dot.
    // The result of the selector args[0] or, if that is none, a member of its group that `self` has just spawned.
    or_spawned,
    followed,   // The creature that the camera follows.
    extension,  // Calls the C++ function whose index is Expr::constant.
    // These operations are the built-in words of the same names.
    self,
    game,
    level,
    owner,
    target,
    other,
    it,
    event_point,
    event_damage,
    event_value,
    event_normal,
    event_weapon,
    // The next four are in the order of IncomingHit::amounts. The first is `event.damage` in `on.incoming`.
    incoming_damage,
    event_knockback,
    event_stop,
    event_bounce,
    copy,
    kind,
    is,
    state,
    time,
    done,
    frame,
    every,
    struck,
    was_hit,
    position,
    middle,
    x,
    y,
    facing,
    velocity,
    moving,
    arrived,
    blocked,
    grounded,
    rising,
    falling,
    climbing,
    clinging,
    dashing,
    has_way,
    ahead,
    angle_to,
    sees,
    hears,
    lost,
    distance,
    in_reach,
    inside,
    threatened,
    held,
    pressed,  // Expr::constant is 1 if the word is asked of another creature.
    axis,
    steering,
    pointer,
    aim,
    nearest,
    first,
    count,
    sum,
    pick,
    all,
    tile,
    my_tile,
    tile_at,
    centre,
    clock,
    dt,
    level_number,
    level_name,
    level_title,
    last_level,
    screen,
    screen_time,
    play_time,
    has_save,
    saved_level,
    saved_place,
    saved_time,
    autosaving,
    point,
    random,
    roll,
    chance,
    random_point,
    random_in,
    min,
    max,
    clamp,
    mix,
    abs,
    floor,
    round,
    sqrt,
    sin,
    cos,
    length,
    direction,
    angle,
    next,      // Expr::constant holds the VariableId.
    previous,  // Expr::constant holds the VariableId.
};

// What a statement does.
enum class ActionOp : std::uint8_t {
    assign,
    extension,
    only_if,     // Skips some of the following actions unless args[0] is true. It comes from a named rule's `if`.
    change_hit,  // An assignment to an amount of the hit, such as `event.damage`, in `on.incoming`.
    wait,
    wait_until,
    refuse,
    damage,
    go,
    play,
    spawn,
    send,
    emit,
    steer,
    move,
    move_to,
    chase,
    keep_distance,
    flee,
    avoid,
    wander,
    patrol,
    face,
    push,
    jump,
    bounce,
    drop,
    dash,
    hunt,
    noise,
    call_for_help,
    set_tile,
    stamp,
    next_level,
    load_level,
    travel,  // args[1] is the point of arrival, or else args[2] may be the group whose first member marks it.
    retry,
    restart,
    quit,
    save,
    load,
    delete_save,
    rebind,
    reset_controls,
    toggle_full_screen,
    open,
    close,
    sound,
    music,
    particles,
    afterimage,
    // ActionCall::index is an index into Interface::floating_texts. The arguments are the colour, the seconds, a point
    // and a creature, of which the last two are alternatives.
    float_text,
    shake,
    fade,
    slow_motion,
    talk,    // It is compiled to an assignment, so no ActionCall has it.
    flash,   // It is compiled to assignments, so no ActionCall has it.
    notify,  // It is compiled to assignments, so no ActionCall has it.
};

// Save slots are numbered from 0. Slot 0 is the default, and the one that the game saves in by itself.
inline constexpr int save_slot_count = 16;

enum class Assignment : std::uint8_t { set, add, subtract, multiply, divide };

// An index into Game::expressions.
using ExprId = std::uint32_t;
inline constexpr ExprId no_expr = 0;
using Arguments = std::array<ExprId, 5>;

// A value of Type::name is an index into Game::names. This value is the name `none`.
inline constexpr Value no_name = 0;

using StateId = std::uint16_t;  // An index into Kind::states.
inline constexpr StateId no_state = 0xffff;
inline constexpr StateId gone_state = 0xfffe;  // The destination `gone`, which removes the creature.

// Identifies a message. Saves store these numbers, so a new built-in message must be added after `wall`.
enum class MessageId : std::uint32_t {
    hit,
    strike,
    noise,
    help,
    jump,
    land,
    dash,
    hazard,
    fall_out,
    level,
    incoming,  // In the queue of messages, this is a hit from the action `damage`.
    wall,
    tap = 255,
    first_press,  // Add an Action to this or to `first_release`.
    first_release = first_press + 32,
    first_frame = first_release + 32,  // Add a frame's index, counted from 0.
    middle_frame = first_frame + 65'535,
    first_touch,                             // Add a GroupId to get the message for touching that group.
    first_named = first_touch + (1U << 24),  // Add an index into Game::messages.
};

constexpr MessageId operator+(MessageId first, std::size_t by) {
    return static_cast<MessageId>(static_cast<std::size_t>(first) + by);
}

constexpr bool is_input(MessageId id) { return id >= MessageId::tap && id < MessageId::first_frame; }
constexpr bool is_frame(MessageId id) { return id >= MessageId::first_frame && id < MessageId::first_touch; }
constexpr bool is_touch(MessageId id) { return id >= MessageId::first_touch && id < MessageId::first_named; }

// The selectors are `nearest`, `first`, `count`, `sum`, `pick` and `all`. Over a table, they have other operations.
constexpr bool is_selector(ExprOp op) { return op >= ExprOp::nearest && op <= ExprOp::all; }
constexpr bool is_row_selector(ExprOp op) { return op >= ExprOp::first_row && op <= ExprOp::all_rows; }

// Which members of its group a selector skips. A corpse is a dead creature that has finished dying and stays in the
// level.
enum class LeftOut : std::uint8_t { nobody, corpses, dead };

// What `every` measures: the time in the present state, or the time since the creature appeared.
enum class Clock : std::uint8_t { state, age };

// One node of a compiled expression.
struct Expr {
    ExprOp op = ExprOp::constant;
    // The operands. A selector has its group and its condition, and in args[3] the number that `sum` adds up.
    Arguments args{};
    // The value of a literal, the id of a variable, a selector's index in Game::selector_plans, or the Clock of
    // `every`. For a `member`, it is the result when the creature does not exist.
    Value constant = 0;
    LeftOut leaves_out = LeftOut::nobody;
};

// An expression that initialises a variable of a creature as it spawns.
struct InitialValueExpr {
    VariableId variable{};
    ExprId value = no_expr;
    const Node* source = nullptr;  // The key that the expression comes from, if any.
};

// One action or assignment of a statement.
struct ActionCall {
    ActionOp op = ActionOp::assign;
    Assignment assignment = Assignment::set;
    VariableId variable{};
    // For `extension`, the index of the C++ function. For `only_if`, how many actions it governs. For `change_hit`, an
    // index into IncomingHit::amounts.
    std::uint32_t index = 0;
    // An assignment has the value, then the creature to change if that is not `self`, and then the row's index if the
    // variable has a value for each row.
    Arguments args{};
    std::vector<InitialValueExpr> initial_values;  // For `spawn`, the variables to set on the new creature.
    bool skips_dead_holder = false;  // True if this adjusts another creature's health, which must not revive it.
    bool passes_result = false;      // This `spawn` gives its creature to the assignment that follows it.
    bool lasts = false;              // In `steps`, the action is repeated on each tick of the wait that follows it.
};

// Whether a creature runs one of its rules while it is dead. A rider is a creature that is attached to its owner.
enum class WhenDead : std::uint8_t {
    runs,
    skipped,
    skipped_on_dead_owner,  // A rider skips it while its owner is dead, but not because of its own death.
    runs_in_death_state,    // It runs only if the creature was already dead when it entered its present state.
};

// One rule of the form `ACTION; ACTION if CONDITION`.
struct Statement {
    std::vector<ActionCall> actions;
    ExprId condition = no_expr;
    const Node* source = nullptr;
    WhenDead when_dead = WhenDead::runs;
    bool skips_dead_other = false;  // The rule handles a touch, and is skipped if the touched creature is dead.
};

using Statements = std::vector<Statement>;

struct Transition {
    StateId to = no_state;
    ExprId condition = no_expr;
    const Node* source = nullptr;
    bool skipped_when_dead = false;
};

// Maps a word in a rule's text to its compiled expression, so that the inspector can show its value. `source`, `offset`
// and `height` identify the node of the syntax tree.
struct Term {
    const Node* source = nullptr;
    int offset = 0;
    int height = 0;
    ExprId id = no_expr;
    Type type = Type::nothing;
};

struct Handler {
    MessageId message{};
    Statements statements;
};

// The rules of a creature as a whole, of a level, of the game, of one state or of a screen.
struct Script {
    Statements enter;
    Statements each_tick;
    Statements exit;
    Statements steps;  // Only a state has these.
    std::vector<Handler> handlers;
    std::vector<Transition> transitions;
};

}  // namespace bestiary::model
