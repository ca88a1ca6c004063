// Gathers what an inspector says about a creature at the present tick: its rules with their values, its timers, its
// senses and its variables. The desktop's panel and the web editor's only lay these facts out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/state/simulation.h"
#include "tools/layer.h"

namespace bestiary::tools {

struct CreatureChoice {
    CreatureId id;
    std::string label;
};

// Returns game.toml, the level, and up to 100 creatures near the middle of the view. Those with a team come first.
std::vector<CreatureChoice> creature_choices(const Simulation& sim);
// Returns `no_state` if the kind has no state of that name.
StateId state_called(const Kind& kind, const std::string& name);

// One rule, as it is written.
struct RuleFact {
    enum class Status : std::uint8_t {
        checked,   // It is checked in each tick, and has no condition that is true now.
        holds,     // Its condition is true now.
        on_event,  // It runs on an event, and so has no values between ticks.
        past_step,
        present_step,
        later_step,
    };

    std::string key;  // Such as "go", "on.hit" or "step 2".
    const Node* rule = nullptr;
    Status status = Status::checked;
    std::string values;  // The values in its condition or, for the present step, what it waits for.
};

struct ScriptFacts {
    std::string heading;
    std::vector<RuleFact> rules;  // There is at least one.
};

// Returns the rules of one of the creature's states, and then those that apply in any state.
std::vector<ScriptFacts> rule_facts(const Simulation& sim, Slot slot, const State& state);
// Returns an entry of `named_rules_in` as it is written, with a line for each of its rules.
std::string definition_text(const Simulation& sim, const Node& entry);

// Returns a text such as "reload 0.25 s" for each of the first few timers that are running. It returns nothing for a
// kind that has no timers.
std::optional<std::vector<std::string>> running_timers(const Simulation& sim, Slot slot);
// Returns a line about the creature's target, and then lines about what it senses, its clip and its movement.
std::vector<std::string> sense_facts(const Simulation& sim, Slot slot);

struct VariableFact {
    // What the value can be changed with.
    enum class Field : std::uint8_t { none, number, timer, flag, point, color, choice };

    VariableId id{};
    std::string name;
    Type type = Type::number;
    Value value = 0;
    Field field = Field::none;
    std::vector<Value> choices;
    std::string cells;  // The cells of the row that it holds, if it holds one.
};

struct VariableFacts {
    std::vector<VariableFact> changeable;
    // Such as "body.speed = 75", for those that are constant for the whole kind. They are edited in its file.
    std::vector<std::string> constants;
};

VariableFact variable_fact(const Simulation& sim, Slot slot, VariableId id);
VariableFacts variable_facts(const Simulation& sim, Slot slot);

// These convert what a user has typed, and clamp it to what the simulation can hold.
Value typed_number(double value);
Value typed_point(double x, double y);

}  // namespace bestiary::tools
