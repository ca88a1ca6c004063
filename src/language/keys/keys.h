// Each TOML key is declared once, in a table that serves to read the key, to report its errors and to document it:
//
//     const Keys<BodyDef> body_keys = {
//         key("speed", &BodyDef::speed, form::number(0, 100'000), "The walking speed, in pixels per second."),
//     };
//     read_keys(body_keys, node, body, problems);
#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <bestiary/image.h>

#include "core/compact_function.h"
#include "core/text.h"
#include "language/keys/value_schema.h"
#include "model/kind.h"
#include "model/node.h"

namespace bestiary::language {

// Returns the file and the line of a node, without its column.
inline Place line_of(const Node& node) { return {node.place.file, node.place.line}; }

// A type of value that a key accepts, and the function that parses it. `read` reports an error and returns nothing if
// the value does not fit.
template <typename T>
struct Form {
    DeveloperText description;  // Completes the message `"speed" must be …`.
    CompactFunction<std::optional<T>(const Node&, Problems&)> read;
    ValueSchema schema;
};

// One key of the definition struct `Def`. `read` parses the key's value into the right field.
template <typename Def>
struct Key {
    KeyDoc doc;
    CompactFunction<void(const Node&, Def&, Problems&)> read;

    // A key of a base class is also a key of each definition that derives from that class.
    template <std::derived_from<Def> Derived>
    operator Key<Derived>() const {
        return {doc, read};
    }
};

template <typename Def>
using Keys = std::vector<Key<Def>>;

// Declares a key. `meaning` is its text in the reference manual. The field keeps its default value if the key is
// missing or invalid.
template <typename Def, typename Field, typename T>
Key<Def> key(const char* name, Field Def::* field, Form<T> form, DeveloperText meaning) {
    return {{name, form.description, std::move(meaning), form.schema},
            [field, read = form.read](const Node& node, Def& def, Problems& problems) {
                if (std::optional<T> value = read(node, problems)) def.*field = T(std::move(*value));
            }};
}

// Reports the error `"KEY" must be DESCRIPTION, not …`.
std::nullopt_t wrong_form(const Node& node, const DeveloperText& description, Problems& problems);
// Reports a key that is not in `known`, and suggests the key that was probably meant.
void report_unknown_key(const Node& node, const std::vector<std::string>& known, Problems& problems);

// Reads each key of `table` into `def`, and reports the keys that are not in `keys`.
template <typename Def>
void read_keys(const Keys<Def>& keys, const Node& table, Def& def, Problems& problems) {
    for (const Node& child : table.children) {
        const auto match =
            std::find_if(keys.begin(), keys.end(), [&](const Key<Def>& known) { return known.doc.name == child.key; });
        if (match != keys.end()) {
            match->read(child, def, problems);
            continue;
        }
        std::vector<std::string> names;
        for (const Key<Def>& known : keys) names.push_back(known.doc.name);
        report_unknown_key(child, names, problems);
    }
}

// Reads a value that must be a table with these keys. If `Def` has a member `place`, it is set to the table's line.
template <typename Def>
std::optional<Def> read_table(const Keys<Def>& keys, const Node& value, Problems& problems) {
    if (value.type != Node::Type::table) return wrong_form(value, "a table", problems);
    Def def;
    if constexpr (requires { def.place; }) def.place = line_of(value);
    read_keys(keys, value, def, problems);
    return def;
}

// Reads one key of `table` without reporting anything. It serves the baker where the compiler will check the key.
template <typename T>
std::optional<T> peek(const Node& table, std::string_view name, const Form<T>& form) {
    Problems ignored;
    const Node* value = table.find(name);
    return value != nullptr ? form.read(*value, ignored) : std::nullopt;
}

template <typename Def>
std::vector<KeyDoc> docs_of(const Keys<Def>& keys) {
    std::vector<KeyDoc> docs;
    for (const Key<Def>& known : keys) docs.push_back(known.doc);
    return docs;
}

// A string with its location in a file, so that a later error about the string can point there.
struct Located {
    std::string text;
    Place place;
};

// One entry of a table whose keys the author chooses.
template <typename T>
struct Named {
    Located name;
    T value;
};

inline bool is_false(const Node& node) { return node.type == Node::Type::flag && !node.flag; }

inline bool is_number_pair(const Node& node) {
    const auto is_number = [](const Node& item) { return item.type == Node::Type::number; };
    return node.children.size() == 2 && is_number(node.children[0]) && is_number(node.children[1]);
}

// Converts a list for which `is_number_pair` is true.
inline Vec2 to_vec2(const Node& pair) {
    return {pair.children[0].number.to_fixed(), pair.children[1].number.to_fixed()};
}

namespace form {

// Makes a form from a function that returns the node's value, or nothing if the node does not fit the description.
template <typename T, typename Parse>
Form<T> plain(const DeveloperText& description, const ValueSchema& schema, const Parse& parse) {
    return {description,
            [description, parse](const Node& node, Problems& problems) -> std::optional<T> {
                const std::optional<T> value = parse(node);
                return value ? value : wrong_form(node, description, problems);
            },
            schema};
}

// Returns a form that reads what `from` reads, and then passes the value and its node through `convert`.
template <typename To, typename From, typename Convert>
Form<To> converted(const Form<From>& from, Convert convert) {
    return {from.description,
            [read = from.read, convert](const Node& node, Problems& problems) -> std::optional<To> {
                std::optional<From> value = read(node, problems);
                return value ? std::optional<To>(convert(std::move(*value), node)) : std::nullopt;
            },
            from.schema};
}

// The forms of simple values. Ranges are inclusive.
Form<bool> flag();
Form<Located> text();
Form<int> whole(int min, int max);  // An integer.
Form<Number> number(Number min, Number max);
Form<Fixed> pixels(int min, int max);
Form<Time> seconds();
Form<Color> color();
Form<Point> point();
Form<Size> size(int max);
Form<Vec2> extent();  // A width and a height, which may have fractions.
Form<Box> box();
Form<FrameRange> frame_range();
// Accepts any value, and gives the node itself for later parsing. The pointer is valid as long as the tree is.
Form<const Node*> node(DeveloperText description, ValueSchema schema = {});

// Accepts one of `names`, in any letter case, and gives its index.
Form<std::size_t> one_of(std::vector<std::string> names);

// Accepts one of `names`, which must be in the order of the enum's values.
template <typename Enum>
Form<Enum> choice(std::vector<std::string> names) {
    return converted<Enum>(one_of(std::move(names)),
                           [](std::size_t index, const Node&) { return static_cast<Enum>(index); });
}

// A list of `item`. A single item is accepted as a list of one. Invalid items are reported and skipped.
template <typename T>
Form<std::vector<T>> list(const Form<T>& item, DeveloperText description) {
    return {std::move(description),
            [read = item.read](const Node& value, Problems& problems) {
                std::vector<T> items;
                for (const Node& child :
                     value.type == Node::Type::list ? std::span(value.children) : std::span(&value, 1)) {
                    if (std::optional<T> one = read(child, problems)) items.push_back(std::move(*one));
                }
                return std::optional(std::move(items));
            },
            schemas::around(ValueSchema::Type::list, item.schema)};
}

// A table with these keys.
template <typename Def>
Form<Def> table(const Keys<Def>& keys) {
    return {"a table", [keys](const Node& value, Problems& problems) { return read_table(keys, value, problems); },
            schemas::table(docs_of(keys))};
}

// A table whose keys the author chooses, and whose values are all of the form `entry`.
template <typename T>
Form<std::vector<Named<T>>> named(const Form<T>& entry, const DeveloperText& description) {
    return {description,
            [read = entry.read, description](const Node& value,
                                             Problems& problems) -> std::optional<std::vector<Named<T>>> {
                if (value.type != Node::Type::table) return wrong_form(value, description, problems);
                std::vector<Named<T>> entries;
                for (const Node& child : value.children) {
                    if (std::optional<T> one = read(child, problems)) {
                        entries.push_back({{child.key, line_of(child)}, std::move(*one)});
                    }
                }
                return entries;
            },
            schemas::around(ValueSchema::Type::named, entry.schema)};
}

}  // namespace form
}  // namespace bestiary::language
