// The forms and keys that several kinds of definition share, above all those that hold rules. A form is a type of value
// that a key accepts, with its parser (see keys.h). Pointers lead into the tree that was read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "language/keys/keys.h"

namespace bestiary::language {

// The file names of the stock definitions, which come with the engine, start with this prefix.
inline constexpr std::string_view stock_folder = "stock/";
inline bool is_stock(const Place& place) { return place.file.starts_with(stock_folder); }

// The source text of some rules, one node for each rule.
using Rules = std::vector<const Node*>;

// The value of a numeric key that also accepts an expression in quotes.
struct NumberOrExpr {
    Number number;
    const Node* rule = nullptr;  // The expression, or null if `number` holds the value.
};

// The rules of a creature, a state, a screen, a level or the game, before they are compiled.
struct ScriptDef {
    Rules enter;
    Rules each_tick;  // The key `do`.
    Rules exit;
    Rules steps;
    Rules transitions;                   // The key `go` or `any`.
    std::vector<Named<Rules>> handlers;  // The key `on`, flattened to names such as "press.attack".
};

// One table of keys in the reference manual.
struct KeySection {
    std::string title;
    std::vector<KeyDoc> keys;
};

namespace form {

// A string that will be compiled later, as a rule or an expression.
Form<const Node*> rule(const DeveloperText& description);
Form<Rules> rules();
Form<std::vector<Named<Rules>>> handlers();
// A number from `min` to `max`, or an expression in quotes, whose result is not checked against that range here.
Form<NumberOrExpr> amount(Number min, Number max);
// A sprite. The baker replaces its path or table with an index into Package::sprites.
Form<const Node*> art();
Form<Vec2> offset();

// A table with these keys, or `false`, which removes an inherited table.
template <typename Def>
Form<std::optional<Def>> table_or_false(const Keys<Def>& keys) {
    return {"a table, or false",
            [keys](const Node& value, Problems& problems) {
                std::optional<Def> def = is_false(value) ? std::nullopt : read_table(keys, value, problems);
                return std::optional<std::optional<Def>>(std::in_place, std::move(def));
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
