// Rules after they are parsed and checked.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <bestiary/math.h>

namespace bestiary {

// Every value of the language fits in 64 bits, and its type is known before it runs.
using Value = std::int64_t;

enum class Type : std::uint8_t {
    number,
    flag,
    point,
    creature,
    state_name,
    // Only as arguments, where they are constants:
    kind,
    group,
    own_state,
    clip,
    action,
    axis,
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
enum class Query : std::uint8_t {
    // Written as syntax:
    constant,
    variable,
    member,  // args[1], as the creature args[0] would compute it.
    negate,
    add,
    subtract,
    multiply,
    divide,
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
    // Written by name; see vocabulary.cpp:
    self,
    game,
    owner,
    target,
    other,
    it,
    event_point,
    event_damage,
    state,
    time,
    done,
    frame,
    every,
    position,
    x,
    y,
    facing,
    moving,
    arrived,
    blocked,
    sees,
    lost,
    distance,
    in_reach,
    held,
    pressed,
    axis,
    steering,
    nearest,
    count,
    point,
    random,
    random_point,
    min,
    max,
    abs,
};

// What a statement does.
enum class Verb : std::uint8_t { go, play, spawn, steer, move, move_to, chase, keep_distance, flee, face, push };

enum class Assignment : std::uint8_t { set, add, subtract, multiply, divide };

using ExprId = std::uint32_t;
inline constexpr ExprId no_expr = 0;
using Arguments = std::array<ExprId, 2>;

// The variables that every creature has, in the order of builtin_variables(). A game's own follow.
enum class VariableId : std::uint16_t { health, max_health, goal, clip_speed, speed, acceleration, gravity, sight };

using StateId = std::uint16_t;  // Within a kind.
inline constexpr StateId no_state = 0xffff;
inline constexpr StateId gone_state = 0xfffe;

// The messages that the engine sends. Those of the art's frame events follow.
enum class MessageId : std::uint32_t {
    hit,
    tap,
    first_press,
    first_release = first_press + 32,
    first_named = first_release + 32
};

struct Expr {
    Query query = Query::constant;
    Arguments args{};
    Value constant = 0;  // For a variable, its id; for a member, the value when the creature is gone.
};

struct Command {
    bool assigns = false;
    Verb verb = Verb::go;
    Assignment assignment = Assignment::set;
    VariableId variable{};
    Arguments args{};  // To assign: the value, then the creature that holds the variable unless that is self.
};

struct Statement {
    std::vector<Command> commands;
    ExprId condition = no_expr;
};

using Statements = std::vector<Statement>;

struct Transition {
    StateId to = no_state;
    ExprId condition = no_expr;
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

}  // namespace bestiary
