// Reads the TOML keys that are also variables. model/key_list.h declares and documents them.
#pragma once

#include <map>

#include "language/keys/forms.h"
#include "model/key_variables.h"

namespace bestiary::language {

// The value that a file gives to such a key.
struct GivenKey {
    Value value = 0;  // For an expression, this is the key's default.
    const Node* node = nullptr;
    bool is_expression = false;
};

// The keys that one TOML table gives.
struct GivenKeys {
    std::map<VariableId, GivenKey> given;
};

Keys<GivenKeys> variable_keys(KeyTable table);
// The same keys, for a place where they cannot be expressions.
Keys<GivenKeys> constant_keys(KeyTable table);

// These forms serve a state's keys too, and tell what the words in a creature's keys mean.
Form<Solidity> solidity_form();
Form<Through> through_form();
Form<Color> color_or_false();

// Tells whether the value of the key `rotate` is the word `upright`.
inline bool is_upright(const Node& rotate) { return lower_case(rotate.text) == "upright"; }
// Returns the names of the values of Blend, in order.
inline std::vector<std::string> blend_names() { return {"normal", "add", "multiply"}; }

}  // namespace bestiary::language
