#include "tools/inspector/inspector.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include <fmt/format.h>

#include "core/limits.h"
#include "language/keys/forms.h"
#include "language/rules/vocabulary.h"
#include "model/key_variables.h"
#include "sim/bodies/bodies.h"
#include "sim/rules/rules.h"
#include "sim/rules/state_machines.h"
#include "sim/rules/steps.h"
#include "sim/systems/animation.h"
#include "tools/inspector/dialogue/dialogue_view.h"
#include "tools/inspector/gui.h"
#include "tools/inspector/rule_values.h"
#include "tools/inspector/screen_projection.h"
#include "tools/inspector/state_edges.h"
#include "tools/inspector/state_graph.h"

namespace bestiary::tools {
namespace {

bool begin_section(const char* section, bool starts_open = true) {
    return ImGui::CollapsingHeader(section, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

void show_indented(const std::string& text, ImU32 color = colors::faint) {
    if (text.empty()) return;
    ImGui::Indent(14);
    show_text(text, color);
    ImGui::Unindent(14);
}

// Returns a named rule as it is written, with a line for each of its rules.
std::string definition_text(const Simulation& sim, const Node& entry) {
    if (entry.type == Node::Type::number) return value_text(sim, Type::number, entry.number.raw);
    if (entry.type == Node::Type::flag) return entry.flag ? "true" : "false";
    std::string text = entry.text;
    for (const Node& rule : entry.children) text += (text.empty() ? "" : "\n") + rule.text;
    return text;
}

// While the mouse is over a rule, shows where it is written, and what each named rule in it stands for.
void show_rule_tooltip(const Simulation& sim, Slot slot, const Node& rule) {
    if (!ImGui::IsItemHovered()) return;
    const std::vector<const Node*> named = named_rules_in(sim, rule, slot);
    if (named.empty()) return ImGui::SetTooltip("%s", place_text(rule).c_str());
    ImGui::SetNextWindowSize({ImGui::GetWindowWidth(), 0});
    ImGui::BeginTooltip();
    show_text(place_text(rule));
    for (const Node* entry : named) {
        show_text(fmt::format("{}, in {}", entry->key, place_text(*entry)), colors::highlight);
        show_indented(definition_text(sim, *entry), colors::plain);
    }
    ImGui::EndTooltip();
}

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

StateId state_called(const Kind& kind, const std::string& name) {
    const auto found = std::ranges::find(kind.states, name, &State::name);
    return found == kind.states.end() ? no_state : static_cast<StateId>(found - kind.states.begin());
}

// Shows rules with the current values in their conditions. A rule is green while its condition is true.
template <typename Part>
void show_live_rules(const Simulation& sim, Slot slot, const char* key, const std::vector<Part>& rules) {
    each_written_rule(rules, [&](std::span<const Part> parts) {
        const auto holds = [&](const Part& part) {
            return part.condition != no_expr && holds_now(sim, part.condition, slot) == true;
        };
        const Node& rule = *parts.front().source;
        show_text(fmt::format("{}: {}", key, rule.text),
                  std::ranges::any_of(parts, holds) ? colors::good : colors::plain);
        show_rule_tooltip(sim, slot, rule);
        show_indented(rule_values(sim, rule, slot));
    });
}

// Numbers a state's steps. If the creature is in that state, the step at which it waits is marked.
void show_steps(const Simulation& sim, Slot slot, const Statements& steps) {
    const StepPosition at = StepPosition::from(sim.read(slot, VariableId::steps_position));
    const bool is_live = &steps == &sim.state_of(slot).script.steps;
    const Statement* present = is_live && at.statement < steps.size() ? &steps[at.statement] : nullptr;
    int count = 0;
    bool is_past = is_live;
    each_written_rule(steps, [&](std::span<const Statement> parts) {
        const Node& rule = *parts.front().source;
        const bool is_present = present != nullptr && present->source == &rule;
        is_past = is_past && !is_present;
        show_text(fmt::format("{} step {}: {}", is_present ? '>' : ' ', ++count, rule.text), is_present
                                                                                                 ? colors::highlight
                                                                                             : is_past ? colors::faint
                                                                                                       : colors::plain);
        show_rule_tooltip(sim, slot, rule);
        if (!is_present || at.action - 1 >= present->actions.size()) return;
        const ActionOp pause = present->actions[at.action - 1].op;
        if (pause == ActionOp::wait)
            show_indented(fmt::format("waits {:.2f} s more", sim.number(slot, VariableId::steps_wait).to_double()),
                          colors::good);
        if (pause == ActionOp::wait_until) {
            const std::string values = rule_values(sim, rule, slot);
            show_indented(values.empty() ? "waits for a condition" : "waits, with " + values, colors::good);
        }
    });
}

// Shows a script's rules. Only transitions and `do` rules get values, because the others run on an event and have none
// between ticks.
void show_script(const Simulation& sim, Slot slot, const Script& script, const std::string& heading, const char* go) {
    const auto is_empty = [](const auto&... lists) { return (lists.empty() && ...); };
    if (!is_empty(script.transitions, script.steps, script.each_tick, script.enter, script.exit, script.handlers))
        show_text(heading, colors::highlight);
    show_live_rules(sim, slot, go, script.transitions);
    show_steps(sim, slot, script.steps);
    show_live_rules(sim, slot, "do", script.each_tick);
    const auto list = [&](const std::string& key, const Statements& rules) {
        each_written_rule(rules, [&](std::span<const Statement> parts) {
            show_text(fmt::format("{}: {}", key, parts.front().source->text), colors::faint);
            show_rule_tooltip(sim, slot, *parts.front().source);
        });
    };
    list("enter", script.enter);
    list("exit", script.exit);
    for (const Handler& handler : script.handlers) list(handler_key(handler), handler.statements);
}

// The engine keeps some things of its own in variables, such as a creature's place in its steps.
bool is_hidden(VariableId id) {
    const auto index = static_cast<std::size_t>(id);
    return index < builtin_variables().size() && builtin_variables()[index].meaning == nullptr;
}

void show_running_timers(const Simulation& sim, Slot slot) {
    constexpr std::size_t max_shown = 8;
    std::vector<std::string> running;
    for (const Timer& timer : sim.kind_of(slot).timers) {
        const Number left = sim.number(slot, timer.variable);
        if (left > 0 && !is_hidden(timer.variable) && running.size() < max_shown)
            running.push_back(fmt::format(
                "{} {:.2f} s", sim.game->variables[static_cast<std::size_t>(timer.variable)].name, left.to_double()));
    }
    // The line stays while no timer runs, so that the panel below it does not jump.
    if (std::ranges::all_of(sim.kind_of(slot).timers, is_hidden, &Timer::variable)) return;
    show_text(running.empty() ? "timers: none is running" : fmt::format("timers: {}", fmt::join(running, ", ")),
              running.empty() ? colors::faint : colors::plain);
}

std::optional<Value> edit_number(double value, double limit, const char* format = "%.8g") {
    const double step = 1;
    if (!ImGui::InputScalar("", ImGuiDataType_Double, &value, &step, nullptr, format,
                            ImGuiInputTextFlags_AutoSelectAll) ||
        std::isnan(value))
        return std::nullopt;
    return std::llround(std::clamp(value, -limit, limit) * Number::one);
}

std::optional<Value> edit_point(Vec2 point) {
    std::array parts{to_float(point.x), to_float(point.y)};
    if (!ImGui::InputFloat2("", parts.data(), "%.1f", ImGuiInputTextFlags_AutoSelectAll)) return std::nullopt;
    for (float& part : parts) part = std::fmin(std::fmax(part, 0.0F), limits::level_side);
    return to_value(Vec2{Fixed::from_raw(std::llround(parts[0] * Fixed::one)),
                         Fixed::from_raw(std::llround(parts[1] * Fixed::one))});
}

std::optional<Value> edit_color(Color color) {
    const auto part = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    std::array parts{part(color.r), part(color.g), part(color.b), part(color.a)};
    if (!ImGui::ColorEdit4("", parts.data(), ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions))
        return std::nullopt;
    const auto byte = [&](std::size_t i) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(parts[i], 0.0F, 1.0F) * 255));
    };
    return to_value(Color{byte(0), byte(1), byte(2), byte(3)});
}

std::optional<Value> edit_value(const Simulation& sim, const Variable& variable, Value value) {
    if (variable.type == Type::color) return edit_color(to_color(value));
    if (variable.type == Type::number) return edit_number(number(value).to_double(), limits::number);
    if (variable.type == Type::point && value != no_point) return edit_point(to_point(value));
    if (bool flag = value != 0; variable.type == Type::flag)
        return ImGui::Checkbox("", &flag) ? std::optional<Value>(flag) : std::nullopt;
    std::optional<Value> chosen;
    if (variable.choices.empty()) {
        show_text(value_text(sim, variable.type, value));
    } else if (ImGui::BeginCombo("", value_text(sim, variable.type, value).c_str())) {
        std::vector<Value> choices = variable.choices;
        if (variable.table && std::ranges::count(choices, no_name) == 0) choices.insert(choices.begin(), no_name);
        for (const Value choice : choices) {
            if (ImGui::Selectable(value_text(sim, variable.type, choice).c_str(), choice == value)) chosen = choice;
        }
        ImGui::EndCombo();
    }
    return chosen;
}

template <typename Edit>
std::optional<Value> edit_row(const std::string& name, Edit edit) {
    ImGui::PushID(name.c_str());
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(name.c_str());
    ImGui::SameLine(150);
    ImGui::SetNextItemWidth(-1);
    const std::optional<Value> value = edit();
    ImGui::PopID();
    return value;
}

void show_keys() {
    show_text("Click a creature to see what it is doing, and why.\n ");
    show_text(
        "Backspace  hold to rewind\nF1         boxes and plans\nF2         this panel\nF3         stop, or play on\n"
        "F4         slow motion\nF6         replay the last seconds after an edit\nF7, F8     a tick back, a tick on\n"
        "F5, F9     quick save, quick load\nF10        keep the last seconds as a test\n ",
        colors::faint);
}

void show_slowest_rules(const RuleProfile& profile) {
    const std::vector<RuleProfile::Cost> slowest = profile.slowest(5);
    if (slowest.empty()) show_text("No rule has run since this section was opened.", colors::faint);
    for (const RuleProfile::Cost& cost : slowest) {
        show_text(fmt::format("{:.3f} ms  {}", cost.ms, cost.place));
        show_indented(cost.text);
    }
}

}  // namespace

