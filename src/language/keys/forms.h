// The forms and keys that several kinds of definition share. Pointers lead into the tree that was read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "language/keys/keys.h"

namespace bestiary::language {

// Rules that the engine brings come from files under this name.
inline constexpr std::string_view stock_folder = "stock/";
inline bool is_stock(const Place& place) { return place.file.starts_with(stock_folder); }

using Rules = std::vector<const Node*>;

// A numeric key, which may be an expression in quotes.
struct Amount {
    Number number;
    const Node* rule = nullptr;
};

struct ScriptDef {
    Rules enter;
    Rules each_tick;
    Rules exit;
    Rules transitions;
    std::vector<Named<Rules>> handlers;  // Under names such as "press.attack".
};

struct KeySection {
    std::string title;
    std::vector<KeyDoc> keys;
};

namespace form {

// Text that is compiled later.
Form<const Node*> rule(const std::string& description);
Form<Rules> rules();
Form<std::vector<Named<Rules>>> handlers();
Form<Amount> amount(Number least, Number most);
Form<const Node*> art();
Form<Vec2> offset();

// `false` takes away what was inherited.
template <typename Def>
Form<std::optional<Def>> table_or_false(const Keys<Def>& keys) {
    return {"a table, or false",
            [&keys](const Node& value, Problems& problems) {
                const bool removed = is_false(value);
                return std::optional<std::optional<Def>>(std::in_place,
                                                         removed ? std::nullopt : read_table(keys, value, problems));
            },
            schemas::either(schemas::of(ValueSchema::Type::flag), schemas::table(docs_of(keys)))};
}

}  // namespace form

// Concatenates tables of keys, or sections of the reference manual.
template <typename T, typename... Rest>
std::vector<T> joined(std::vector<T> first, const Rest&... rest) {
    (first.insert(first.end(), rest.begin(), rest.end()), ...);
    return first;
}

// Returns the row for the key of this name, or null.
inline const KeyDoc* find_key(const std::vector<KeyDoc>& keys, std::string_view name) {
    const auto found = std::find_if(keys.begin(), keys.end(), [&](const KeyDoc& key) { return key.name == name; });
    return found != keys.end() ? &*found : nullptr;
}

// Returns the keys `enter`, `do`, `exit` and `on`.
Keys<ScriptDef> script_keys();

}  // namespace bestiary::language
