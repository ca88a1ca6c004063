// Computes the value of each kind of expression, for a batch of creatures. rules.h declares the entry points.
#include <algorithm>

#include <bestiary/creature.h>

#include "core/roots.h"
#include "sim/bodies/platformer/platformers.h"
#include "sim/bodies/steering.h"
#include "sim/collision/geometry.h"
#include "sim/collision/shapes.h"
#include "sim/rules/points.h"
#include "sim/rules/row_selectors.h"
#include "sim/rules/rules.h"
#include "sim/rules/selectors.h"
#include "sim/rules/writes.h"
#include "sim/systems/aiming.h"
#include "sim/systems/animation.h"
#include "sim/systems/camera.h"
#include "sim/systems/combat.h"
#include "sim/systems/saves.h"
#include "sim/systems/spawn_tickets.h"
#include "sim/systems/tiles.h"

namespace bestiary::sim {
namespace {

Value value_of(Fixed length) { return Number(length).raw; }
Value value_of(std::optional<Vec2> point) { return point ? to_value(*point) : no_point; }

Value seconds_of(std::int64_t ticks) { return ticks * Number::one / ticks_per_second; }

// The result has the sign of the divisor, so that counting down wraps round as counting up does.
Value remainder(Value a, Value b) {
    const Value rest = b == 0 ? 0 : a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

Value rounded_down(Value a) { return (number(a) - number(remainder(a, Number::one))).raw; }

// Computes one node of an expression for every lane, that is, for every creature of a batch.
class Evaluation {
public:
    Evaluation(Simulation& sim, const Expr& expr, const Batch& batch, Values& out)
        : sim_(sim), c_(sim.creatures), expr_(expr), batch_(batch), out_(out) {}

    void run() {
        switch (expr_.op) {
            case ExprOp::constant: return fill(expr_.constant);
            case ExprOp::variable: return variable();
            case ExprOp::member: return member();
            case ExprOp::negate: return unary([](Slot, Value a) { return -a; });
            case ExprOp::add: return binary([](Slot, Value a, Value b) { return (number(a) + number(b)).raw; });
            case ExprOp::subtract: return binary([](Slot, Value a, Value b) { return (number(a) - number(b)).raw; });
            case ExprOp::multiply: return binary([](Slot, Value a, Value b) { return (number(a) * number(b)).raw; });
            case ExprOp::divide: return binary([](Slot, Value a, Value b) { return (number(a) / number(b)).raw; });
            case ExprOp::remainder: return binary([](Slot, Value a, Value b) { return remainder(a, b); });
            case ExprOp::add_points: return points(Assignment::add);
            case ExprOp::subtract_points: return points(Assignment::subtract);
            case ExprOp::multiply_point: return points(Assignment::multiply);
            case ExprOp::divide_point: return points(Assignment::divide);
            case ExprOp::point_x:
                return unary([](Slot, Value a) { return a == no_point ? 0 : value_of(to_point(a).x); });
            case ExprOp::point_y: return unary([](Slot, Value a) { return value_of(to_point(a).y); });
            case ExprOp::equal: return binary([](Slot, Value a, Value b) { return a == b; });
            case ExprOp::less: return less(true);
            case ExprOp::is_point: return unary([](Slot, Value a) { return a != no_point; });
            case ExprOp::is_alive: return unary([](Slot, Value a) { return a != 0; });
            case ExprOp::logical_not: return logical_not();
            case ExprOp::logical_and: return short_circuit(0);
            case ExprOp::logical_or: return short_circuit(1);
            case ExprOp::choose: return choose();
            case ExprOp::look_up:
                return unary([&lookup = sim_.game->lookups[static_cast<std::size_t>(expr_.constant)]](Slot, Value key) {
                    return lookup(key);
                });
            case ExprOp::first_row:
            case ExprOp::count_rows:
            case ExprOp::sum_rows:
            case ExprOp::pick_row: return each_lane([&](const Lane& lane) { return select_row(sim_, expr_, lane); });
            case ExprOp::asker: return each_lane([&](const Lane& lane) { return to_value(c_.id(lane.asker)); });
            case ExprOp::followed: return fill(to_value(followed_id(sim_)));
            case ExprOp::extension: return each_lane([&](const Lane& lane) { return call_extension(lane); });

            case ExprOp::self: return each([&](Slot self) { return to_value(c_.id(self)); });
            case ExprOp::game: return each([&](Slot) { return to_value(c_.id(game_slot)); });
            case ExprOp::level: return each([&](Slot) { return to_value(c_.id(level_slot)); });
            case ExprOp::owner: return each([&](Slot self) { return if_present(c_.owner[self]); });
            case ExprOp::target: return each([&](Slot self) { return if_present(c_.target[self]); });
            case ExprOp::other: return each_lane([&](const Lane& lane) { return if_present(to_creature(lane.other)); });
            case ExprOp::it: return each_lane([](const Lane& lane) { return lane.it; });
            case ExprOp::event_point:
            case ExprOp::event_value:
            case ExprOp::event_damage: return each_lane([](const Lane& lane) { return lane.detail; });
            case ExprOp::event_weapon: return fill(if_present(sim_.incoming.weapon));
            case ExprOp::incoming_damage: return fill(sim_.incoming.amounts[0]);
            case ExprOp::event_knockback: return fill(sim_.incoming.amounts[1]);
            case ExprOp::event_stop: return fill(sim_.incoming.amounts[2]);
            case ExprOp::event_bounce: return fill(sim_.incoming.amounts[3]);
            case ExprOp::copy: return fill(Number(sim_.spawning_copy).raw);

            case ExprOp::kind: return each([&](Slot self) { return sim_.kind_of(self).name_id; });
            case ExprOp::state: return each([&](Slot self) { return sim_.state_of(self).name_id; });
            case ExprOp::time: return each([&](Slot self) { return c_.time[self].in_seconds().raw; });
            case ExprOp::done: return flag(Flag::done);
            case ExprOp::frame: return each([&](Slot self) { return frame_of(sim_, self) * Number::one; });
            case ExprOp::every: return unary([&](Slot self, Value period) { return every(self, period); });
            case ExprOp::struck: return each([&](Slot self) { return c_.hits_landed[self] > 0; });
            case ExprOp::was_hit:
                return each([&](Slot self) { return c_.time_since_hit[self] <= (sim_.ticking ? one_tick : Time{}); });

            case ExprOp::position: return each([&](Slot self) { return to_value(c_.position[self]); });
            case ExprOp::middle: return each([&](Slot self) { return to_value(sim_.centre_of(self)); });
            case ExprOp::x: return each([&](Slot self) { return value_of(c_.position[self].x); });
            case ExprOp::y: return each([&](Slot self) { return value_of(c_.position[self].y); });
            case ExprOp::facing: return each([&](Slot self) { return degrees_of(c_.heading[self]).raw; });
            case ExprOp::moving: return each([&](Slot self) { return c_.velocity[self] != Vec2{}; });
            case ExprOp::arrived: return flag(Flag::arrived);
            case ExprOp::blocked: return flag(Flag::blocked);
            case ExprOp::grounded:
            case ExprOp::rising:
            case ExprOp::falling:
            case ExprOp::climbing:
            case ExprOp::clinging:
            case ExprOp::dashing:
            case ExprOp::has_way: return each([&](Slot self) { return test_movement_state(sim_, self, expr_.op); });
            case ExprOp::ahead: return ahead();
            case ExprOp::angle_to: return unary([&](Slot self, Value point) { return angle_to(self, point); });

            case ExprOp::sees: return flag(Flag::sees);
            case ExprOp::hears: return flag(Flag::hears);
            case ExprOp::lost: return each([&](Slot self) { return c_.time_since_seen[self].in_seconds().raw; });
            case ExprOp::distance: return distance();
            case ExprOp::in_reach: return each([&](Slot self) { return in_reach(sim_, self); });
            case ExprOp::threatened:
                return unary(
                    [&](Slot self, Value group) { return is_threatened(sim_, self, static_cast<GroupId>(group)); });

            case ExprOp::steering: return each([&](Slot self) { return steering_of(sim_, self) != Vec2{}; });
            case ExprOp::pointer:
                return each([&](Slot self) { return to_value(point_under_pixel(sim_, sim_.input_of(self).pointer)); });
            case ExprOp::aim: return each([&](Slot self) { return degrees_of(aim_of(sim_, self)).raw; });

            case ExprOp::nearest:
            case ExprOp::first:
            case ExprOp::count:
            case ExprOp::sum:
            case ExprOp::pick: return evaluate_selector(sim_, expr_, batch_, out_);
            case ExprOp::all:
            case ExprOp::all_rows: return fill(0);  // The action that takes `all(…)` does the loop itself.

            case ExprOp::tile: return fill(Number(sim_.game->tile_size).raw);
            case ExprOp::my_tile: return each([&](Slot self) { return to_value(tile_position_of(sim_, self)); });
            case ExprOp::tile_at: return unary([&](Slot, Value point) { return tile_name_at(sim_, point); });
            case ExprOp::centre: return fill(to_value(Vec2{sim_.level().size.width, sim_.level().size.height} * 0.5));
            case ExprOp::dt: return each([](Slot) { return (Number::one + ticks_per_second - 1) / ticks_per_second; });
            case ExprOp::clock: return fill(seconds_of(sim_.globals.clock));
            case ExprOp::play_time: return fill(seconds_of(sim_.globals.played));
            case ExprOp::autosaving: return fill(saves_on_closing(sim_));
            case ExprOp::level_number: return fill(sim_.globals.level * Number::one);
            case ExprOp::level_name: return fill(sim_.game->levels[sim_.globals.level].name);
            case ExprOp::level_title: return fill(sim_.game->levels[sim_.globals.level].title);
            case ExprOp::last_level: return fill(sim_.globals.level + 1 == sim_.game->levels.size());
            case ExprOp::screen:
                return fill(sim_.screens.empty() ? no_name
                                                 : sim_.game->interface.screens[sim_.screens.back().id].name_id);
            case ExprOp::screen_time: return fill(sim_.screens.empty() ? 0 : sim_.screens.back().age.in_seconds().raw);

            case ExprOp::point:
                return binary([](Slot, Value x, Value y) { return to_value(Vec2{pixels(x), pixels(y)}); });
            case ExprOp::min: return binary([](Slot, Value a, Value b) { return std::min(a, b); });
            case ExprOp::max: return binary([](Slot, Value a, Value b) { return std::max(a, b); });
            case ExprOp::abs: return unary([](Slot, Value a) { return a < 0 ? -a : a; });
            case ExprOp::clamp: return clamp();
            case ExprOp::mix: return mix();
            case ExprOp::floor: return unary([](Slot, Value a) { return rounded_down(a); });
            case ExprOp::round: return unary([](Slot, Value a) { return rounded_down((number(a) + 0.5).raw); });
            case ExprOp::previous:
            case ExprOp::next: return unary([&](Slot, Value name) { return next(name); });

            case ExprOp::row_variable:
            case ExprOp::or_spawned:
            case ExprOp::event_normal:
            case ExprOp::velocity:
            case ExprOp::is:
            case ExprOp::inside:
            case ExprOp::held:
            case ExprOp::pressed:
            case ExprOp::axis:
            case ExprOp::has_save:
            case ExprOp::saved_level:
            case ExprOp::saved_place:
            case ExprOp::saved_time:
            case ExprOp::random:
            case ExprOp::roll:
            case ExprOp::chance:
            case ExprOp::random_point:
            case ExprOp::random_in:
            case ExprOp::sqrt:
            case ExprOp::sin:
            case ExprOp::cos:
            case ExprOp::length:
            case ExprOp::direction:
            case ExprOp::angle: return one_by_one();
        }
    }

private:
    template <typename Compute>
    void each_lane(Compute compute) {
        Value* out = out_.data();
        for (const Lane& lane : batch_) *out++ = compute(lane);
    }

    template <typename Compute>
    void each(Compute compute) {
        each_lane([&](const Lane& lane) { return compute(lane.self); });
    }

    void fill(Value value) { std::fill_n(out_.begin(), batch_.size(), value); }

    template <typename Compute>
    void unary(Compute compute) {
        evaluate(sim_, expr_.args[0], batch_, out_);
        for (std::size_t i = 0, size = batch_.size(); i < size; ++i) out_[i] = compute(batch_[i].self, out_[i]);
    }

    template <typename Compute>
    void binary(Compute compute) {
        Values second;
        evaluate(sim_, expr_.args[0], batch_, out_);
        evaluate(sim_, expr_.args[1], batch_, second);
        for (std::size_t i = 0, size = batch_.size(); i < size; ++i)
            out_[i] = compute(batch_[i].self, out_[i], second[i]);
    }

    void points(Assignment how) {
        binary([how](Slot, Value a, Value b) { return combined_point(a, how, b); });
    }

    // Computes a word that is too rare in crowds to need a loop of its own.
    void one_by_one() {
        Values first, second;
        evaluate(sim_, expr_.args[0], batch_, first);
        evaluate(sim_, expr_.args[1], batch_, second);
        for (std::size_t i = 0; i < batch_.size(); ++i) out_[i] = rare_word(batch_[i], first[i], second[i]);
    }

    // Random numbers come from the creature whose rule this is, even after a dot, so no rule disturbs another's.
    Value rare_word(const Lane& lane, Value a, Value b) {
        const Slot self = lane.self;
        switch (expr_.op) {
            case ExprOp::row_variable: return row_variable(expr_.args[1] == no_expr ? c_.id(self) : to_creature(b), a);
            case ExprOp::or_spawned:
                if (a != 0) return a;
                return to_value(
                    ticket_for_last_spawn(sim_, self, group_of(sim_, sim_.game->expressions[expr_.args[0]], lane)));
            case ExprOp::event_normal: return to_value(with_length(to_point(lane.detail), 1));
            case ExprOp::velocity: return to_value(sim_.last_move_of(self) * ticks_per_second);
            case ExprOp::is: return is_member(sim_, c_.kind[self], static_cast<GroupId>(a), lane.asker);
            case ExprOp::inside:
                return b != no_point && shape_of(self, a) != nullptr &&
                       is_inside(sim_, self, *shape_of(self, a), to_point(b));
            case ExprOp::held: return a != not_found ? sim_.input_of(self).held >> a & 1 : 0;
            case ExprOp::pressed:
                // Another creature clears its own record of presses as it runs its rules, so this reads its input.
                return a != not_found ? (expr_.constant != 0 ? sim_.input_of(self).pressed : c_.presses[self]) >> a & 1
                                      : 0;
            case ExprOp::axis: return a != not_found ? axis(self, a) : 0;
            case ExprOp::has_save:
            case ExprOp::saved_level:
            case ExprOp::saved_place:
            case ExprOp::saved_time: return about_save(saved_state(sim_, a));
            case ExprOp::random: return random(lane.asker, a, b);
            case ExprOp::roll: return roll(lane.asker, a, b);
            case ExprOp::chance: return random(lane.asker, 1, Number::one) <= a;
            case ExprOp::random_point: return value_of(random_open_point(sim_, lane.asker, pixels(a)));
            case ExprOp::random_in:
                if (shape_of(self, a) == nullptr) return no_point;
                return value_of(random_open_point(sim_, lane.asker, self, *shape_of(self, a)));
            case ExprOp::sqrt: return square_root(number(a)).raw;
            case ExprOp::sin: return sine_of_degrees(number(a)).raw;
            case ExprOp::cos: return sine_of_degrees(number(a) + 90).raw;
            case ExprOp::length: return a == no_point ? 0 : value_of(length(to_point(a)));
            case ExprOp::direction: return to_value(unit_vector(Angle::degrees(number(a))));
            case ExprOp::angle: return a == no_point ? 0 : degrees_of(angle_of(to_point(a))).raw;
            default: return 0;
        }
    }

    Value about_save(const WorldState* saved) const {
        if (saved == nullptr) return 0;
        if (expr_.op == ExprOp::saved_level) return saved->globals.level * Number::one;
        if (expr_.op == ExprOp::saved_place) return sim_.game->levels[saved->globals.level].title;
        return expr_.op == ExprOp::saved_time ? seconds_of(saved->globals.played) : 1;
    }

    // Computes each branch only for the lanes that take it, since a branch may draw random numbers.
    void choose() {
        Values takes_first;
        evaluate(sim_, expr_.args[0], batch_, takes_first);
        for (const bool is_first : {true, false}) {
            Batch some;
            for (std::size_t i = 0; i < batch_.size(); ++i) {
                if ((takes_first[i] != 0) == is_first) some.add(batch_[i]);
            }
            if (some.empty()) continue;
            Values branch;
            evaluate(sim_, expr_.args[is_first ? 1 : 2], some, branch);
            for (std::size_t i = 0, next = 0; i < batch_.size(); ++i) {
                if ((takes_first[i] != 0) == is_first) out_[i] = branch[next++];
            }
        }
    }

    // Computes the second argument only for the lanes that `lane_for` accepts, as `and`, `or` and a dot (as in
    // `target.health`) need. The other lanes get `otherwise`. The first argument must already be in `out_`.
    template <typename LaneFor>
    void second_for_some(Value otherwise, LaneFor lane_for) {
        Batch some;
        std::array<std::uint8_t, Batch::capacity> origin;
        for (std::size_t i = 0; i < batch_.size(); ++i) {
            Lane lane = batch_[i];
            if (lane_for(std::exchange(out_[i], otherwise), lane)) {
                origin[some.size()] = static_cast<std::uint8_t>(i);
                some.add(lane);
            }
        }
        if (some.empty()) return;
        Values second;
        evaluate(sim_, expr_.args[1], some, second);
        for (std::size_t i = 0; i < some.size(); ++i) out_[origin[i]] = second[i];
    }

    // A crowd mostly agrees on the first argument, and then no lane has to be copied.
    void short_circuit(Value decided) {
        evaluate(sim_, expr_.args[0], batch_, out_);
        const auto count = static_cast<std::size_t>(std::count(out_.begin(), out_.begin() + batch_.size(), decided));
        if (count == batch_.size()) return;
        if (count == 0) return evaluate(sim_, expr_.args[1], batch_, out_);
        second_for_some(decided, [&](Value first, Lane&) { return first != decided; });
    }

    // `a <= b` is compiled as `not b < a`, and is computed in one pass.
    void logical_not() {
        const Expr& part = sim_.game->expressions[expr_.args[0]];
        if (part.op == ExprOp::less) return Evaluation(sim_, part, batch_, out_).less(false);
        unary([](Slot, Value a) { return a == 0; });
    }

    void member() {
        // A crowd often reads the game's or the level's variables, which are the same for every lane.
        const ExprOp holder_is = sim_.game->expressions[expr_.args[0]].op;
        const Expr& part = sim_.game->expressions[expr_.args[1]];
        if ((holder_is == ExprOp::game || holder_is == ExprOp::level) && part.op == ExprOp::variable)
            return fill(evaluate(sim_, expr_.args[1], lane_of(holder_is == ExprOp::game ? game_slot : level_slot)));
        evaluate(sim_, expr_.args[0], batch_, out_);
        second_for_some(expr_.constant, [](Value holder, Lane& lane) {
            lane.self = to_creature(holder).slot;
            return to_creature(holder).serial != 0;
        });
    }

    void flag(Flag which) {
        each([&](Slot self) { return c_.has(self, which); });
    }

    // Turns the id of a removed creature into none, so that `target == none` is true once the target has gone.
    Value if_present(CreatureId id) const { return c_.alive(id) ? to_value(id) : 0; }

    // A creature that a rule has just spawned counts as present, so that `pet = spawn(wolf) if not pet` spawns one.
    Value held_creature(Value held) const {
        return is_awaited(sim_, to_creature(held)) ? held : if_present(to_creature(held));
    }

    Value row_variable(CreatureId holder, Value row) const {
        const auto first = static_cast<VariableId>(expr_.constant);
        const Type type = sim_.game->variables[static_cast<std::size_t>(first)].type;
        if (!holder || row == not_found) return none_of(type);
        const Value held = sim_.read(holder.slot, first + static_cast<std::size_t>(row));
        return type == Type::creature ? held_creature(held) : held;
    }

    void variable() {
        const auto id = static_cast<VariableId>(expr_.constant);
        if (sim_.game->variables[static_cast<std::size_t>(id)].type == Type::creature) {
            return each([&](Slot self) { return held_creature(sim_.read(self, id)); });
        }
        read_variable(id, [](Value value) { return value; });
    }

    template <typename Convert>
    void read_variable(VariableId id, Convert convert) {
        if (batch_.empty()) return;
        const KindId *const kinds = c_.kind.data(), usual = kinds[batch_[0].self];
        const VariableReader read = sim_.reader(sim_.game->kind(usual), id);
        each([&, read, kinds, usual](Slot self) {
            if (kinds[self] == usual) [[likely]]
                return convert(read(self));
            return convert(sim_.read(self, id));
        });
    }

    // Most comparisons are with a constant. If the other side is the target's distance, squares are compared, which
    // saves a square root. If `wanted` is false, it computes the opposite.
    void less(bool wanted) {
        const Expr &left = sim_.game->expressions[expr_.args[0]], &right = sim_.game->expressions[expr_.args[1]];
        const bool is_upper = right.op == ExprOp::constant;
        if (!is_upper && (left.op != ExprOp::constant || left.constant == INT64_MAX))
            return binary([wanted](Slot, Value a, Value b) { return (a < b) == wanted; });
        const Expr& varying = is_upper ? left : right;
        const Value bound = (is_upper ? right : left).constant;
        // Each comparison is turned into one of the form `value < limit`, or its opposite.
        const Value limit = is_upper ? bound : bound + 1;
        const bool is_below = is_upper == wanted;
        if (varying.op == ExprOp::distance && varying.args[0] == no_expr && bound >= 0 &&
            bound < limits::level_side * Number::one)
            return nearer_than(limit, is_below);
        const auto test = [limit, is_below](Value value) { return Value{(value < limit) == is_below}; };
        if (varying.op == ExprOp::variable) return read_variable(static_cast<VariableId>(varying.constant), test);
        evaluate(sim_, expr_.args[is_upper ? 0 : 1], batch_, out_);
        for (Value& value : std::span(out_).first(batch_.size())) value = test(value);
    }

    // Computes whether the target is nearer than `bound`, or the opposite if `wanted` is false. With no target, it is
    // not nearer.
    void nearer_than(Value bound, bool wanted) {
        const std::int64_t too_far = squared_limit(bound, false) + 1;
        const CreatureId* const targets = c_.target.data();
        const Vec2* const positions = c_.position.data();
        // Most of a crowd has the same target as the creature before it. No squared distance is under 0.
        CreatureId known;
        std::int64_t limit = 0;
        Vec2 goal;
        each([&, wanted](Slot self) {
            if (targets[self].serial != known.serial) [[unlikely]] {
                known = targets[self];
                limit = c_.alive(known) ? too_far : 0;
                if (limit != 0) goal = positions[known.slot];
            }
            return (squared_distance(positions[self], goal) < limit) == wanted;
        });
    }

    // Whether a whole number of periods ends in this tick.
    bool every(Slot self, Value seconds) const {
        const bool counts_age = static_cast<Clock>(expr_.constant) == Clock::age;
        const std::int64_t now = c_.time[self].raw + (counts_age ? c_.time_in_earlier_states[self] : 0);
        const std::int32_t period = std::max(Time::seconds(number(seconds)), one_tick).raw;
        return now > 0 && now % period < one_tick.raw;
    }

    Value axis(Slot self, Value which) const {
        const Number value = Number(sim_.input_of(self).axis(static_cast<Axis>(which))) / PlayerInput::axis_full;
        return std::clamp<Number>(value, -1, 1).raw;
    }

    void distance() {
        const auto between = [&](Slot self, Vec2 point) { return value_of(length(point - c_.position[self])); };
        if (expr_.args[0] != no_expr) {
            return unary(
                [&](Slot self, Value to) { return to == no_point ? very_far.raw : between(self, to_point(to)); });
        }
        each([&](Slot self) {
            return c_.alive(c_.target[self]) ? between(self, c_.position[c_.target[self].slot]) : very_far.raw;
        });
    }

    void ahead() {
        Values down;
        evaluate(sim_, expr_.args[0], batch_, out_);
        evaluate(sim_, expr_.args[1], batch_, down);
        for (std::size_t i = 0; i < batch_.size(); ++i) {
            const Slot self = batch_[i].self;
            const Vec2 offset{pixels(out_[i]), sim_.game->is_flat() ? 0 : pixels(down[i])};
            // Art that rotates without flipping takes the point round with it too.
            const bool spins = offset.y != 0 && sim_.read(self, VariableId::rotate) != 0 && !turns_upright(sim_, self);
            out_[i] =
                to_value(spins ? rotated(Box{offset.x, offset.y, 0, 0}, c_.heading[self], c_.position[self]).centre
                               : c_.position[self] + turned_with(sim_, self, offset, c_.heading[self]));
        }
    }

    Value angle_to(Slot self, Value point) const {
        const Vec2 offset = point == no_point ? Vec2{} : to_point(point) - c_.position[self];
        return degrees_of(offset == Vec2{} ? c_.heading[self] : angle_of(offset)).raw;
    }

    // Returns the creature's shape of this name, or null.
    const Shape* shape_of(Slot self, Value name) const {
        for (const Shape& shape : sim_.kind_of(self).combat.shapes) {
            if (shape.name == name) return &shape;
        }
        return nullptr;
    }

    Value random(Slot self, Value low, Value high) { return random_between(sim_.draw(self), low, high); }

    Value roll(Slot self, Value a, Value b) {
        const auto whole = [](Value value) { return rounded_down(value) / Number::one; };
        return random(self, whole(a), whole(b)) * Number::one;
    }

    void mix() {
        // Both colours fit in one Value, which carries them until the amount is known.
        binary([](Slot, Value from, Value to) {
            return static_cast<Value>(static_cast<std::uint64_t>(to) << 32 | static_cast<std::uint32_t>(from));
        });
        Values amounts;
        evaluate(sim_, expr_.args[2], batch_, amounts);
        for (std::size_t i = 0; i < batch_.size(); ++i) {
            const Value both = std::exchange(out_[i], 0), amount = std::clamp<Value>(amounts[i], 0, Number::one);
            for (int shift = 0; shift < 32; shift += 8) {
                const Value from = both >> shift & 255, to = both >> (shift + 32) & 255;
                out_[i] |= (from * (Number::one - amount) + to * amount + Number::one / 2) / Number::one << shift;
            }
        }
    }

    void clamp() {
        binary([](Slot, Value a, Value low) { return std::max(a, low); });
        Values high;
        evaluate(sim_, expr_.args[2], batch_, high);
        for (std::size_t i = 0; i < batch_.size(); ++i) out_[i] = std::min(out_[i], high[i]);
    }

    Value next(Value name) const {
        const std::vector<Value>& choices = sim_.game->variables[static_cast<std::size_t>(expr_.constant)].choices;
        const auto found = std::find(choices.begin(), choices.end(), name);
        if (expr_.op == ExprOp::previous) return found != choices.begin() ? found[-1] : choices.back();
        return choices.end() - found > 1 ? found[1] : choices.front();
    }

    Value call_extension(const Lane& lane) {
        const detail::CustomCondition& condition =
            tables_of(sim_.game->extensions).conditions[static_cast<std::size_t>(expr_.constant)];
        const Number answer = condition.evaluate(detail::WorldAccess::creature(sim_, c_.id(lane.self)),
                                                 extension_arguments(sim_, expr_.args, lane));
        return condition.returns_flag ? answer != 0 : std::max(answer.raw, -INT64_MAX);
    }

    Simulation& sim_;
    Creatures& c_;
    const Expr& expr_;
    const Batch& batch_;
    Values& out_;
};

}  // namespace

// An argument that was left out has the id of the table's first expression, which is the constant 0.
void evaluate(Simulation& sim, ExprId expression, const Batch& batch, Values& out) {
    Evaluation(sim, sim.game->expressions[expression], batch, out).run();
}

Value evaluate(Simulation& sim, ExprId expression, const Lane& lane) {
    const Expr& expr = sim.game->expressions[expression];
    if (expr.op == ExprOp::constant) return expr.constant;
    Batch batch;
    batch.add(lane);
    Values out;
    Evaluation(sim, expr, batch, out).run();
    return out[0];
}

Value evaluate_pure(const Simulation& sim, ExprId expression, Slot self) {
    return evaluate(const_cast<Simulation&>(sim), expression, lane_of(self));
}

Numbers extension_arguments(Simulation& sim, const Arguments& args, const Lane& lane) {
    Numbers given;
    for (std::size_t i = 0; i < given.size(); ++i) given[i] = Number::from_raw(evaluate(sim, args[i], lane));
    return given;
}

}  // namespace bestiary::sim
