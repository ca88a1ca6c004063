// The constant tables of game.toml, and the lookups with which rules read them. A rule holds a row as the row's name,
// so a save still refers to the same row after the table has gained others.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "model/rules.h"

namespace bestiary::core::limits {
inline constexpr std::size_t tables = 256;
inline constexpr std::size_t rows = 1024;
inline constexpr std::size_t columns = 64;
}  // namespace bestiary::core::limits

namespace bestiary::model {

using LookupId = std::uint32_t;  // An index into Game::lookups.

// The result of looking up a name that is no row of the table, or that stands for no clip, state, sound or the like.
inline constexpr Value not_found = -1;

// Maps values to values: a row's name to its cell in one column, or a name to the clip or the sound of that name.
struct Lookup {
    struct Entry {
        Value key = 0;
        Value value = 0;
    };

    std::vector<Entry> entries;  // Sorted by key.
    Value otherwise = 0;

    // Returns the first entry whose key is not less than `key`.
    auto position_of(Value key) const {
        return std::partition_point(entries.begin(), entries.end(), [=](const Entry& one) { return one.key < key; });
    }
    Value operator()(Value key) const {
        const auto found = position_of(key);
        return found != entries.end() && found->key == key ? found->value : otherwise;
    }
    void add(Value key, Value value) { entries.insert(position_of(key), {key, value}); }
};

struct Column {
    std::string name;
    Type type = Type::number;
    LookupId cells = 0;  // From a row's name to its cell.
};

struct Table {
    std::string name;
    std::vector<Value> rows;  // The name of each row, in the author's order.
    std::vector<Column> columns;
};

}  // namespace bestiary::model
