#include "tools/inspector/inspector.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "language/keys/forms.h"
#include "sim/bodies/bodies.h"
#include "sim/rules/state_machines.h"
#include "tools/debugger/dialogue_view.h"
#include "tools/debugger/rule_values.h"
#include "tools/inspector/gui.h"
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

void show_rule(const Simulation& sim, Slot slot, const RuleFact& fact) {
    using enum RuleFact::Status;
    const bool is_present = fact.status == present_step, is_faint = fact.status == on_event || fact.status == past_step;
    const char* mark = is_present ? "> " : fact.status == past_step || fact.status == later_step ? "  " : "";
    const ImU32 idle_color = is_faint ? colors::faint : colors::plain;
    const ImU32 color = is_present ? colors::highlight : fact.status == holds ? colors::good : idle_color;
    show_text(fmt::format("{}{}: {}", mark, fact.key, fact.rule->text), color);
    show_rule_tooltip(sim, slot, *fact.rule);
    show_indented(fact.values, is_present ? colors::good : colors::faint);
}

void show_running_timers(const Simulation& sim, Slot slot) {
    const std::optional<std::vector<std::string>> running = running_timers(sim, slot);
    // The line stays while no timer runs, so that the panel below it does not jump.
    if (!running) return;
    show_text(running->empty() ? "timers: none is running" : fmt::format("timers: {}", fmt::join(*running, ", ")),
              running->empty() ? colors::faint : colors::plain);
}

std::optional<Value> edit_number(double value, const char* format) {
    const double step = 1;
    if (!ImGui::InputScalar("", ImGuiDataType_Double, &value, &step, nullptr, format,
                            ImGuiInputTextFlags_AutoSelectAll) ||
        std::isnan(value))
        return std::nullopt;
    return typed_number(value);
}

std::optional<Value> edit_point(Vec2 point) {
    std::array parts{to_float(point.x), to_float(point.y)};
    if (!ImGui::InputFloat2("", parts.data(), "%.1f", ImGuiInputTextFlags_AutoSelectAll)) return std::nullopt;
    return typed_point(parts[0], parts[1]);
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

std::optional<Value> edit_choice(const Simulation& sim, const VariableFact& fact) {
    if (!ImGui::BeginCombo("", value_text(sim, fact.type, fact.value).c_str())) return std::nullopt;
    std::optional<Value> chosen;
    for (const Value choice : fact.choices) {
        if (ImGui::Selectable(value_text(sim, fact.type, choice).c_str(), choice == fact.value)) chosen = choice;
    }
    ImGui::EndCombo();
    return chosen;
}

std::optional<Value> edit_value(const Simulation& sim, const VariableFact& fact) {
    using Field = VariableFact::Field;
    switch (fact.field) {
        case Field::number: return edit_number(number(fact.value).to_double(), "%.8g");
        case Field::timer: return edit_number(number(fact.value).to_double(), "%.2f s");
        case Field::point: return edit_point(to_point(fact.value));
        case Field::color: return edit_color(to_color(fact.value));
        case Field::choice: return edit_choice(sim, fact);
        case Field::flag: {
            bool flag = fact.value != 0;
            return ImGui::Checkbox("", &flag) ? std::optional<Value>(flag) : std::nullopt;
        }
        case Field::none: show_text(value_text(sim, fact.type, fact.value)); break;
    }
    return std::nullopt;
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
    monitor().watch(creature);
    chosen_state_.clear();
}

void Inspector::show() {
    show_creature_list();
    const std::vector<TickMonitor::Change> changes = monitor().changes();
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
    if (const auto hits = monitor().hits(); !hits.empty() && begin_section("Hits")) show_hits(hits);
    if (is_alive && begin_section("Rules")) show_rules(slot);
    if (is_alive && !is_director(slot) && begin_section("Senses and body")) show_senses(slot);
    if (!sim_.game->dialogue.blocks.empty() && begin_section("Dialogue")) show_dialogue();
    if (begin_section("Time")) show_costs();
    monitor().times_rules = begin_section("Slowest rules");
    if (monitor().times_rules) show_slowest_rules(monitor().rule_profile());
}

void Inspector::show_creature_list() {
    ImGui::SetNextItemWidth(-1);
    const std::string shown = sim_.creatures.alive(selected()) ? creature_label(sim_, selected()) : "Choose a creature";
    if (!ImGui::BeginCombo("##creature", shown.c_str(), ImGuiComboFlags_HeightLarge)) return;
    if (ImGui::Selectable("(none)")) select({});
    for (const auto& [id, label] : creature_choices(sim_)) {
        if (ImGui::Selectable(label.c_str(), id == selected())) select(id);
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
    for (const auto& [heading, rules] : rule_facts(sim_, slot, state)) {
        show_text(heading, colors::highlight);
        for (const RuleFact& rule : rules) show_rule(sim_, slot, rule);
    }
}

void Inspector::show_senses(Slot slot) const {
    const std::vector<std::string> lines = sense_facts(sim_, slot);
    const bool has_target = sim_.creatures.alive(sim_.creatures.target[slot]);
    for (std::size_t i = 0; i < lines.size(); ++i)
        show_text(lines[i], i > 0 || has_target ? colors::plain : colors::faint);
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
    const VariableFacts facts = variable_facts(sim_, slot);
    // The values of a variable that has one for each row are consecutive, and are named like "bag[potion]".
    std::string group;
    bool is_group_open = false;
    for (const VariableFact& fact : facts.changeable) {
        const std::size_t bracket = fact.name.find('[');
        if (bracket == std::string::npos) {
            show_variable(slot, fact, fact.name);
            continue;
        }
        if (const std::string name = fact.name.substr(0, bracket); name != group) {
            group = name;
            is_group_open = ImGui::TreeNodeEx(group.c_str(), ImGuiTreeNodeFlags_NoTreePushOnOpen);
        }
        if (is_group_open)
            show_variable(slot, fact, "    " + fact.name.substr(bracket + 1, fact.name.size() - bracket - 2));
    }
    if (!facts.constants.empty())
        show_text(fmt::format("From its file: {}", fmt::join(facts.constants, ", ")), colors::faint);
}

void Inspector::show_variable(Slot slot, const VariableFact& fact, const std::string& label) {
    ImGui::PushID(static_cast<int>(fact.id));
    const std::optional<Value> value = edit_row(fact.field == VariableFact::Field::timer ? label + " (timer)" : label,
                                                [&] { return edit_value(sim_, fact); });
    ImGui::PopID();
    show_indented(fact.cells);
    if (!value) return;
    sim_.write(slot, fact.id, *value);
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
            show_variable(game_slot, variable_fact(sim_, game_slot, id), "$" + variable.name);
        }
    }
    ImGui::EndGroup();
    ImGui::PopID();
    if (ImGui::IsItemActive()) machine_.stop();
    if (!view.visits.empty()) show_text(fmt::format("visits: {}", fmt::join(view.visits, ", ")), colors::faint);
}

void Inspector::show_costs() const {
    const std::vector<TickMonitor::Cost>& costs = monitor().costs();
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
