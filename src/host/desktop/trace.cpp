// Implements `trace_line`, which describes a world and the events of its last tick as one line of JSON.
#include <bestiary/play.h>

#include <array>
#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "host/layer.h"
#include "model/game.h"
#include "model/text_walk.h"
#include "sim/rules/rules.h"
#include "sim/systems/aiming.h"

namespace bestiary {

using namespace host;

namespace {

using OrderedJson = nlohmann::ordered_json;

// Writes a whole number without a fraction: 96, not 96.0.
OrderedJson number(double value) {
    return value == std::floor(value) ? OrderedJson(static_cast<std::int64_t>(value)) : OrderedJson(value);
}

struct ToJson {
    OrderedJson operator()(Number value) const { return number(value.to_double()); }
    OrderedJson operator()(std::string_view name) const { return name.empty() ? OrderedJson() : OrderedJson(name); }
};

// Writes JSON straight into a text. Building a tree for each of thousands of creatures would take ten times as long.
class LineWriter {
public:
    // `before` is the JSON that comes before the value, such as a comma and a key.
    template <typename T>
    void add(std::string_view before, const T& value) {
        text += before;
        write(value);
    }

    std::string text;

private:
    void write(const OrderedJson& value) { text += value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace); }
    void write(std::int64_t value) {
        const fmt::format_int digits(value);
        text.append(digits.data(), digits.size());
    }
    void write(int value) { write(std::int64_t{value}); }
    void write(double value) {
        if (value == std::floor(value)) return write(static_cast<std::int64_t>(value));
        // The library's own digits, which now and then differ from the shortest ones that fmt gives.
        std::array<char, 64> digits{};
        text.append(digits.data(), nlohmann::detail::to_chars(digits.data(), digits.data() + digits.size(), value));
    }
    void write(Number value) { write(value.to_double()); }
    void write(Fixed value) { write(value.to_double()); }
    void write(Angle value) { write(std::round(value.in_degrees() * 100) / 100); }
    void write(bool value) { text += value ? "true" : "false"; }
    void write(CreatureId id) { id ? write(std::int64_t{id.serial}) : write_null(); }
    void write_null() { text += "null"; }
    void write_quoted(std::string_view name) {
        const auto is_plain = [](char letter) {
            return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
        };
        if (!std::ranges::all_of(name, is_plain)) return write(OrderedJson(name));
        text.append(1, '"').append(name).append(1, '"');
    }
    void write(std::string_view name) { name.empty() ? write_null() : write_quoted(name); }
    void write(const std::optional<Vec2>& point) {
        if (!point) return write_null();
        add("[", point->x);
        add(",", point->y);
        text += ']';
    }
    void write(const std::vector<VariableView>& variables) {
        text += '{';
        for (const VariableView& variable : variables) {
            if (&variable != variables.data()) text += ',';
            write_quoted(variable.name);
            std::visit([&](const auto& value) { add(":", value); }, variable.value);
        }
        text += '}';
    }
};

void add_creature(const World& world, const CreatureView& creature, LineWriter& line) {
    line.add(R"({"id":)", creature.id);
    line.add(R"(,"kind":)", creature.kind);
    line.add(R"(,"x":)", creature.position.x);
    line.add(R"(,"y":)", creature.position.y);
    line.add(R"(,"facing":)", creature.facing);
    line.add(R"(,"state":)", creature.state);
    line.add(R"(,"clip":)", creature.clip);
    line.add(R"(,"frame":)", creature.frame);
    line.add(R"(,"health":)", creature.health);
    line.add(R"(,"target":)", creature.target);
    line.add(R"(,"vars":)", world.variables(creature.id));
    const Simulation& sim = simulation_of(world);
    if (sim.game->has_height) line.add(R"(,"z":)", creature.z);
    if (sim.game->controls.aims && sim.kind_of(creature.id.slot).leads)
        line.add(R"(,"aim":)", aim_of(sim, creature.id.slot));
    line.text += '}';
}

// Returns a placeholder of a line as it is shown, or as it is written if it has no value, as a key hint has not.
std::string shown_value(const Simulation& sim, const Placeholder& written, const PlaceholderExpr& placeholder) {
    if (is_context(written.source)) return "";
    if (placeholder.value == no_expr) return "{" + written.source + "}";
    const Value value = evaluate_pure(sim, placeholder.value, game_slot);
    if (const std::size_t colon = plural_colon_in(written.source); colon != std::string::npos) {
        std::string_view forms = std::string_view(written.source).substr(colon + 1);
        const std::string_view singular = take_until(forms, "|");
        std::string form(value == Number::one || value == -Number::one ? singular : forms);
        return form.erase(form.find_last_not_of(' ') + 1).erase(0, form.find_first_not_of(' '));
    }
    if (placeholder.is_name) return sim.game->named(value).text;
    std::string digits;
    const FormattedNumber formatted(Number::from_raw(value), 0);
    for (const std::uint8_t numeral : formatted.numerals()) digits += numeral_characters[numeral];
    return digits;
}

// Returns the text of a `line` or a `choice` in the source language, with its placeholders filled in.
std::string text_of(const Simulation& sim, const Event& event) {
    const Result<std::vector<Placeholder>> written = find_placeholders(event.name);
    const auto& slots = sim.game->dialogue.texts;
    const auto slot = std::ranges::find_if(slots, [&](const auto& texts) { return texts.contains(event.value.raw); });
    if (!written || slot == slots.end()) return std::string(event.name);
    std::string text;
    for (std::size_t at = 0, next = 0; at < event.name.size(); ++at) {
        if (next < written->size() && at + 1 == (*written)[next].offset) {
            text += shown_value(sim, (*written)[next], slot->at(event.value.raw).placeholders[next]);
            at += (*written)[next++].source.size() + 1;
        } else {
            text += event.name[at];
            at += text.back() == '{' || text.back() == '}' ? 1 : 0;
        }
    }
    return text;
}

OrderedJson to_json(const World& world, const Event& event) {
    const std::uint32_t id = event.creature.serial;
    switch (event.type) {
        case Event::Type::spawn: return {{"type", "spawn"}, {"id", id}, {"kind", event.name}};
        case Event::Type::state:
            return {{"type", "state"},
                    {"id", id},
                    {"from", event.from},
                    {"to", event.name},
                    {"rule", ToJson()(event.rule)}};
        case Event::Type::frame: return {{"type", "frame"}, {"id", id}, {"name", event.name}};
        case Event::Type::finished: return {{"type", "finished"}, {"id", id}, {"clip", event.name}};
        case Event::Type::hit:
            return {{"type", "hit"}, {"by", event.by.serial}, {"on", id}, {"damage", ToJson()(event.damage)}};
        case Event::Type::sound:
            if (event.pitch == 1) return {{"type", "sound"}, {"name", event.name}};
            return {{"type", "sound"}, {"name", event.name}, {"pitch", ToJson()(event.pitch)}};
        case Event::Type::emit:
            return {{"type", "emit"}, {"id", id}, {"name", event.name}, {"value", ToJson()(event.value)}};
        case Event::Type::level: return {{"type", "level"}, {"level", ToJson()(event.value)}, {"name", event.name}};
        case Event::Type::open: return {{"type", "open"}, {"screen", event.name}};
        case Event::Type::close: return {{"type", "close"}, {"screen", event.name}};
        case Event::Type::quit: return {{"type", "quit"}};
        case Event::Type::rebind:
            return {{"type", "rebind"}, {"action", event.name}, {"player", ToJson()(event.value)}};
        case Event::Type::reset_controls: return {{"type", "reset_controls"}};
        case Event::Type::toggle_full_screen: return {{"type", "toggle_full_screen"}};
        case Event::Type::save: return {{"type", "save"}, {"slot", ToJson()(event.value)}};
        case Event::Type::load: return {{"type", "load"}, {"slot", ToJson()(event.value)}};
        case Event::Type::overload: return {{"type", "overload"}, {"limit", event.name}};
        case Event::Type::jump: return {{"type", "jump"}, {"id", id}, {"number", ToJson()(event.value)}};
        case Event::Type::land: return {{"type", "land"}, {"id", id}, {"speed", ToJson()(event.value)}};
        case Event::Type::refuse:
            return {{"type", "refuse"},
                    {"by", event.by.serial},
                    {"on", id},
                    {"damage", ToJson()(event.damage)},
                    {"rule", event.rule}};
        case Event::Type::line:
            return {
                {"type", "line"}, {"speaker", ToJson()(event.from)}, {"text", text_of(simulation_of(world), event)}};
        case Event::Type::choice: return {{"type", "choice"}, {"text", text_of(simulation_of(world), event)}};
        case Event::Type::gone: break;
    }
    return {{"type", "gone"}, {"id", id}, {"kind", event.name}};
}

}  // namespace

std::string trace_line(const World& world) {
    LineWriter line;
    line.text = fmt::format(R"({{"tick":{},"hash":"{:016x}","level":{})", world.tick(), world.hash(), world.level());
    line.add(R"(,"screen":)", world.screen());
    line.add(R"(,"vars":)", world.game_variables());
    line.text += R"(,"creatures":[)";
    for (const CreatureId id : world.creatures()) {
        if (line.text.back() != '[') line.text += ',';
        add_creature(world, *world.view(id), line);
    }
    line.text += R"(],"events":[)";
    for (const Event& event : world.events()) line.add(line.text.back() == '[' ? "" : ",", to_json(world, event));
    line.text += "]}";
    return std::move(line.text);
}

}  // namespace bestiary
