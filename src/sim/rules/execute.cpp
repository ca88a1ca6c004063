// Runs statements: it tests each one's condition, and then carries out its actions. rules.h declares the entry points.
#include <algorithm>

#include <bestiary/creature.h>

#include "sim/bodies/body_kind.h"
#include "sim/bodies/platformer/platformers.h"
#include "sim/bodies/steering.h"
#include "sim/camera/slow_motion.h"
#include "sim/generation/placed_rooms.h"
#include "sim/looks/looks.h"
#include "sim/rules/index_cache.h"
#include "sim/rules/messages.h"
#include "sim/rules/row_selectors.h"
#include "sim/rules/selectors.h"
#include "sim/rules/writes.h"
#include "sim/systems/animation.h"
#include "sim/systems/effects.h"
#include "sim/systems/levels.h"
#include "sim/systems/population.h"
#include "sim/systems/saves.h"
#include "sim/systems/senses.h"
#include "sim/systems/spawn_tickets.h"
#include "sim/systems/tiles.h"
#include "sim/ui/screens.h"

namespace bestiary::sim {
namespace {

// Calls `visit(id)` for the creature that an argument names or, if the argument is `all(…)`, for each of its members.
template <typename Visit>
void each_of(Simulation& sim, ExprId argument, Value evaluated, const Lane& lane, Visit visit) {
    const Expr& expr = sim.game->expressions[argument];
    if (expr.op == ExprOp::all) {
        for (const std::uint64_t found : select_all(sim, expr, lane)) visit(sim.creatures.id(static_cast<Slot>(found)));
    } else if (evaluated != 0) {
        visit(to_creature(evaluated));
    }
}

// Returns the angle, in degrees, of one of several copies that are spawned in a fan. `copy` counts from 0. In a whole
// circle, the last copy must not land on the first.
Number fan_angle(Number spread, int copy, int copies) {
    if (copies == 1) return 0;
    return spread >= 360 ? Number(360) * copy / copies : spread * copy / (copies - 1) - spread / 2;
}

// Returns a ticket for the last creature that it queues, if the action passes that on, and otherwise none.
Value spawn(Simulation& sim, const ActionCall& call, const Lane& lane) {
    const std::size_t queued_before = sim.queued_spawns.size();
    sim.spawning_copy = 0;
    const auto [kind, at, facing, count, spread] = call.args;
    const auto given = [&](ExprId argument, Value otherwise) {
        return argument == no_expr ? otherwise : evaluate(sim, argument, lane);
    };
    // The count is clamped to one past the limit on creatures, which is enough to raise the overload event.
    const auto copies =
        static_cast<int>(std::clamp<Value>(given(count, Number::one) / Number::one, 0, limits::creatures + 1));
    for (int copy = 0; copy < copies && sim.spend(1) && has_room_to_spawn(sim); ++copy) {
        sim.spawning_copy = copy;
        const KindId made = sim.game->named(evaluate(sim, kind, lane)).kind;
        const Value point = given(at, to_value(sim.creatures.position[lane.self]));
        const Number degrees = number(given(facing, degrees_of(sim.creatures.heading[lane.self]).raw));
        const Angle heading = Angle::degrees(degrees + fan_angle(number(given(spread, 0)), copy, copies));
        if (made == KindId::none || point == no_point) continue;
        QueuedSpawn queued = spawn_by(sim, lane.self, made, to_point(point), heading);
        queued.first_initial_value = static_cast<std::uint32_t>(sim.initial_values.size());
        for (const InitialValueExpr& initial : call.initial_values)
            sim.enqueue(sim.initial_values, {evaluate(sim, initial.value, lane), initial.variable});
        queued.initial_value_count = static_cast<std::uint32_t>(sim.initial_values.size()) - queued.first_initial_value;
        sim.queued_spawns.push_back(queued);
    }
    const bool has_result = call.passes_result && sim.queued_spawns.size() > queued_before;
    return has_result ? to_value(ticket_for(sim, sim.queued_spawns.back())) : 0;
}

// Assigns to one row's value of a variable, or to that of each row which `all` selects.
void assign_by_row(Simulation& sim, const ActionCall& call, const Lane& lane, CreatureId holder, Value row,
                   Value value) {
    const Expr& which = sim.game->expressions[call.args[2]];
    if (which.op != ExprOp::all_rows) {
        if (row != not_found) assign_or_queue(sim, lane.self, holder, call, static_cast<std::size_t>(row), value);
        return;
    }
    const SelectedRows rows(sim, which, lane);
    for (std::size_t i = 0; i < rows.count; ++i) assign_or_queue(sim, lane.self, holder, call, rows.indexes[i], value);
}

// The actions that take the name of a state, a clip or the like do nothing if a variable names one that does not exist.
bool names_nothing(const ActionCall& call, Value a, Value b) {
    if (call.op == ActionOp::send) return b == not_found;
    return a == not_found && (call.op == ActionOp::go || call.op == ActionOp::play || call.op == ActionOp::open ||
                              call.op == ActionOp::particles || call.op == ActionOp::load_level ||
                              call.op == ActionOp::travel || call.op == ActionOp::stamp);
}

// Carries out one action for one creature. `a`, `b` and `third` are the values of its first three arguments.
void perform(Simulation& sim, const ActionCall& call, const Lane& lane, Value a, Value b, Value third) {
    Creatures& c = sim.creatures;
    const Slot self = lane.self;
    const auto has = [&](std::size_t argument) { return call.args[argument] != no_expr; };
    const auto seconds_or = [&](int ms) { return has(1) ? Time::seconds(number(b)) : Time::ms(ms); };
    const auto assign_to = [&](CreatureId holder) {
        has(2) ? assign_by_row(sim, call, lane, holder, third, a) : assign_or_queue(sim, self, holder, call, 0, a);
    };
    if (names_nothing(call, a, b)) return;
    switch (call.op) {
        case ActionOp::assign:
            if (!has(1)) return assign_to(c.id(self));
            if (!assign_to_all(sim, call, lane, a)) each_of(sim, call.args[1], b, lane, assign_to);
            return;
        // These never come here: `run_actions` and steps.cpp handle them, or the compiler replaces them.
        case ActionOp::spawn:
        case ActionOp::extension:
        case ActionOp::only_if:
        case ActionOp::wait:
        case ActionOp::wait_until:
        case ActionOp::talk:
        case ActionOp::flash:
        case ActionOp::notify: return;
        case ActionOp::change_hit:
            sim.incoming.amounts[call.index] = combined(sim.incoming.amounts[call.index], call.assignment, a);
            return;
        case ActionOp::refuse: sim.incoming.is_refused = true; return;
        case ActionOp::damage:
            return each_of(sim, call.args[0], a, lane, [&](CreatureId to) {
                sim.enqueue(sim.messages, {.to = to, .id = MessageId::incoming, .other = c.id(self), .detail = b});
            });
        case ActionOp::go: c.requested[self] = static_cast<StateId>(a); return;
        case ActionOp::play: return request_clip(sim, self, static_cast<ClipId>(a));
        case ActionOp::send:
            return each_of(sim, call.args[0], a, lane, [&](CreatureId to) {
                send(sim, {.to = to, .id = static_cast<MessageId>(b), .other = c.id(self), .detail = third});
            });
        case ActionOp::emit:
            return sim.enqueue(sim.events, {.type = Event::Type::emit,
                                            .creature = is_director(self) ? CreatureId{} : c.id(self),
                                            .name = sim.game->named(a).text,
                                            .value = number(b)});

        case ActionOp::steer:
            sim.write(self, VariableId::z_is_steered, 1);
            return operations_of(sim, self).steer(sim, self);
        case ActionOp::move: return operations_of(sim, self).move(sim, self, Angle::degrees(number(a)));
        case ActionOp::move_to:
            return a == no_point ? c.set(self, Flag::arrived, false)
                                 : operations_of(sim, self).move_to(sim, self, to_point(a));
        case ActionOp::chase: return chase(sim, self, pixels(a));
        case ActionOp::keep_distance: return keep_distance(sim, self, pixels(a), pixels(b));
        case ActionOp::flee: return flee(sim, self);
        case ActionOp::avoid: return operations_of(sim, self).avoid(sim, self, static_cast<GroupId>(a));
        case ActionOp::wander: return operations_of(sim, self).wander(sim, self, has(0) ? pixels(a) : anywhere);
        case ActionOp::patrol: return patrol(sim, self);
        case ActionOp::face:
            if (a == no_point) return;
            return has(1) ? turn_towards(sim, self, to_point(a), number(b)) : face(sim, self, to_point(a));
        case ActionOp::push:
            if (has(1)) return push(sim, self, number(a), number(b));
            if (a != no_point) push(sim, self, Number(to_point(a).x), Number(to_point(a).y));
            return;
        case ActionOp::jump:
        case ActionOp::bounce:
        case ActionOp::drop:
        case ActionOp::dash: return request_move(sim, self, call.op, pixels(a));

        case ActionOp::hunt: return hunt(sim, self, to_creature(a));
        case ActionOp::noise: return make_noise(sim, self, has(0) ? pixels(a) : 1);
        case ActionOp::call_for_help: return call_for_help(sim, self);
        case ActionOp::set_tile: return queue_tile(sim, a, b);
        case ActionOp::stamp: return queue_stamp(sim, static_cast<std::uint32_t>(a), b);

        case ActionOp::next_level: return go_to_next_level(sim);
        case ActionOp::load_level: return request_level_change(sim, LevelChange::onward, a / Number::one);
        case ActionOp::travel:
            request_level_change(sim, LevelChange::travel, a / Number::one);
            sim.globals.arrival = has(1) ? b : no_point;
            sim.globals.arrival_marker = has(2) ? static_cast<std::uint32_t>(third + 1) : 0;
            return;
        case ActionOp::retry: return request_level_change(sim, LevelChange::retry, sim.globals.level);
        case ActionOp::restart: return request_level_change(sim, LevelChange::restart, 0);
        case ActionOp::quit: return sim.enqueue(sim.events, {.type = Event::Type::quit});
        case ActionOp::save:
        case ActionOp::load:
        case ActionOp::delete_save: return request_save_action(sim, call.op, a);
        case ActionOp::rebind: return ask_for_binding(sim, a, has(1) ? b / Number::one : 1);
        case ActionOp::reset_controls: return sim.enqueue(sim.events, {.type = Event::Type::reset_controls});
        case ActionOp::toggle_full_screen: return sim.enqueue(sim.events, {.type = Event::Type::toggle_full_screen});
        case ActionOp::open: return sim.enqueue(sim.screen_orders, static_cast<std::int32_t>(a));
        case ActionOp::close: return sim.enqueue(sim.screen_orders, close_screen);

        case ActionOp::sound:
            return play_sound(sim, self, static_cast<SoundId>(a), has(1) ? number(b) : 1, has(2) ? number(third) : 1);
        case ActionOp::music: sim.globals.music = static_cast<SoundId>(a); return;
        case ActionOp::particles:
            if (has(1) && b == no_point) return;
            return emit_particles(sim, static_cast<std::uint32_t>(a), has(1) ? to_point(b) : c.position[self],
                                  has(2) ? Angle::degrees(number(third)) : c.heading[self]);
        case ActionOp::afterimage: return leave_afterimage(sim, self, a, seconds_or(300));
        case ActionOp::float_text: return float_text(sim, call, lane, a, seconds_or(800), third);
        case ActionOp::shake: return shake(sim, pixels(a), seconds_or(300));
        case ActionOp::fade:
            return fade(sim, pixels(a), seconds_or(500), transition_named(sim.game->named(third).text));
        case ActionOp::slow_motion: return set_slow_motion(sim, has(1) && b <= 0 ? 1 : number(a), seconds_or(0));
    }
}

// Adds to `chosen` the lanes for which a condition is true.
void keep_where(Simulation& sim, ExprId condition, const Batch& batch, Batch& chosen) {
    Values holds;
    evaluate(sim, condition, batch, holds);
    for (std::size_t i = 0; i < batch.size(); ++i) {
        if (holds[i] != 0) chosen.add(batch[i]);
    }
}

void run_actions(Simulation& sim, std::span<const ActionCall> actions, const Batch& batch) {
    while (!actions.empty()) actions = actions.subspan(run_first_action(sim, actions, batch));
}

void run(Simulation& sim, const Statement& statement, const Batch& batch) {
    for (std::size_t i = 0; sim.observer != nullptr && i < batch.size(); ++i) {
        if (!sim.is_observed(batch[i].self)) continue;
        sim.observer->runs(statement);
        break;
    }
    run_actions(sim, statement.actions, batch);
}

void run_if_it_holds(Simulation& sim, const Statement& statement, const Batch& batch) {
    const RuleTimer timer(sim, statement.source);
    if (statement.condition == no_expr) return run(sim, statement, batch);
    Batch chosen;
    keep_where(sim, statement.condition, batch, chosen);
    if (!chosen.empty()) run(sim, statement, chosen);
}

bool is_stopped_by_death(const Simulation& sim, const Statement& statement, const Lane& lane) {
    if (statement.skips_dead_other && sim.is_out_of_action(to_creature(lane.other).slot)) return true;
    if (statement.when_dead == WhenDead::runs) return false;
    if (sim.rides_the_dead(lane.self)) return true;
    return statement.when_dead != WhenDead::skipped_on_dead_owner && sim.is_dead(lane.self) &&
           (statement.when_dead == WhenDead::skipped || sim.creatures.entered_dead[lane.self] == 0);
}

}  // namespace

std::size_t run_first_action(Simulation& sim, std::span<const ActionCall> actions, const Batch& batch) {
    const ActionCall& call = actions.front();
    if (call.op == ActionOp::chase && call.args[0] == no_expr) {
        chase(sim, batch);
    } else if (call.op == ActionOp::spawn) {
        for (const Lane& lane : batch) {
            const Value made = spawn(sim, call, lane);
            if (!call.passes_result) continue;
            const ActionCall& assignment = actions[1];
            const Value holder = evaluate(sim, assignment.args[1], lane);
            perform(sim, assignment, lane, made, holder, evaluate(sim, assignment.args[2], lane));
        }
        return call.passes_result ? 2 : 1;
    } else if (call.op == ActionOp::only_if) {
        Batch chosen;
        keep_where(sim, call.args[0], batch, chosen);
        if (!chosen.empty()) run_actions(sim, actions.subspan(1, call.index), chosen);
        return 1 + call.index;
    } else if (call.op == ActionOp::extension) {
        const auto& action = tables_of(sim.game->extensions).actions[call.index];
        for (const Lane& lane : batch) {
            Creature self = detail::WorldAccess::creature(sim, sim.creatures.id(lane.self));
            action.perform(self, extension_arguments(sim, call.args, lane));
            // C++ can change any creature at once.
            if (sim.indexes != nullptr) sim.indexes->forget(sim);
        }
    } else {
        static constexpr Values left_out{};
        std::array<Values, 3> values;
        const auto argument = [&](std::size_t index) -> const Values& {
            if (call.args[index] == no_expr) return left_out;
            evaluate(sim, call.args[index], batch, values[index]);
            return values[index];
        };
        const Values &a = argument(0), &b = argument(1), &third = argument(2);
        for (std::size_t i = 0; i < batch.size(); ++i) perform(sim, call, batch[i], a[i], b[i], third[i]);
    }
    if (call.op != ActionOp::assign) note_change(sim, batch, change_by_action);
    return 1;
}

bool begins_statement(Simulation& sim, const Statement& statement, const Lane& lane) {
    if (is_stopped_by_death(sim, statement, lane)) return false;
    if (statement.condition != no_expr && evaluate(sim, statement.condition, lane) == 0) return false;
    if (sim.is_observed(lane.self)) sim.observer->runs(statement);
    return true;
}

void execute(Simulation& sim, std::span<const Statement> statements, const Batch& batch) {
    for (const Statement& statement : statements) {
        if (statement.when_dead == WhenDead::runs && !statement.skips_dead_other) {
            run_if_it_holds(sim, statement, batch);
            continue;
        }
        Batch living;
        for (const Lane& lane : batch) {
            if (!is_stopped_by_death(sim, statement, lane)) living.add(lane);
        }
        if (!living.empty()) run_if_it_holds(sim, statement, living);
    }
}

void execute(Simulation& sim, std::span<const Statement> statements, const Lane& lane) {
    Batch batch;
    batch.add(lane);
    execute(sim, statements, batch);
}

}  // namespace bestiary::sim
