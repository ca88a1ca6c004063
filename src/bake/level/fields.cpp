#include "bake/level/fields.h"

#include <algorithm>

#include "bake/toml_tree.h"

namespace bestiary {
namespace {

// Of text such as "[12, 14]".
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

// LDtk allows no dots in a name.
std::string dotted(const std::string& field) {
    std::string name = lower_case(field);
    for (std::size_t at = 0; (at = name.find("__", at)) != std::string::npos;) name.replace(at, 2, ".");
    if (name.starts_with("body_") || name.starts_with("senses_")) name[name.find('_')] = '.';
    return name == "speed" ? "body.speed" : name == "sight" ? "senses.sight" : name;
}

}  // namespace

Node placed_field(const MapField& field, const MapBake& map) {
    Node node = field.value;
    node.place.file = map.file;
    for (Node& item : node.children) item.place = node.place;
    if (field.meaning == MapField::Meaning::path) node.text = path_from(map.folder, node.text);
    return node;
}

std::optional<Node> variable_for(const std::string& field, const Node& tree) {
    if (const Node* vars = tree.find("vars")) {
        if (const Node* exact = vars->find(field)) return *exact;
        for (const Node& variable : vars->children) {
            if (loosely(variable.key) == loosely(field) || loosely("vars" + variable.key) == loosely(field))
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

Node as_value_of(const Node& variable, Node value) {
    value.key = variable.key;
    const bool holds_names = (variable.type == Node::Type::text && variable.text != "point") ||
                             (!variable.children.empty() && variable.children.front().type == Node::Type::text);
    std::optional<Node> read = holds_names ? std::nullopt : as_toml(value);
    return std::move(read).value_or(std::move(value));
}

std::optional<Node> as_creature_key(Node value) {
    const std::string name = dotted(value.key), top = name.substr(0, name.find('.'));
    if (!is_creature_key(top) || top == "like" || top == "format" || top == "vars" || std::ranges::count(name, '.') > 8)
        return std::nullopt;
    std::size_t dot = name.rfind('.');
    value.key = name.substr(dot + 1);
    if (std::optional<Node> read = as_toml(value)) value = std::move(*read);
    for (; dot != std::string::npos;) {
        const std::size_t end = std::exchange(dot, name.rfind('.', dot - 1));
        value = {.key = name.substr(dot + 1, end - dot - 1), .place = value.place, .children = {value}};
    }
    return Node{.children = {std::move(value)}};
}

}  // namespace bestiary
