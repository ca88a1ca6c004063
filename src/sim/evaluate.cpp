#include <algorithm>

#include "core/random.h"
#include "sim/animation.h"
#include "sim/combat.h"
#include "sim/rules.h"
#include "sim/steering.h"
#include "sim/terrain.h"

namespace bestiary {
namespace {

constexpr Number very_far = 1'000'000'000;
constexpr int tries_for_an_open_place = 64;

Number number(Value value) { return Number::from_raw(value); }
Value value_of(Fixed length) { return Number(length).raw; }

// Computes one node of an expression for every lane.
class Evaluation {
public:
    Evaluation(Simulation& sim, const Expr& expr, const Batch& batch, Values& out)
        : sim_(sim), c_(sim.creatures), expr_(expr), batch_(batch), out_(out) {}

    void run() {
        switch (expr_.query) {
            case Query::constant: return each([&](Slot) { return expr_.constant; });
            case Query::variable: return variable();
            case Query::member: return member();
            case Query::negate: return unary([](Slot, Value a) { return -a; });
            case Query::add: return binary([](Slot, Value a, Value b) { return (number(a) + number(b)).raw; });
            case Query::subtract: return binary([](Slot, Value a, Value b) { return (number(a) - number(b)).raw; });
            case Query::multiply: return binary([](Slot, Value a, Value b) { return (number(a) * number(b)).raw; });
            case Query::divide: return binary([](Slot, Value a, Value b) { return (number(a) / number(b)).raw; });
            case Query::add_points: return points([](Vec2 a, Vec2 b) { return a + b; });
            case Query::subtract_points: return points([](Vec2 a, Vec2 b) { return a - b; });
            case Query::point_x:
                return unary([](Slot, Value a) { return a == no_point ? 0 : value_of(to_point(a).x); });
            case Query::point_y: return unary([](Slot, Value a) { return value_of(to_point(a).y); });
            case Query::equal: return binary([](Slot, Value a, Value b) { return a == b; });
            case Query::less: return binary([](Slot, Value a, Value b) { return a < b; });
            case Query::is_point: return unary([](Slot, Value a) { return a != no_point; });
            case Query::is_alive: return unary([](Slot, Value a) { return a != 0; });
            case Query::logical_not: return unary([](Slot, Value a) { return a == 0; });
            case Query::logical_and: return second_unless(0);
            case Query::logical_or: return second_unless(1);

            case Query::self: return each([&](Slot self) { return to_value(c_.id(self)); });
            case Query::game: return each([&](Slot) { return to_value(c_.id(director_slot)); });
            case Query::owner: return each([&](Slot self) { return living(c_.owner[self]); });
            case Query::target: return each([&](Slot self) { return living(c_.target[self]); });
            case Query::other: return each_lane([&](const Lane& lane) { return living(to_creature(lane.other)); });
            case Query::it: return each_lane([](const Lane& lane) { return lane.it; });
            case Query::event_point:
            case Query::event_damage: return each_lane([](const Lane& lane) { return lane.detail; });

            case Query::state: return each([&](Slot self) { return sim_.state_of(self).name_id; });
            case Query::time: return each([&](Slot self) { return c_.time[self].in_seconds().raw; });
            case Query::done: return flag(Flag::done);
            case Query::frame: return each([&](Slot self) { return frame_of(sim_, self) * Number::one; });
            case Query::every: return unary([&](Slot self, Value period) { return every(self, period); });

            case Query::position: return each([&](Slot self) { return to_value(c_.position[self]); });
            case Query::x: return each([&](Slot self) { return value_of(c_.position[self].x); });
            case Query::y: return each([&](Slot self) { return value_of(c_.position[self].y); });
            case Query::facing:
                return each([&](Slot self) { return c_.heading[self].raw * (360 * Number::one) / 65536; });
            case Query::moving: return each([&](Slot self) { return c_.velocity[self] != Vec2{}; });
            case Query::arrived: return flag(Flag::arrived);
            case Query::blocked: return flag(Flag::blocked);

            case Query::sees: return flag(Flag::sees);
            case Query::lost: return each([&](Slot self) { return c_.lost[self].in_seconds().raw; });
            case Query::distance: return distance();
            case Query::in_reach: return each([&](Slot self) { return in_reach(sim_, self); });

            case Query::held:
                return unary([&](Slot self, Value action) { return sim_.input_of(self).held >> action & 1; });
            case Query::pressed: return unary([&](Slot self, Value action) { return c_.presses[self] >> action & 1; });
            case Query::axis: return unary([&](Slot self, Value which) { return axis(self, which); });
            case Query::steering: return each([&](Slot self) { return steering_of(sim_, self) != Vec2{}; });

            case Query::nearest: return each_lane([&](const Lane& lane) { return nearest(lane); });
            case Query::count: return each_lane([&](const Lane& lane) { return count(lane); });

            case Query::point:
                return binary(
                    [](Slot, Value x, Value y) { return to_value(Vec2{number(x).to_fixed(), number(y).to_fixed()}); });
            case Query::random:
                return binary([&](Slot self, Value a, Value b) { return random_between(draw(self), a, b); });
            case Query::random_point: return unary([&](Slot self, Value margin) { return random_point(self, margin); });
            case Query::min: return binary([](Slot, Value a, Value b) { return std::min(a, b); });
            case Query::max: return binary([](Slot, Value a, Value b) { return std::max(a, b); });
            case Query::abs: return unary([](Slot, Value a) { return a < 0 ? -a : a; });
        }
    }

private:
    template <typename Compute>
    void each_lane(Compute compute) {
        for (std::size_t i = 0; i < batch_.size(); ++i) out_[i] = compute(batch_[i]);
    }

