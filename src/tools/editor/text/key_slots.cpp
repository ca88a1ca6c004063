#include "tools/editor/text/key_slots.h"

#include "language/keys/definitions.h"
#include "tools/starter/named_schemas.h"
#include "tools/starter/scenario_keys.h"

namespace bestiary::tools::text_help {
namespace {

// A key whose schema says only that it takes a string.
struct KnownString {
    std::string_view keys;  // The end of the key's path, which starts with the role of its file.
    StringUse use = StringUse::plain;
    Type name_type = Type::nothing;
    std::string_view declared_in;
};

// The first row that matches is used.
constexpr KnownString known_strings[] = {
    {"states.*.go", StringUse::transition},
    {"any", StringUse::transition},
    {"define.*", StringUse::named_rule},
    {"scenario.expect", StringUse::assertion},
    {"creature.like", StringUse::parent},
    {"sprite.like", StringUse::parent},
    {"legend.*.like", StringUse::declared, {}, "legend"},
    {"legend.*.creature", StringUse::name, Type::kind},
    {"legend.*", StringUse::legend_entry},
    {"states.*.play", StringUse::name, Type::clip},
    {"states.*.say", StringUse::placeholders},
    {"hit.beam", StringUse::name, Type::clip},
    {"hit.shape", StringUse::name, Type::shape},
    {"hit.teams", StringUse::name, Type::group},
    {"creature.team", StringUse::name, Type::group},
    {"camera.follow", StringUse::name, Type::group},
    {"generate.start", StringUse::map_file},
    {"generate.rooms", StringUse::map_file},
    {"generate.end", StringUse::map_file},
    {"generate.fill", StringUse::declared, {}, "legend"},
    {"start", StringUse::name, Type::own_state},
    {"game.first_level", StringUse::name, Type::level},
    {"scenario.level", StringUse::name, Type::level},
    {"scenario.save", StringUse::other_file},
    {"scenario.recording", StringUse::other_file},
    {"scenario.inputs", StringUse::other_file},
    {"game.levels", StringUse::map_file},
    {"game.world", StringUse::map_file},
    {"game.keep", StringUse::declared, {}, "vars"},
    {"game.optional_actions", StringUse::name, Type::action},
    {"touch.fire", StringUse::name, Type::action},
    {"touch.buttons.action", StringUse::name, Type::action},
    {"touch.buttons.text", StringUse::plain},
    {"controls.*", StringUse::button},
    {"controls.*.*", StringUse::button},
    {"axes.*", StringUse::stick},
    {"stamps.*", StringUse::map_file},
    {"sounds.*", StringUse::sound_file},
    {"sounds.*.file", StringUse::sound_file},
    {"fonts.*", StringUse::other_file},
    {"fonts.*.file", StringUse::other_file},
    {"texts.*", StringUse::placeholders},
    {"like", StringUse::map_file},
    {"map", StringUse::map_file},
    {"file", StringUse::art_file},
    {"image", StringUse::art_file},
    {"shadow", StringUse::art_file},
    {"backdrop", StringUse::art_file},
    {"music", StringUse::name, Type::sound},
    {"voice", StringUse::name, Type::sound},
    {"move_sound", StringUse::name, Type::sound},
    {"choose_sound", StringUse::name, Type::sound},
    {"font", StringUse::declared, {}, "fonts"},
    {"each", StringUse::declared, {}, "tables"},
    {"vars.*.row", StringUse::declared, {}, "tables"},
    {"text", StringUse::placeholders},
    {"ask", StringUse::placeholders},
};

const ValueSchema& schema_of(FileRole role) {
    static const ValueSchema scenario = schemas::table(scenario_key_docs());
    switch (role) {
        case FileRole::game: return game_form().schema;
        case FileRole::creature: return creature_form().schema;
        case FileRole::level: return level_form().schema;
        case FileRole::scenario: break;
    }
    return scenario;
}

void add_forms(const ValueSchema& schema, KeySlot& slot) {
    using enum ValueSchema::Type;
    if (schema.holds_rules) slot.use = StringUse::rule;
    if (schema.type == elsewhere) return add_forms(schema_called(schema.words[0]), slot);
    if (schema.type != either && schema.type != list) return slot.forms.push_back(&schema);
    for (const ValueSchema& part : schema.parts) add_forms(part, slot);
}

KeySlot slot_after(const KeySlot& table, std::string_view name) {
    KeySlot slot{.use = table.use};
    for (const ValueSchema* form : table.forms) {
        if (form->type == ValueSchema::Type::any) slot.forms.push_back(form);
        if (form->type == ValueSchema::Type::named) add_forms(form->parts[0], slot);
        if (const KeyDoc* key = find_key(form->keys, name)) add_forms((slot.key = key)->schema, slot);
    }
    return slot;
}

// Returns the use that the reference manual's description of a key's value tells.
StringUse described_use(const std::string& form) {
    if (form.find("expression") != form.npos || form == "a condition") return StringUse::expression;
    return form.find("a path") != form.npos ? StringUse::art_file : StringUse::plain;
}

}  // namespace

FileRole role_of(const std::string& path) {
    const std::string lower = lower_case(path);
    if (lower.starts_with("creatures/") || lower.starts_with("stock/creatures/")) return FileRole::creature;
    if (lower == "game.toml" || is_stock({path})) return FileRole::game;
    return lower.starts_with("tests/") ? FileRole::scenario : FileRole::level;
}

bool KeySlot::accepts(ValueSchema::Type type) const {
    return std::ranges::any_of(forms, [&](const ValueSchema* form) { return form->type == type; });
}

bool ends_with_keys(const KeyPath& path, std::string_view pattern) {
    const auto count = std::ranges::count(pattern, '.') + 1;
    return count <= std::ssize(path) && std::all_of(path.end() - count, path.end(), [&](std::string_view key) {
               const std::string_view wanted = take_until(pattern, ".");
               return wanted == "*" || wanted == key;
           });
}

KeySlot slot_at(FileRole role, const KeyPath& path) {
    constexpr std::string_view role_names[] = {"game", "creature", "level", "scenario"};
    KeySlot slot{.forms = {&schema_of(role)}};
    KeyPath whole{role_names[static_cast<std::size_t>(role)]};
    for (const std::string_view name : path) {
        slot = slot_after(slot, name);
        whole.push_back(name);
    }
    if (slot.forms.empty()) return {};
    if (slot.use == StringUse::plain && slot.key != nullptr) slot.use = described_use(slot.key->form);
    for (const KnownString& known : known_strings) {
        // A variable or a message may have the name of a key, such as `text`.
        const bool is_chosen_name = slot.key == nullptr && known.keys.find('*') == known.keys.npos;
        if (is_chosen_name || !ends_with_keys(whole, known.keys)) continue;
        return {std::move(slot.forms), slot.key, known.use, known.name_type, known.declared_in};
    }
    return slot;
}

}  // namespace bestiary::tools::text_help
