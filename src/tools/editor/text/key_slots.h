// Follows a path of keys through the engine's tables of keys, to find what may be written at its end.
#pragma once

#include "language/keys/value_schema.h"
#include "model/rules.h"
#include "tools/editor/text/toml_outline.h"

namespace bestiary::tools::text_help {

// What a TOML file defines.
enum class FileRole { game, creature, level, scenario };

FileRole role_of(const std::string& path);

// What the text of a string stands for.
enum class StringUse {
    plain,
    // These are written in the rule language.
    rule,
    transition,
    named_rule,
    assertion,
    expression,
    placeholders,  // Text for the player, with expressions in braces.
    // These are paths.
    art_file,
    map_file,
    sound_file,
    other_file,
    // These are names.
    name,      // One of the type KeySlot::name_type.
    parent,    // A creature to inherit from.
    declared,  // An entry of the table KeySlot::declared_in.
    button,
    stick,
    legend_entry,
};

constexpr bool has_rule_words(StringUse use) { return use >= StringUse::rule && use <= StringUse::placeholders; }
constexpr bool is_file(StringUse use) { return use >= StringUse::art_file && use <= StringUse::other_file; }

// The place after a path of keys, where a value or a further key can stand.
struct KeySlot {
    // Each form that the value can take. Lists have been replaced by their items. It is empty after an unknown key.
    std::vector<const ValueSchema*> forms;
    const KeyDoc* key = nullptr;  // Null at the top level, and after a name that the author has chosen.
    StringUse use = StringUse::plain;
    Type name_type = Type::nothing;
    std::string_view declared_in;  // A top-level key of game.toml.

    bool accepts(ValueSchema::Type type) const;
};

KeySlot slot_at(FileRole role, const KeyPath& path);

// Tells whether a path ends with these dotted keys, of which `*` stands for any one.
bool ends_with_keys(const KeyPath& path, std::string_view pattern);

}  // namespace bestiary::tools::text_help