void Inspector::select(CreatureId creature) {
    monitor_.watch(creature);
    chosen_state_.clear();
}

void Inspector::show() {
    show_creature_list();
    const std::vector<TickMonitor::Change> changes = monitor_.changes();
    const Slot slot = selected().slot;
    const bool is_alive = sim_.creatures.alive(selected());
    if (!selected()) show_keys();
    if (selected() && !is_alive) show_text("It is not in the world at this tick.", colors::faint);
    if (is_alive) show_states(slot, changes);
    if (is_alive) show_running_timers(sim_, slot);
    if (is_alive && begin_section("Variables", false)) {
        ImGui::BeginGroup();
        show_variables(slot);
        ImGui::EndGroup();
        // A field applies each keystroke at once, so the game pauses in order not to play with a half-typed number.
        if (ImGui::IsItemActive()) machine_.stop();
    }
    if (selected() && begin_section("Why")) show_changes(changes);
    if (const auto hits = monitor_.hits(); !hits.empty() && begin_section("Hits")) show_hits(hits);
    if (is_alive && begin_section("Rules")) show_rules(slot);
    if (is_alive && !is_director(slot) && begin_section("Senses and body")) show_senses(slot);
    if (!sim_.game->dialogue.blocks.empty() && begin_section("Dialogue")) show_dialogue();
    if (begin_section("Time")) show_costs();
    monitor_.times_rules = begin_section("Slowest rules");
    if (monitor_.times_rules) show_slowest_rules(monitor_.rule_profile());
}

