#include <bestiary/play.h>

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace bestiary {
namespace {

using Json = nlohmann::ordered_json;

// 96 and not 96.0.
Json number(double value) { return value == std::floor(value) ? Json(static_cast<std::int64_t>(value)) : Json(value); }

struct ToJson {
    Json operator()(Number value) const { return number(value.to_double()); }
    Json operator()(std::string_view name) const { return name.empty() ? Json() : Json(name); }
    Json operator()(bool value) const { return value; }
    Json operator()(CreatureId id) const { return id ? Json(id.serial) : Json(); }
    Json operator()(std::optional<Vec2> point) const {
        return point ? Json::array({number(point->x.to_double()), number(point->y.to_double())}) : Json();
    }
};

Json to_json(const std::vector<VariableView>& variables) {
    Json object = Json::object();
    for (const VariableView& variable : variables)
        object[std::string(variable.name)] = std::visit(ToJson(), variable.value);
    return object;
}

Json to_json(const World& world, const CreatureView& creature) {
    return {{"id", creature.id.serial},
            {"kind", creature.kind},
            {"x", number(creature.position.x.to_double())},
            {"y", number(creature.position.y.to_double())},
            {"facing", number(std::round(creature.facing.in_degrees() * 100) / 100)},
            {"state", creature.state},
            {"clip", creature.clip.empty() ? Json() : Json(creature.clip)},
            {"frame", creature.frame},
            {"health", ToJson()(creature.health)},
            {"target", ToJson()(creature.target)},
            {"vars", to_json(world.variables(creature.id))}};
}

Json to_json(const Event& event) {
    const std::uint32_t id = event.creature.serial;
    switch (event.type) {
        case Event::Type::spawn: return {{"type", "spawn"}, {"id", id}, {"kind", event.name}};
        case Event::Type::state: return {{"type", "state"}, {"id", id}, {"from", event.from}, {"to", event.name}};
        case Event::Type::frame: return {{"type", "frame"}, {"id", id}, {"name", event.name}};
        case Event::Type::finished: return {{"type", "finished"}, {"id", id}, {"clip", event.name}};
        case Event::Type::hit:
            return {{"type", "hit"}, {"by", event.by.serial}, {"on", id}, {"damage", ToJson()(event.damage)}};
        case Event::Type::sound: return {{"type", "sound"}, {"name", event.name}};
        case Event::Type::emit:
            return {{"type", "emit"}, {"id", id}, {"name", event.name}, {"value", ToJson()(event.value)}};
        case Event::Type::level: return {{"type", "level"}, {"level", ToJson()(event.value)}};
        case Event::Type::open: return {{"type", "open"}, {"screen", event.name}};
        case Event::Type::close: return {{"type", "close"}, {"screen", event.name}};
        case Event::Type::quit: return {{"type", "quit"}};
        case Event::Type::overload: return {{"type", "overload"}, {"limit", event.name}};
        case Event::Type::gone: break;
    }
    return {{"type", "gone"}, {"id", id}, {"kind", event.name}};
}

}  // namespace

std::string trace_line(const World& world) {
    Json creatures = Json::array(), events = Json::array();
    for (const CreatureId id : world.creatures()) creatures.push_back(to_json(world, *world.view(id)));
    for (const Event& event : world.events()) events.push_back(to_json(event));
    const Json line{{"tick", world.tick()},
                    {"hash", fmt::format("{:016x}", world.hash())},
                    {"level", world.level()},
                    {"screen", world.screen().empty() ? Json() : Json(world.screen())},
                    {"vars", to_json(world.game_variables())},
                    {"creatures", std::move(creatures)},
                    {"events", std::move(events)}};
    return line.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace bestiary