    template <typename Compute>
    void each(Compute compute) {
        each_lane([&](const Lane& lane) { return compute(lane.self); });
    }

    template <typename Compute>
    void unary(Compute compute) {
        evaluate(sim_, expr_.args[0], batch_, out_);
        for (std::size_t i = 0; i < batch_.size(); ++i) out_[i] = compute(batch_[i].self, out_[i]);
    }

    template <typename Compute>
    void binary(Compute compute) {
        Values second;
        evaluate(sim_, expr_.args[0], batch_, out_);
        evaluate(sim_, expr_.args[1], batch_, second);
        for (std::size_t i = 0; i < batch_.size(); ++i) out_[i] = compute(batch_[i].self, out_[i], second[i]);
    }

    template <typename Compute>
    void points(Compute compute) {
        binary([&](Slot, Value a, Value b) {
            return a == no_point || b == no_point ? no_point : to_value(compute(to_point(a), to_point(b)));
        });
    }

    // Computes the second argument only for the lanes that `lane_for` gives one for; the rest get `otherwise`.
    template <typename LaneFor>
    void second_for_some(Value otherwise, LaneFor lane_for) {
        evaluate(sim_, expr_.args[0], batch_, out_);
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

    void second_unless(Value decided) {
        second_for_some(decided, [&](Value first, Lane&) { return first != decided; });
    }

    void member() {
        second_for_some(expr_.constant, [](Value holder, Lane& lane) {
            lane.self = to_creature(holder).slot;
            return holder != 0;
        });
    }

    void flag(Flag which) {
        each([&](Slot self) { return c_.has(self, which); });
    }

    // Every creature that an expression gives is alive or none, so that `target == none` means what it says.
    Value living(CreatureId id) const { return c_.alive(id) ? to_value(id) : 0; }

    void variable() {
        const auto id = static_cast<VariableId>(expr_.constant);
        if (sim_.game->variables[static_cast<std::size_t>(id)].type == Type::creature) {
            return each([&](Slot self) { return living(to_creature(sim_.read(self, id))); });
        }
        each([&](Slot self) { return sim_.read(self, id); });
    }

    bool every(Slot self, Value seconds) const {
        const std::int32_t now = c_.time[self].raw, period = std::max(Time::seconds(number(seconds)), one_tick).raw;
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

    // Calls `visit(slot)` for each creature of the group that passes the condition.
    template <typename Visit>
    void select(const Lane& asker, Visit visit) {
        Batch candidates;
        const auto flush = [&] {
            Values passes;
            if (expr_.args[1] != no_expr) evaluate(sim_, expr_.args[1], candidates, passes);
            for (std::size_t i = 0; i < candidates.size(); ++i) {
                if (expr_.args[1] == no_expr || passes[i] != 0) visit(to_creature(candidates[i].it).slot);
            }
            candidates.clear();
        };
        const auto group = static_cast<GroupId>(sim_.game->expressions[expr_.args[0]].constant);
        for (const KindId kind : sim_.game->groups[group]) {
            for (const Slot slot : sim_.all(kind)) {
                candidates.add({asker.self, asker.other, to_value(c_.id(slot)), asker.detail});
                if (candidates.full()) flush();
            }
        }
        flush();
    }

    Value count(const Lane& asker) {
        Value total = 0;
        select(asker, [&](Slot) { total += Number::one; });
        return total;
    }

    // Of two as near, the older.
    Value nearest(const Lane& asker) {
        std::pair<std::int64_t, std::uint32_t> best{INT64_MAX, 0};
        Value found = 0;
        select(asker, [&](Slot slot) {
            const Vec2 way = c_.position[slot] - c_.position[asker.self];
            const std::pair rank{std::int64_t{way.x.raw} * way.x.raw + std::int64_t{way.y.raw} * way.y.raw,
                                 c_.serial[slot]};
            if (slot == asker.self || best < rank) return;
            best = rank;
            found = to_value(c_.id(slot));
        });
        return found;
    }

    std::uint64_t draw(Slot self) { return random_bits(sim_.globals.seed, c_.serial[self], c_.draws[self]++); }

    Value random_point(Slot self, Value margin) {
        const Fixed least = std::max<Fixed>(number(margin).to_fixed(), 0);
        const auto along = [&](Fixed side) {
            const Fixed edge = std::min(least, side / 2);
            return Fixed::from_raw(random_between(draw(self), edge.raw, (side - edge).raw));
        };
        for (int attempt = 0; attempt < tries_for_an_open_place; ++attempt) {
            const Vec2 point{along(sim_.level().size.width), along(sim_.level().size.height)};
            if (Terrain(sim_).is_clear({point.x, point.y, Fixed::from_raw(1), Fixed::from_raw(1)}))
                return to_value(point);
        }
        return no_point;
    }

    Simulation& sim_;
    Creatures& c_;
    const Expr& expr_;
    const Batch& batch_;
    Values& out_;
};

}  // namespace

// An argument that was left out is the first expression, the constant 0.
void evaluate(Simulation& sim, ExprId expression, const Batch& batch, Values& out) {
    Evaluation(sim, sim.game->expressions[expression], batch, out).run();
}

}  // namespace bestiary