void Inspector::show_creature_list() {
    ImGui::SetNextItemWidth(-1);
    const std::string shown = sim_.creatures.alive(selected()) ? creature_label(sim_, selected()) : "Choose a creature";
    if (!ImGui::BeginCombo("##creature", shown.c_str(), ImGuiComboFlags_HeightLarge)) return;
    if (ImGui::Selectable("(none)")) select({});
    std::vector<Slot> slots = nearest_in_view(sim_, 100);
    std::ranges::stable_partition(slots, [&](Slot slot) { return sim_.kind_of(slot).team != no_team; });
    slots.insert(slots.begin(), {game_slot, level_slot});
    for (const Slot slot : slots) {
        const CreatureId id = sim_.creatures.id(slot);
        const std::string name = slot == level_slot ? " " + sim_.game->named(sim_.level_rules().name).text : "";
        if (ImGui::Selectable((creature_label(sim_, id) + name).c_str(), id == selected())) select(id);
    }
    ImGui::EndCombo();
}

void Inspector::show_states(Slot slot, const std::vector<TickMonitor::Change>& changes) {
    const Kind& kind = sim_.kind_of(slot);
    const StateId live = sim_.creatures.state[slot], chosen = state_called(kind, chosen_state_);
    const StateId clicked = show_state_graph(
        *sim_.game, kind, {live, changes.empty() ? no_state : state_called(kind, changes.front().from), chosen});
    if (clicked != no_state) chosen_state_ = clicked == chosen ? "" : kind.states[clicked].name;

    ImGui::AlignTextToFramePadding();
    show_text(fmt::format("{} for {:.2f} s", kind.states[live].name, sim_.creatures.time[slot].in_ms() / 1000),
              colors::highlight);
    if (chosen == no_state) return;
    ImGui::SameLine();
    if (!ImGui::Button(fmt::format("Force {}###force", kind.states[chosen].name).c_str())) return;
    force_state(sim_, slot, chosen);
    machine_.note_change();
    chosen_state_.clear();
}

