// Rules after they are parsed and checked.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <bestiary/math.h>

#include "model/layer.h"

namespace bestiary::model {

struct Node;

// Every value of the language fits in 64 bits, and its type is known before it runs.
using Value = std::int64_t;

enum class Type : std::uint8_t {
    number,
    flag,
    point,
    creature,
    name,
    // Only as arguments:
    crowd,  // A creature, or `all` of a group.
    kind,
    tile,
    // Only as arguments, where they are constants:
    group,
    own_state,
    clip,
    shape,
    action,
    axis,
    message,
    label,
    sound,
    effect,
    screen,
    nothing,
};

inline constexpr Value no_point = INT64_MIN;  // A Fixed is never INT32_MIN.

constexpr Value none_of(Type type) { return type == Type::point ? no_point : 0; }
constexpr Value to_value(Vec2 point) {
    return static_cast<Value>(std::uint64_t{static_cast<std::uint32_t>(point.x.raw)} << 32 |
                              static_cast<std::uint32_t>(point.y.raw));
}
constexpr Vec2 to_point(Value value) {
    return {Fixed::from_raw(static_cast<std::int32_t>(value >> 32)), Fixed::from_raw(static_cast<std::int32_t>(value))};
}

// What an expression computes.
enum class ExprOp : std::uint8_t {
    // Written as syntax:
    constant,
    variable,
    member,  // args[1], as the creature args[0] would compute it.
    negate,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    add_points,
    subtract_points,
    point_x,
    point_y,
    equal,
    less,
    is_point,
    is_alive,
    logical_not,
    logical_and,
    logical_or,
    extension,  // The program's own; `constant` says which.
    // Written by name; see vocabulary.cpp:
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
    pressed,
    axis,
    steering,
    pointer,
    nearest,
    first,
    count,
    all,
    tile,
    my_tile,
    tile_at,
    centre,
    clock,
    dt,
    level_number,
    last_level,
    screen,
    screen_time,
    has_sounds,
    point,
    random,
    roll,
    chance,
    random_point,
    random_in,
    min,
    max,
    clamp,
    abs,
    floor,
    round,
    next,  // `constant` is the variable.
};

// What a statement does.
enum class ActionOp : std::uint8_t {
    assign,
    extension,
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
    next_level,
    load_level,
    retry,
    restart,
    quit,
    open,
    close,
    sound,
    music,
    particles,
    shake,
    fade,
};

enum class Assignment : std::uint8_t { set, add, subtract, multiply, divide };

using ExprId = std::uint32_t;
inline constexpr ExprId no_expr = 0;
using Arguments = std::array<ExprId, 5>;

// Those that the engine knows, in the order of builtin_variables(). A game's own follow.
enum class VariableId : std::uint16_t {
    health,
    max_health,
    goal,
    home,
    last_seen,
    route,
    waypoint,
    clip_speed,
    speed,
    acceleration,
    gravity,
    jump_height,
    jumps,
    sight,
    field,
    hearing,
    call,
    sound_volume,
    music_volume,
    look_speed,
    // Rules can set these two like variables, but they are the body's.
    position = 0xfffe,
    facing = 0xffff,
};

inline constexpr std::size_t builtin_variable_count = static_cast<std::size_t>(VariableId::look_speed) + 1;

// The values of Type::name count from 1, through Game::names.
inline constexpr Value no_name = 0;

using StateId = std::uint16_t;  // Within a kind.
inline constexpr StateId no_state = 0xffff;
inline constexpr StateId gone_state = 0xfffe;

// Saves hold these numbers. A new built-in one goes after `level`.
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
    tap = 255,
    first_press,
    first_release = first_press + 32,
    first_frame = first_release + 32,
    middle_frame = first_frame + 65'535,
    first_touch,                             // Plus a GroupId.
    first_named = first_touch + (1U << 24),  // Plus a place in Game::messages.
};

constexpr MessageId operator+(MessageId first, std::size_t by) {
    return static_cast<MessageId>(static_cast<std::size_t>(first) + by);
}

constexpr bool is_input(MessageId id) { return id >= MessageId::tap && id < MessageId::first_frame; }
constexpr bool is_frame(MessageId id) { return id >= MessageId::first_frame && id < MessageId::first_touch; }
constexpr bool is_touch(MessageId id) { return id >= MessageId::first_touch && id < MessageId::first_named; }

constexpr bool is_selector(ExprOp query) { return query >= ExprOp::nearest && query <= ExprOp::all; }

// What a selector's condition allows.
enum class SelectorPlan : std::uint8_t {
    each_in_turn,  // It draws random numbers, or calls the program.
    any_order,     // Those that cannot be chosen may be passed over.
    same_for_all,  // And it is the same for all askers of one side.
};

// The members of its group that a selector passes over. Corpses are the dead that have finished dying and stay.
enum class LeftOut : std::uint8_t { nobody, corpses, dead };

// What `every` measures: the time in the present state, or the time since the creature appeared.
enum class Clock : std::uint8_t { state, age };

struct Expr {
    ExprOp op = ExprOp::constant;
    Arguments args{};  // Of a selector: the group, the condition, and a distance past which that cannot hold.
    // For a variable, its id; for a member, the value when the creature is gone; for a selector, its SelectorPlan.
    // For `every`, its Clock.
    Value constant = 0;
    LeftOut leaves_out = LeftOut::nobody;
};

// A first value for a newborn's variable.
struct InitialValueExpr {
    VariableId variable{};
    ExprId value = no_expr;
    const Node* source = nullptr;  // Of a key.
};

struct ActionCall {
    ActionOp op = ActionOp::assign;
    Assignment assignment = Assignment::set;
    VariableId variable{};
    std::uint32_t extension = 0;
    Arguments args{};  // To assign: the value, then who holds the variable unless that is self.
    std::vector<InitialValueExpr> settings;
    bool skips_dead_holder = false;  // It changes another creature's health by an amount, which must not revive it.
};

// Whether a creature runs one of its rules while it is dead.
enum class WhenDead : std::uint8_t {
    runs,
    skipped,
    skipped_on_dead_owner,  // A rider skips it while its owner is dead, but not because of its own death.
    runs_in_death_state,    // It runs only if the creature was already dead when it entered its present state.
};

struct Statement {
    std::vector<ActionCall> commands;
    ExprId condition = no_expr;
    const Node* source = nullptr;
    WhenDead when_dead = WhenDead::runs;
    bool skips_dead_other = false;  // It answers a touch, and is skipped if the creature that it touches is dead.
};

using Statements = std::vector<Statement>;

struct Transition {
    StateId to = no_state;
    ExprId condition = no_expr;
    const Node* source = nullptr;
    bool skipped_when_dead = false;
};

// What a word of a rule was compiled to, so that its value can be shown. The first three name its Syntax.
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

// What a whole creature, or one of its states, does.
struct Script {
    Statements enter;
    Statements each_tick;
    Statements exit;
    std::vector<Handler> handlers;
    std::vector<Transition> transitions;
};

}  // namespace bestiary::model
