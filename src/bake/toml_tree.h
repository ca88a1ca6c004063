// Parses TOML into a tree of Nodes, and makes single nodes for the keys that the baker adds to a definition.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "bake/layer.h"
#include "model/node.h"

namespace bestiary::baker {

// Returns nothing if the text has an error or passes a limit. `file` is the name that is used in messages.
std::optional<Node> parse_toml(std::string_view text, const std::string& file, Problems& problems);

// Makes the node that `key = number` would give.
inline Node number_node(std::string key, Place place, Number number) {
    return {.type = Node::Type::number, .key = std::move(key), .place = std::move(place), .number = number};
}

// Makes the node that `key = "text"` would give.
inline Node text_node(std::string key, Place place, std::string text) {
    return {.type = Node::Type::text, .key = std::move(key), .place = std::move(place), .text = std::move(text)};
}

}  // namespace bestiary::baker