// Starts a line with a button that says how long ago a tick was, and jumps to it.
void Inspector::show_time_of(std::int64_t tick, int id) {
    const double ago = static_cast<double>(sim_.globals.tick - tick) / ticks_per_second;
    ImGui::PushID(id);
    if (ImGui::SmallButton(fmt::format("{:4.1f} s ago###then", ago).c_str())) machine_.seek_to(tick);
    ImGui::PopID();
    ImGui::SameLine();
}

void Inspector::show_hits(const std::vector<TickMonitor::HitReport>& hits) {
    constexpr std::size_t max_shown = 3;
    ImGui::PushID("hits");
    for (std::size_t i = 0; i < std::min(hits.size(), max_shown); ++i) {
        show_time_of(hits[i].tick, static_cast<int>(i));
        show_text(hits[i].outcome, i == 0 ? colors::highlight : colors::plain);
        for (const std::string& rule : hits[i].rules) show_indented("on.incoming: " + rule);
    }
    ImGui::PopID();
}

void Inspector::show_changes(const std::vector<TickMonitor::Change>& changes) {
    constexpr std::size_t max_shown = 4;
    if (changes.empty()) show_text("It has not changed state lately.", colors::faint);
    for (std::size_t i = 0; i < std::min(changes.size(), max_shown); ++i) {
        const TickMonitor::Change& change = changes[i];
        show_time_of(change.tick, static_cast<int>(i));
        show_text(fmt::format("{} -> {}", change.from, change.to), i == 0 ? colors::highlight : colors::plain);
        show_indented(change.rule, i == 0 ? colors::plain : colors::faint);
        show_indented(change.values, i == 0 ? colors::good : colors::faint);
        if (i == 0 || !change.place.starts_with(stock_folder)) show_indented(change.place);
        if (i == 0 && change.place.starts_with(stock_folder))
            show_indented("To replace a stock rule, give its key in your own file.");
    }
}

