#include "tools/editor/inspection.h"

#include <fmt/core.h>

#include "sim/bodies/bodies.h"
#include "sim/rules/state_machines.h"
#include "tools/debugger/creature_facts.h"
#include "tools/debugger/dialogue_view.h"
#include "tools/debugger/rule_values.h"

namespace bestiary::tools::editor {
namespace {

// The page lists this many changes of state and hits, and marks all the changes on the timeline.
constexpr std::size_t max_listed_moments = 30;

Json history_as_json(const TickMonitor& monitor) {
    Json creature;
    creature["changeTicks"] = creature["changes"] = creature["hits"] = Json::array();
    for (const TickMonitor::Change& change : monitor.changes()) {
        creature["changeTicks"].push_back(change.tick);
        if (creature["changes"].size() == max_listed_moments) continue;
        Json& entry = creature["changes"].emplace_back();
        entry["tick"] = change.tick;
        entry["from"] = change.from;
        entry["to"] = change.to;
        entry["rule"] = change.rule;
        entry["place"] = change.place;
        entry["values"] = change.values;
    }
    for (const TickMonitor::HitReport& hit : monitor.hits()) {
        if (creature["hits"].size() == max_listed_moments) break;
        Json& entry = creature["hits"].emplace_back();
        entry["tick"] = hit.tick;
        entry["outcome"] = hit.outcome;
        entry["rules"] = hit.rules;
    }
    return creature;
}

Json rule_fact_as_json(const Simulation& sim, Slot slot, const RuleFact& fact) {
    constexpr std::array statuses{"checked", "holds", "on-event", "past-step", "present-step", "later-step"};
    Json rule;
    rule["key"] = fact.key;
    rule["text"] = fact.rule->text;
    rule["place"] = place_text(*fact.rule);
    rule["status"] = statuses[static_cast<std::size_t>(fact.status)];
    rule["values"] = fact.values;
    rule["named"] = Json::array();
    for (const Node* entry : named_rules_in(sim, *fact.rule, slot))
        rule["named"].push_back(
            fmt::format("{}, in {}: {}", entry->key, place_text(*entry), definition_text(sim, *entry)));
    return rule;
}

Json field_value(const Simulation& sim, const VariableFact& fact) {
    using Field = VariableFact::Field;
    switch (fact.field) {
        case Field::number:
        case Field::timer: return Number::from_raw(fact.value).to_double();
        case Field::flag: return fact.value != 0;
        case Field::point: return Json::array({to_point(fact.value).x.to_double(), to_point(fact.value).y.to_double()});
        case Field::color: {
            const Color color = to_color(fact.value);
            return Json::array({int{color.r}, int{color.g}, int{color.b}, int{color.a}});
        }
        default: return value_text(sim, fact.type, fact.value);
    }
}

std::optional<Value> value_from_field(const Simulation& sim, const VariableFact& fact, const Json& typed) {
    using Field = VariableFact::Field;
    const auto byte = [&](std::size_t i) {
        return static_cast<std::uint8_t>(std::clamp(typed.at(i).get<int>(), 0, 255));
    };
    switch (fact.field) {
        case Field::number:
        case Field::timer: return typed_number(typed.get<double>());
        case Field::flag: return Value{typed.get<bool>()};
        case Field::point: return typed_point(typed.at(0).get<double>(), typed.at(1).get<double>());
        case Field::color: return to_value(Color{byte(0), byte(1), byte(2), byte(3)});
        default: break;
    }
    for (const Value choice : fact.choices) {
        if (value_text(sim, fact.type, choice) == typed.get<std::string>()) return choice;
    }
    return std::nullopt;
}

VariableFact position_fact(const Simulation& sim, Slot slot) {
    return {{}, "position", Type::point, to_value(sim.creatures.position[slot]), VariableFact::Field::point};
}

Json variable_fact_as_json(const Simulation& sim, const VariableFact& fact) {
    constexpr std::array fields{"none", "number", "timer", "flag", "point", "color", "choice"};
    Json variable;
    variable["name"] = fact.name;
    variable["field"] = fields[static_cast<std::size_t>(fact.field)];
    variable["value"] = field_value(sim, fact);
    variable["cells"] = fact.cells;
    for (const Value choice : fact.choices) variable["choices"].push_back(value_text(sim, fact.type, choice));
    return variable;
}

// Returns what can be said only of a creature that is in the world at this tick.
Json present_as_json(const Simulation& sim, Slot slot, const std::string& shown_state) {
    const Kind& kind = sim.kind_of(slot);
    const StateId shown = state_called(kind, shown_state);
    Json present;
    present["state"] = sim.state_of(slot).name;
    present["seconds"] = sim.creatures.time[slot].in_ms() / 1000;
    for (const State& state : kind.states) present["states"].push_back(state.name);
    present["scripts"] = present["variables"] = Json::array();
    for (const auto& [heading, rules] :
         rule_facts(sim, slot, shown == no_state ? sim.state_of(slot) : kind.states[shown])) {
        Json& script = present["scripts"].emplace_back();
        script["heading"] = heading;
        for (const RuleFact& rule : rules) script["rules"].push_back(rule_fact_as_json(sim, slot, rule));
    }
    present["timers"] = running_timers(sim, slot).value_or(std::vector<std::string>());
    present["senses"] = is_director(slot) ? std::vector<std::string>() : sense_facts(sim, slot);
    const VariableFacts variables = variable_facts(sim, slot);
    if (!is_director(slot)) present["variables"].push_back(variable_fact_as_json(sim, position_fact(sim, slot)));
    for (const VariableFact& fact : variables.changeable)
        present["variables"].push_back(variable_fact_as_json(sim, fact));
    present["constants"] = variables.constants;
    return present;
}

Json conversation_as_json(const Simulation& sim) {
    const DialogueView view = view_dialogue(sim);
    Json dialogue;
    dialogue["node"] = view.node;
    dialogue["visits"] = view.visits;
    dialogue["lines"] = Json::array();
    const auto add = [&](const std::string& before, const Node& node) {
        Json& line = dialogue["lines"].emplace_back();
        line["text"] = before + node.text;
        line["place"] = place_text(node);
    };
    if (view.line != nullptr) add(view.speaker.empty() ? "" : view.speaker + ": ", *view.line);
    for (const Node* choice : view.choices) add("-> ", *choice);
    return dialogue;
}

Problem selection_is_absent() { return {{}, "the creature is not in the world at this tick"}; }

}  // namespace

Json inspect_selected(Debugger& debugger, const std::string& shown_state) {
    const Simulation& sim = simulation_of(debugger.world());
    const auto identify = [](Json& entry, CreatureId id, const std::string& label) {
        entry["slot"] = id.slot;
        entry["serial"] = id.serial;
        entry["label"] = label;
    };
    Json facts;
    facts["tick"] = sim.globals.tick;
    for (const auto& [id, label] : creature_choices(sim)) identify(facts["choices"].emplace_back(), id, label);
    const CreatureId selected = debugger.selected();
    if (!selected) return facts;

    Json& creature = facts["creature"] = history_as_json(*debugger.monitor());
    const bool is_alive = sim.creatures.alive(selected);
    identify(creature, selected, is_alive ? creature_label(sim, selected) : "");
    if (is_alive) creature["present"] = present_as_json(sim, selected.slot, shown_state);
    if (selected.slot == game_slot && !sim.game->dialogue.blocks.empty())
        creature["dialogue"] = conversation_as_json(sim);
    return facts;
}

Result<Done> change_selected_variable(Debugger& debugger, const std::string& name, const Json& value) {
    Simulation& sim = simulation_of(debugger.world());
    const Slot slot = debugger.selected().slot;
    if (!sim.creatures.alive(debugger.selected())) return selection_is_absent();
    if (name == "position" && !is_director(slot)) {
        place_body(sim, slot, to_point(*value_from_field(sim, position_fact(sim, slot), value)));
    } else {
        const std::vector<VariableFact> facts = variable_facts(sim, slot).changeable;
        const auto fact = std::ranges::find(facts, name, &VariableFact::name);
        const std::optional<Value> typed = fact != facts.end() ? value_from_field(sim, *fact, value) : std::nullopt;
        if (!typed) return Problem{{}, fmt::format("\"{}\" cannot be given that value", name)};
        sim.write(slot, fact->id, *typed);
    }
    debugger.machine().note_change();
    return Done{};
}

Result<Done> force_selected_state(Debugger& debugger, const std::string& name) {
    Simulation& sim = simulation_of(debugger.world());
    const Slot slot = debugger.selected().slot;
    if (!sim.creatures.alive(debugger.selected())) return selection_is_absent();
    const StateId state = state_called(sim.kind_of(slot), name);
    if (state == no_state) return Problem{{}, fmt::format("the creature has no state \"{}\"", name)};
    force_state(sim, slot, state);
    debugger.machine().note_change();
    return Done{};
}

}  // namespace bestiary::tools::editor
