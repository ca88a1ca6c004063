// Describes the TOML values that a key accepts. The JSON Schemas for text editors are written from these descriptions.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "language/developer_text.h"

namespace bestiary::language {

struct KeyDoc;

struct ValueSchema {
    enum class Type {
        any,        // Any value is accepted.
        flag,       // True or false.
        whole,      // An integer within `range`.
        number,     // A number within `range`.
        text,       // A string. If `words` is not empty, the string must be one of them.
        list,       // A list whose items match `parts[0]`, or a single such item.
        tuple,      // A list of numbers whose length is within `range`.
        table,      // A table with the keys in `keys`.
        named,      // A table whose keys the author chooses, and whose values match `parts[0]`.
        either,     // A value that matches `parts[0]` or `parts[1]`.
        elsewhere,  // A reference to the schema that the JSON Schema writer knows by the name `words[0]`.
    };

    Type type = Type::any;
    std::pair<double, double> range;
    std::vector<std::string> words;
    std::vector<ValueSchema> parts;
    std::vector<KeyDoc> keys;
    bool holds_rules = false;  // Every string in the value, at any depth, is a rule.
};

// One row of the reference manual.
struct KeyDoc {
    std::string name;
    DeveloperText form;     // What the value must be, such as "true or false".
    DeveloperText meaning;  // What the key does, in Markdown.
    ValueSchema schema;
};

namespace schemas {

inline ValueSchema of(ValueSchema::Type type, double min = 0, double max = 0) { return {type, {min, max}}; }

// Makes a `list` or a `named` table of `part`.
inline ValueSchema around(ValueSchema::Type type, const ValueSchema& part) { return {.type = type, .parts = {part}}; }

inline ValueSchema either(const ValueSchema& one, const ValueSchema& other) {
    return {.type = ValueSchema::Type::either, .parts = {one, other}};
}

inline ValueSchema text_or(const ValueSchema& other) { return either(of(ValueSchema::Type::text), other); }
inline ValueSchema elsewhere(const char* name) { return {.type = ValueSchema::Type::elsewhere, .words = {name}}; }
inline ValueSchema table(std::vector<KeyDoc> keys) {
    return {.type = ValueSchema::Type::table, .keys = std::move(keys)};
}

}  // namespace schemas
}  // namespace bestiary::language