void Inspector::show_rules(Slot slot) {
    const Kind& kind = sim_.kind_of(slot);
    const StateId chosen = state_called(kind, chosen_state_);
    const State& state = chosen == no_state ? sim_.state_of(slot) : kind.states[chosen];
    show_script(sim_, slot, state.script, "states." + state.name, "go");
    show_script(sim_, slot, kind.script, "In any state", "any");
}

void Inspector::show_senses(Slot slot) const {
    const Creatures& c = sim_.creatures;
    const Kind& kind = sim_.kind_of(slot);
    if (const CreatureId target = c.target[slot]; c.alive(target)) {
        show_text(fmt::format("target: {}, {:.0f} pixels away", creature_label(sim_, target),
                              length(c.position[target.slot] - c.position[slot]).to_double()));
    } else {
        show_text("no target", colors::faint);
    }
    if (kind.uses.watches) {
        show_text(c.has(slot, Flag::sees)    ? "sees it"
                  : c.has(slot, Flag::hears) ? "hears it"
                  : c.time_since_seen[slot] == long_ago
                      ? "has never seen it"
                      : fmt::format("lost it {:.2f} s ago", c.time_since_seen[slot].in_ms() / 1000));
    }
    const Pose pose = pose_of(sim_, slot);
    if (kind.appearance.sprite != nullptr)
        show_text(
            fmt::format("clip: {}, frame {} of 0 to {}", pose.clip.name, pose.index, pose.direction.frames.size() - 1));
    show_text(fmt::format("facing {:.0f} degrees, at {:.0f} pixels a second{}{}", c.heading[slot].in_degrees(),
                          length(c.position[slot] - c.previous_position[slot]).to_double() * ticks_per_second,
                          c.has(slot, Flag::blocked) ? ", blocked" : "", is_striking(sim_, slot) ? ", striking" : ""));
}

// Shows an editor for each variable. One that is constant for the whole kind is only listed, and must be edited in the
// creature's file.
void Inspector::show_variables(Slot slot) {
    if (!is_director(slot)) {
        if (const std::optional<Value> position =
                edit_row("position", [&] { return edit_point(sim_.creatures.position[slot]); })) {
            place_body(sim_, slot, to_point(*position));
            machine_.note_change();
        }
    }
    const Kind& kind = sim_.kind_of(slot);
    std::vector<std::string> fixed;
    // The values of a variable that has one for each row are consecutive, and are named like "bag[potion]".
    std::string group;
    bool is_group_open = false;
    for (std::size_t index = 0; index < kind.variables.size(); ++index) {
        const auto id = static_cast<VariableId>(index);
        const Variable& variable = sim_.game->variables[index];
        const Value held = sim_.read(slot, id);
        const bool is_idle = id == VariableId::body_height
                                 ? !sim_.game->has_height
                                 : !kind.is_platformer() && !kind.physics.has_height &&
                                       (id == VariableId::jump_height || id == VariableId::jumps);
        if (!kind.variables[index].declared || is_idle || is_hidden(id)) continue;
        if (kind.is_constant(id)) {
            // Listing every key that has its default would bury the ones that matter.
            if (held != (is_reserved_name(id) ? none_of(variable.type) : key_variable(id).range.initial))
                fixed.push_back(fmt::format("{} = {}", variable.name, value_text(sim_, variable.type, held)));
        } else if (const std::size_t bracket = variable.name.find('['); bracket == std::string::npos) {
            show_variable(slot, id, variable.name);
        } else {
            if (const std::string name = variable.name.substr(0, bracket); name != group) {
                group = name;
                is_group_open = ImGui::TreeNodeEx(group.c_str(), ImGuiTreeNodeFlags_NoTreePushOnOpen);
            }
            if (is_group_open)
                show_variable(slot, id, "    " + variable.name.substr(bracket + 1, variable.name.size() - bracket - 2));
        }
    }
    if (!fixed.empty()) show_text(fmt::format("From its file: {}", fmt::join(fixed, ", ")), colors::faint);
}

