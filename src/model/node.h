// The tree of keys and values that a definition consists of. It mirrors a TOML file, but does not depend on the TOML
// library, so a bundle can store it.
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
    std::string key;  // The value's key in its table. An item of a list has the key of the list.
    Place place;      // Where the value is in its file. For a string, the column is that of its first character.
    std::string text;
    Number number;
    bool flag = false;
    std::vector<Node> children;  // The entries of a table or the items of a list, in the author's order.

    // Returns the child with this key, or null.
    const Node* find(std::string_view name) const {
        for (const Node& child : children) {
            if (child.key == name) return &child;
        }
        return nullptr;
    }
};

// Reports an error at the node's line.
inline void report(Problems& problems, const Node& node, std::string message) {
    problems.push_back({{node.place.file, node.place.line}, std::move(message)});
}

}  // namespace bestiary::model
