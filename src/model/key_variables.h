// The table of the keys that are also variables, which is made from key_list.h.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include <bestiary/input.h>

#include "model/lighting/light_def.h"
#include "model/platformer_def.h"
#include "model/rules.h"

namespace bestiary::model {

// The TOML table that a key is in. `platformer` is the part of `body` that only a platformer uses.
enum class KeyTable : std::uint8_t { creature, body, platformer, senses, light, level, grading, camera, game };

// The values that a key accepts, and its default.
struct KeyRange {
    Type type = Type::number;
    Value initial = 0;
    Number min;
    Number max;
    bool is_whole = false;

    static constexpr KeyRange number(Number min, Number max, Number usual) {
        return {Type::number, usual.raw, min, max};
    }
    static constexpr KeyRange whole(int min, int max, Number usual) {
        return {Type::number, usual.raw, min, max, true};
    }
    static constexpr KeyRange flag(bool usual) { return {Type::flag, usual ? 1 : 0}; }
    static constexpr KeyRange color() { return {Type::color}; }
    static constexpr KeyRange name() { return {Type::name}; }
    static constexpr KeyRange color(Color usual) { return {Type::color, to_value(usual)}; }
    static constexpr KeyRange offset(Value usual) { return {Type::point, usual}; }
};

struct KeyVariable {
    KeyTable table{};
    std::string_view name;
    KeyRange range;
    std::string_view why_fixed;  // If it is not empty, no rule can set the key, and this says why and what to do.

    bool is_fixed() const { return !why_fixed.empty(); }
    bool is_of_level() const { return table == KeyTable::level || table == KeyTable::grading; }
    bool is_of_game() const { return table >= KeyTable::camera; }
};

// Indexed by VariableId.
inline constexpr std::array<KeyVariable, key_count> key_variables{{
#define BESTIARY_KEY(id, table, name, range, meaning) {KeyTable::table, name, KeyRange::range},
#define BESTIARY_OTHER_KEY(id, table, name, type, why_fixed) {KeyTable::table, name, {Type::type}, why_fixed},
#include "model/key_list.h"
}};

constexpr bool is_key(VariableId id) { return static_cast<std::size_t>(id) < key_count; }
constexpr const KeyVariable& key_variable(VariableId id) { return key_variables[static_cast<std::size_t>(id)]; }

// Tells whether a built-in variable's name is refused in `vars`. The names of the other keys mean the key only where
// the game has nothing of its own by that name, so that a new key breaks no game.
constexpr bool is_reserved_name(VariableId id) { return id <= VariableId::call || !is_key(id); }

// A key's name in Game::variables starts with this if the game has a variable of its own by that name.
inline constexpr std::string_view hidden_key_prefix = "key.";

constexpr std::optional<VariableId> find_key_variable(std::string_view name) {
    for (std::size_t id = 0; id < key_count; ++id) {
        if (key_variables[id].name == name) return static_cast<VariableId>(id);
    }
    return std::nullopt;
}

}  // namespace bestiary::model