void Inspector::show_variable(Slot slot, VariableId id, const std::string& label) {
    const Variable& variable = sim_.game->variables[static_cast<std::size_t>(id)];
    const Value held = sim_.read(slot, id);
    const bool is_timer = std::ranges::count(sim_.kind_of(slot).timers, id, &Timer::variable) > 0;
    ImGui::PushID(static_cast<int>(id));
    const std::optional<Value> value = edit_row(is_timer ? label + " (timer)" : label, [&] {
        return is_timer ? edit_number(number(held).to_double(), limits::number, "%.2f s")
                        : edit_value(sim_, variable, held);
    });
    ImGui::PopID();
    if (variable.table && std::ranges::count(variable.choices, held) > 0)
        show_indented(cells_text(sim_, sim_.game->tables[*variable.table], held));
    if (!value) return;
    sim_.write(slot, id, *value);
    machine_.note_change();
}

void Inspector::show_dialogue() {
    const DialogueView view = view_dialogue(sim_);
    if (view.node.empty()) {
        show_text("Nobody is talking.", colors::faint);
    } else {
        show_text("node " + view.node, colors::highlight);
    }
    if (view.line != nullptr) {
        show_text((view.speaker.empty() ? "" : view.speaker + ": ") + view.line->text);
        show_indented(place_text(*view.line));
    }
    for (const Node* choice : view.choices) show_text("-> " + choice->text);
    ImGui::PushID("dialogue");
    ImGui::BeginGroup();
    for (const VariableId id : view.variables) {
        const Variable& variable = sim_.game->variables[static_cast<std::size_t>(id)];
        if (sim_.kind_of(game_slot).is_constant(id)) {
            show_text(
                fmt::format("${} = {}", variable.name, value_text(sim_, variable.type, sim_.read(game_slot, id))));
        } else {
            show_variable(game_slot, id, "$" + variable.name);
        }
    }
    ImGui::EndGroup();
    ImGui::PopID();
    if (ImGui::IsItemActive()) machine_.stop();
    if (!view.visits.empty()) show_text(fmt::format("visits: {}", fmt::join(view.visits, ", ")), colors::faint);
}

void Inspector::show_costs() const {
    const std::vector<TickMonitor::Cost>& costs = monitor_.costs();
    const double total = std::accumulate(costs.begin(), costs.end(), 1e-9,
                                         [](double sum, const TickMonitor::Cost& cost) { return sum + cost.ms; });
    // Two of the slots are not creatures, but run the rules of game.toml and of the level.
    const std::size_t alive = sim_.creatures.slots() - sim_.free_slots.size() - 2;
    show_text(fmt::format("{:.3f} ms a tick, for {} creatures", total, alive));
    for (const TickMonitor::Cost& cost : costs) {
        ImGui::TextUnformatted(fmt::format("{:<19}{:7.3f}", cost.system, cost.ms).c_str());
        ImGui::SameLine();
        ImGui::ProgressBar(static_cast<float>(cost.ms / total), {-1, ImGui::GetTextLineHeight()}, "");
    }
    show_text(
        fmt::format("The timeline holds {:.1f} MiB.", static_cast<double>(machine_.timeline().bytes()) / (1 << 20)),
        colors::faint);
}

}  // namespace bestiary::tools
