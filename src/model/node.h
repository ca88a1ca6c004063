// A definition as its author wrote it: the tree of a TOML file, free of the TOML library.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/math.h>

#include "model/layer.h"

namespace bestiary::model {

struct Node {
    enum class Type : std::uint8_t { table, list, text, number, flag };

    Type type = Type::table;
    std::string key;  // Its name in the table that holds it. An item of a list has the list's.
    Place place;      // For text, the column is that of the first letter.
    std::string text;
    Number number;
    bool flag = false;
    std::vector<Node> children;  // In the author's order.

    const Node* find(std::string_view name) const {
        for (const Node& child : children) {
            if (child.key == name) return &child;
        }
        return nullptr;
    }
};

// Adds an error at the node's line.
inline void report(Problems& problems, const Node& node, std::string message) {
    problems.push_back({{node.place.file, node.place.line}, std::move(message)});
}

}  // namespace bestiary::model
