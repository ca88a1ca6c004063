#include "tools/debugger/creature_facts.h"

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/core.h>

#include "core/limits.h"
#include "language/rules/vocabulary.h"
#include "model/key_variables.h"
#include "sim/bodies/bodies.h"
#include "sim/rules/rules.h"
#include "sim/rules/state_machines.h"
#include "sim/rules/steps.h"
#include "sim/systems/animation.h"
#include "tools/debugger/rule_values.h"
#include "tools/debugger/screen_projection.h"
#include "tools/debugger/state_edges.h"

namespace bestiary::tools {
namespace {

// Calls `visit(span)` for the statements or transitions of each rule. A rule that uses a named rule, or that chooses a
// state by a variable, is compiled to several.
template <typename Part, typename Visit>
void each_written_rule(const std::vector<Part>& parts, Visit visit) {
    for (auto first = parts.begin(); first != parts.end();) {
        const auto end =
            std::find_if(first, parts.end(), [&](const Part& part) { return part.source != first->source; });
        visit(std::span(first, end));
        first = end;
    }
}

template <typename Part>
void add_live_rules(const Simulation& sim, Slot slot, const char* key, const std::vector<Part>& rules,
                    std::vector<RuleFact>& facts) {
    each_written_rule(rules, [&](std::span<const Part> parts) {
        const bool holds = std::ranges::any_of(parts, [&](const Part& part) {
            return part.condition != no_expr && holds_now(sim, part.condition, slot) == true;
        });
        const Node& rule = *parts.front().source;
        facts.push_back(
            {key, &rule, holds ? RuleFact::Status::holds : RuleFact::Status::checked, rule_values(sim, rule, slot)});
    });
}

std::string awaited_by_step(const Simulation& sim, Slot slot, const Statement& step, StepPosition at) {
    if (at.action - 1 >= step.actions.size()) return "";
    const ActionOp pause = step.actions[at.action - 1].op;
    if (pause == ActionOp::wait)
        return fmt::format("waits {:.2f} s more", sim.number(slot, VariableId::steps_wait).to_double());
    if (pause != ActionOp::wait_until) return "";
    const std::string values = rule_values(sim, *step.source, slot);
    return values.empty() ? "waits for a condition" : "waits, with " + values;
}

// Numbers a state's steps. If the creature is in that state, the step at which it waits is marked.
void add_steps(const Simulation& sim, Slot slot, const Statements& steps, std::vector<RuleFact>& facts) {
    using enum RuleFact::Status;
    const StepPosition at = StepPosition::from(sim.read(slot, VariableId::steps_position));
    const bool is_live = &steps == &sim.state_of(slot).script.steps;
    const Statement* present = is_live && at.statement < steps.size() ? &steps[at.statement] : nullptr;
    int count = 0;
    bool is_past = is_live;
    each_written_rule(steps, [&](std::span<const Statement> parts) {
        RuleFact fact{fmt::format("step {}", ++count), parts.front().source, is_past ? past_step : later_step};
        if (present != nullptr && present->source == fact.rule) {
            is_past = false;
            fact.status = present_step;
            fact.values = awaited_by_step(sim, slot, *present, at);
        }
        facts.push_back(std::move(fact));
    });
}

// `go` is the key under which the script's transitions are written.
std::vector<RuleFact> rules_of_script(const Simulation& sim, Slot slot, const Script& script, const char* go) {
    std::vector<RuleFact> facts;
    add_live_rules(sim, slot, go, script.transitions, facts);
    add_steps(sim, slot, script.steps, facts);
    add_live_rules(sim, slot, "do", script.each_tick, facts);
    const auto list = [&](const std::string& key, const Statements& rules) {
        each_written_rule(rules, [&](std::span<const Statement> parts) {
            facts.push_back({key, parts.front().source, RuleFact::Status::on_event});
        });
    };
    list("enter", script.enter);
    list("exit", script.exit);
    for (const Handler& handler : script.handlers) list(handler_key(handler), handler.statements);
    return facts;
}

// The engine keeps some things of its own in variables, such as a creature's place in its steps.
bool is_hidden(VariableId id) {
    const auto index = static_cast<std::size_t>(id);
    return index < builtin_variables().size() && builtin_variables()[index].meaning == nullptr;
}

VariableFact::Field field_for(const Variable& variable, Value held) {
    using Field = VariableFact::Field;
    if (variable.type == Type::color) return Field::color;
    if (variable.type == Type::number) return Field::number;
    if (variable.type == Type::flag) return Field::flag;
    if (variable.type == Type::point && held != no_point) return Field::point;
    return variable.choices.empty() ? Field::none : Field::choice;
}

}  // namespace

std::vector<CreatureChoice> creature_choices(const Simulation& sim) {
    std::vector<CreatureChoice> choices;
    const auto add = [&](Slot slot) {
        choices.push_back({sim.creatures.id(slot), creature_label(sim, sim.creatures.id(slot))});
    };
    add(game_slot);
    add(level_slot);
    choices.back().label += " " + sim.game->named(sim.level_rules().name).text;
    const std::vector<Slot> slots = nearest_in_view(sim, 100);
    for (const bool has_team : {true, false}) {
        for (const Slot slot : slots) {
            if ((sim.kind_of(slot).team != no_team) == has_team) add(slot);
        }
    }
    return choices;
}

StateId state_called(const Kind& kind, const std::string& name) {
    const auto found = std::ranges::find(kind.states, name, &State::name);
    return found == kind.states.end() ? no_state : static_cast<StateId>(found - kind.states.begin());
}

std::vector<ScriptFacts> rule_facts(const Simulation& sim, Slot slot, const State& state) {
    std::vector<ScriptFacts> scripts;
    const auto add = [&](std::string heading, std::vector<RuleFact> rules) {
        if (!rules.empty()) scripts.push_back({std::move(heading), std::move(rules)});
    };
    add("states." + state.name, rules_of_script(sim, slot, state.script, "go"));
    add("In any state", rules_of_script(sim, slot, sim.kind_of(slot).script, "any"));
    return scripts;
}

std::string definition_text(const Simulation& sim, const Node& entry) {
    if (entry.type == Node::Type::number) return value_text(sim, Type::number, entry.number.raw);
    if (entry.type == Node::Type::flag) return entry.flag ? "true" : "false";
    std::string text = entry.text;
    for (const Node& rule : entry.children) text += (text.empty() ? "" : "\n") + rule.text;
    return text;
}

std::optional<std::vector<std::string>> running_timers(const Simulation& sim, Slot slot) {
    if (std::ranges::all_of(sim.kind_of(slot).timers, is_hidden, &Timer::variable)) return std::nullopt;
    constexpr std::size_t max_shown = 8;
    std::vector<std::string> running;
    for (const Timer& timer : sim.kind_of(slot).timers) {
        const Number left = sim.number(slot, timer.variable);
        if (left > 0 && !is_hidden(timer.variable) && running.size() < max_shown)
            running.push_back(fmt::format(
                "{} {:.2f} s", sim.game->variables[static_cast<std::size_t>(timer.variable)].name, left.to_double()));
    }
    return running;
}

std::vector<std::string> sense_facts(const Simulation& sim, Slot slot) {
    std::vector<std::string> lines;
    const Creatures& c = sim.creatures;
    const Kind& kind = sim.kind_of(slot);
    if (const CreatureId target = c.target[slot]; c.alive(target)) {
        lines.push_back(fmt::format("target: {}, {:.0f} pixels away", creature_label(sim, target),
                                    length(c.position[target.slot] - c.position[slot]).to_double()));
    } else {
        lines.push_back("no target");
    }
    if (kind.uses.watches) {
        lines.push_back(c.has(slot, Flag::sees)    ? "sees it"
                        : c.has(slot, Flag::hears) ? "hears it"
                        : c.time_since_seen[slot] == long_ago
                            ? "has never seen it"
                            : fmt::format("lost it {:.2f} s ago", c.time_since_seen[slot].in_ms() / 1000));
    }
    const Pose pose = pose_of(sim, slot);
    if (kind.appearance.sprite != nullptr)
        lines.push_back(
            fmt::format("clip: {}, frame {} of 0 to {}", pose.clip.name, pose.index, pose.direction.frames.size() - 1));
    lines.push_back(fmt::format("facing {:.0f} degrees, at {:.0f} pixels a second{}{}", c.heading[slot].in_degrees(),
                                length(c.position[slot] - c.previous_position[slot]).to_double() * ticks_per_second,
                                c.has(slot, Flag::blocked) ? ", blocked" : "",
                                is_striking(sim, slot) ? ", striking" : ""));
    return lines;
}

VariableFact variable_fact(const Simulation& sim, Slot slot, VariableId id) {
    const Variable& variable = sim.game->variables[static_cast<std::size_t>(id)];
    const Value held = sim.read(slot, id);
    VariableFact fact{id, variable.name, variable.type, held, field_for(variable, held), variable.choices};
    if (std::ranges::count(sim.kind_of(slot).timers, id, &Timer::variable) > 0) fact.field = VariableFact::Field::timer;
    if (!variable.table) return fact;
    if (std::ranges::count(fact.choices, held) > 0)
        fact.cells = cells_text(sim, sim.game->tables[*variable.table], held);
    if (std::ranges::count(fact.choices, no_name) == 0) fact.choices.insert(fact.choices.begin(), no_name);
    return fact;
}

VariableFacts variable_facts(const Simulation& sim, Slot slot) {
    const Kind& kind = sim.kind_of(slot);
    VariableFacts facts;
    for (std::size_t index = 0; index < kind.variables.size(); ++index) {
        const auto id = static_cast<VariableId>(index);
        const Variable& variable = sim.game->variables[index];
        const Value held = sim.read(slot, id);
        const bool is_idle = id == VariableId::body_height
                                 ? !sim.game->has_height
                                 : !kind.is_platformer() && !kind.physics.has_height &&
                                       (id == VariableId::jump_height || id == VariableId::jumps);
        if (!kind.variables[index].declared || is_idle || is_hidden(id)) continue;
        if (kind.is_constant(id)) {
            // Listing every key that has its default would bury the ones that matter.
            if (held != (is_reserved_name(id) ? none_of(variable.type) : key_variable(id).range.initial))
                facts.constants.push_back(fmt::format("{} = {}", variable.name, value_text(sim, variable.type, held)));
        } else {
            facts.changeable.push_back(variable_fact(sim, slot, id));
        }
    }
    return facts;
}

Value typed_number(double value) {
    constexpr double limit = limits::number;
    return std::llround(std::clamp(value, -limit, limit) * Number::one);
}

Value typed_point(double x, double y) {
    const auto part = [](double typed) {
        return Fixed::from_raw(std::llround(std::fmin(std::fmax(typed, 0.0), limits::level_side) * Fixed::one));
    };
    return to_value(Vec2{part(x), part(y)});
}

}  // namespace bestiary::tools
