#include "bake/level/fields.h"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "bake/compose/merge.h"
#include "bake/toml_tree.h"

namespace bestiary::baker {
namespace {

// Parses a string such as "[12, 14]" as a TOML value, if it is one.
std::optional<Node> as_toml(const Node& value) {
    Problems ignored;
    std::optional<Node> root =
        value.type == Node::Type::text ? parse_toml("value = " + value.text, "", ignored) : std::nullopt;
    if (!root || root->children.size() != 1) return std::nullopt;
    const auto settle = [&](const auto& self, Node& node) -> void {
        node.place = value.place;
        if (node.key == "value") node.key = value.key;
        for (Node& child : node.children) self(self, child);
    };
    settle(settle, root->children.front());
    return std::move(root->children.front());
}

// Converts a field's name to a dotted key. LDtk allows no dots in names, so "body__speed" and "body_speed" both mean
// "body.speed". One underscore is enough only after "body", "senses", "light", "grading" and "zone". "speed" is short
// for "body.speed", and "sight" for "senses.sight".
std::string dotted(const std::string& field) {
    std::string name = lower_case(field);
    for (std::size_t at = 0; (at = name.find("__", at)) != std::string::npos;) name.replace(at, 2, ".");
    for (const char* table : {"body_", "senses_", "light_", "grading_", "zone_"}) {
        if (name.starts_with(table)) name[name.find('_')] = '.';
    }
    return name == "speed" ? "body.speed" : name == "sight" ? "senses.sight" : name;
}

bool is_list_of_names(const Node& variable) {
    return !variable.children.empty() && variable.children.front().type == Node::Type::text;
}

// Returns the entry of a level's `vars` that gives the variable this initial value. An entry also declares the
// variable's type, so a value of another type gives nothing.
std::optional<Node> redeclared(const Node& variable, Node value) {
    if (holds_point(variable)) return is_number_pair(value) ? std::optional(std::move(value)) : std::nullopt;
    if (is_list_of_names(variable)) {
        Node choices = variable;
        const auto chosen = std::ranges::find(choices.children, normalized_name(value.text),
                                              [](const Node& choice) { return normalized_name(choice.text); });
        if (chosen == choices.children.end()) return std::nullopt;
        // The first name in the list is the initial value.
        std::rotate(choices.children.begin(), chosen, chosen + 1);
        return choices;
    }
    // The texts "creature" and "point" declare a type in `vars`, so they cannot be values.
    const bool fits =
        value.type == variable.type && variable.text != "creature" && value.text != "creature" && value.text != "point";
    return fits ? std::optional(std::move(value)) : std::nullopt;
}

std::optional<Node> level_variable(const Node& variable, const MapField& field, const MapBake& map) {
    Node value = as_value_of(variable, field, placed_field(field, map), map);
    if (field.meaning == MapField::Meaning::object && holds_point(variable)) {
        const std::string id = (field.is_list ? field.value.children.front() : field.value).text;
        const auto object = std::ranges::find(map.source.objects, id, &MapObject::id);
        if (object != map.source.objects.end()) value = point_node(map.spawn_position(*object), value);
    }
    const Place place = value.place;
    std::optional<Node> entry = redeclared(variable, std::move(value));
    if (entry) return Node{.key = "vars", .place = place, .children = {std::move(*entry)}};
    map.warn_once("level " + variable.key, place.line,
                  left_out_message(field.value.key, "the level's variable of that name cannot hold this value"));
    return std::nullopt;
}

std::optional<Node> level_key(const MapField& field, const MapBake& map) {
    const std::string key = dotted(field.value.key);
    const bool is_path = field.meaning == MapField::Meaning::path;
    const std::optional<VariableId> variable = find_key_variable(key);
    const bool is_look = key == "title" || key == "background" || (variable && key_variable(*variable).is_of_level());
    if (key != "music" && (!is_look || is_path)) return std::nullopt;
    Node value = single_value(field, placed_field(field, map), map);
    value.key = key.substr(key.find('.') + 1);
    if (is_path) value.text = std::filesystem::path(value.text).stem().string();
    if (!map.filter.admit("the level", value, map.problems)) return std::nullopt;
    if (value.key == key) return value;
    return Node{.key = key.substr(0, key.find('.')), .place = value.place, .children = {value}};
}

}  // namespace

void set_place(Node& node, const Place& place) {
    node.place = place;
    for (Node& child : node.children) set_place(child, place);
}

std::string left_out_message(const std::string& key, const std::string& reason) {
    return fmt::format(R"(the property "{:.60}" is left out: {})", key, reason);
}

Node placed_field(const MapField& field, const MapBake& map) {
    Node node = field.value;
    set_place(node, {map.file, node.place.line});
    if (field.meaning == MapField::Meaning::path) {
        if (!field.is_list) node.text = path_from(map.folder, node.text);
        for (Node& item : node.children) item.text = path_from(map.folder, item.text);
    } else if (!field.as_path.empty() && lower_case(node.key).ends_with(".file")) {
        // A file property is relative to the map's folder, and a string is relative to the game's. The map does not say
        // which type this is, so the path is taken from the map's folder if that file exists.
        const std::string path = path_from(map.folder, field.as_path);
        if (map.files.exists(path)) node.text = path;
    }
    return node;
}

Node single_value(const MapField& field, Node value, const MapBake& map) {
    if (!field.is_list) return value;
    if (value.children.size() > 1) {
        map.warn_once("list " + value.key, value.place.line,
                      fmt::format(R"("{:.60}" is a list, and only its first item is used)", value.key));
    }
    return std::move(value.children.front());
}

std::optional<Node> variable_for(const std::string& field, const Node& tree) {
    if (const Node* vars = tree.find("vars")) {
        if (const Node* exact = vars->find(field)) return *exact;
        for (const Node& variable : vars->children) {
            if (normalized_name(variable.key) == normalized_name(field) ||
                normalized_name("vars" + variable.key) == normalized_name(field))
                return variable;
        }
    }
    const std::string name = dotted(field);
    if (name == "goal" || name == "home") return Node{.type = Node::Type::text, .key = name, .text = "point"};
    for (const char* known : {"health", "max_health", "clip_speed", "body.speed", "body.acceleration", "body.gravity",
                              "senses.sight", "senses.field", "senses.hearing", "senses.call"}) {
        if (name == known) return Node{.type = Node::Type::number, .key = name};
    }
    return std::nullopt;
}

bool holds_point(const Node& variable) { return variable.text == "point" || is_number_pair(variable); }

Node as_value_of(const Node& variable, const MapField& field, Node value, const MapBake& map) {
    if (field.as_number && variable.type == Node::Type::number)
        return number_node(variable.key, value.place, *field.as_number);
    if (!holds_point(variable) || !is_number_pair(value)) value = single_value(field, std::move(value), map);
    value.key = variable.key;
    const bool holds_names =
        (variable.type == Node::Type::text && !holds_point(variable)) || is_list_of_names(variable);
    std::optional<Node> read = holds_names ? std::nullopt : as_toml(value);
    return std::move(read).value_or(std::move(value));
}

Node point_node(Vec2 point, const Node& like) {
    Node list{.type = Node::Type::list, .key = like.key, .place = like.place};
    for (const Fixed part : {point.x, point.y})
        list.children.push_back(number_node(like.key, like.place, Number(part)));
    return list;
}

std::optional<Node> as_creature_key(Node value) {
    const std::string name = dotted(value.key), top = name.substr(0, name.find('.'));
    if (find_key(creature_form().schema.keys, top) == nullptr || top == "like" || top == "format" || top == "vars" ||
        std::ranges::count(name, '.') > 8)
        return std::nullopt;
    std::size_t dot = name.rfind('.');
    value.key = name.substr(dot + 1);
    if (std::optional<Node> read = as_toml(value)) value = std::move(*read);
    // Wrap the value in one table for each earlier part of the name, from the innermost outwards.
    for (; dot != std::string::npos;) {
        const std::size_t end = std::exchange(dot, name.rfind('.', dot - 1));
        value = {.key = name.substr(dot + 1, end - dot - 1), .place = value.place, .children = {value}};
    }
    return Node{.children = {std::move(value)}};
}

bool is_light_field(const MapField& field) {
    const std::string name = dotted(field.value.key);
    return name == "light" || name.starts_with("light.");
}

void take_level_fields(const MapBake& map, Node& tree) {
    for (const MapField& field : map.source.fields) {
        const std::optional<Node> variable = variable_for(field.value.key, tree);
        const bool is_declared = variable && !variable->place.file.empty();
        std::optional<Node> change = is_declared ? level_variable(*variable, field, map) : level_key(field, map);
        if (!change) continue;
        const Place place = tree.place;
        tree = merged(std::move(tree), {.place = place, .children = {std::move(*change)}});
    }
    const std::optional<Color> color = map.source.background;
    if (!color || tree.find("background") != nullptr || map.game.has_background) return;
    tree.children.push_back(
        text_node("background", {map.file, 1}, fmt::format("#{:02x}{:02x}{:02x}", color->r, color->g, color->b)));
}

}  // namespace bestiary::baker
