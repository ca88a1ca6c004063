#include "tools/editor/text/key_suggestions.h"

#include "language/keys/asset_keys.h"
#include "language/rules/vocabulary.h"

namespace bestiary::tools::text_help {
namespace {

using Takes = ValueSchema::Type;

bool can_be_table(const KeySlot& slot) {
    const bool is_described_so = slot.key != nullptr && slot.key->form.starts_with("a table");
    return slot.accepts(Takes::table) || slot.accepts(Takes::named) || is_described_so;
}

// Makes choosing a key write the start of its value too, where that is certain.
void start_value(const KeySlot& slot, Suggestion& key) {
    const bool is_list = slot.key->schema.type == Takes::list;
    const bool is_text = slot.forms.size() == 1 && slot.accepts(Takes::text);
    if (can_be_table(slot) && !is_list) return;
    const bool is_one_name = slot.use == StringUse::parent;
    key.after = " = ";
    if ((is_list && !is_one_name) || slot.accepts(Takes::tuple)) {
        key.after += "[";
        key.closing = "]";
    }
    if (is_text) {
        key.after += '"';
        key.closing.insert(0, "\"");
    }
}

// It also adds the keys of each table as dotted keys, so that typing `speed` finds `body.speed`.
void add_keys(KeyPath& path, const std::string& prefix, bool in_header, FileRole role, Suggestions& list) {
    const KeySlot table = slot_at(role, path);
    for (const ValueSchema* form : table.forms) {
        for (const KeyDoc& key : form->keys) {
            // Only the baker writes this key.
            if (key.name == "dialogue") continue;
            path.push_back(key.name);
            const KeySlot slot = slot_at(role, path);
            if (!in_header || can_be_table(slot)) {
                Suggestion& added = suggest(list, prefix + key.name, "key", key.form, key.meaning);
                added.rank = prefix.empty() ? 0 : -1;
                if (!in_header) start_value(slot, added);
            }
            if (prefix.empty() && !in_header && key.schema.type == Takes::table)
                add_keys(path, key.name + ".", false, role, list);
            path.pop_back();
        }
    }
}

void add_messages(FileRole role, Suggestions& list) {
    for (const BuiltinMessage& message : builtin_messages()) {
        const bool reaches = message.id == MessageId::level ? role == FileRole::game
                                                            : role == FileRole::creature || is_input(message.id);
        if (message.id == MessageId::first_named || !reaches) continue;
        const std::string_view head = message.name.substr(0, message.name.find('.'));
        Suggestion& added = suggest(list, head, "key", "a message", message.meaning);
        added.parameters = message.name.substr(head.size());
        if (head != message.name) added.after = ".";
    }
}

// Adds the names under `on`. Returns false if the table is not one of those.
bool add_handlers(const KeyPath& table, const GameNames& names, Suggestions& list) {
    if (ends_with_keys(table, "on")) {
        add_messages(names.role(), list);
        names.add_own("timers", "a timer", list);
        names.add_names(Type::message, list);
    } else if (ends_with_keys(table, "on.touch")) {
        names.add_names(Type::group, list);
    } else if (ends_with_keys(table, "on.press") || ends_with_keys(table, "on.release")) {
        names.add_names(Type::action, list);
    } else if (ends_with_keys(table, "on.frame")) {
        suggest(list, "middle", "name", "a frame", "The middle frame of the clip.");
    }
    return !list.empty();
}

// Adds the strings that a key's description gives in quotes, as in `true, false or "upright"`.
void add_described_words(std::string_view form, Suggestions& list) {
    for (take_until(form, "\""); !form.empty(); take_until(form, "\"")) {
        const std::string_view word = take_until(form, "\"");
        if (is_bare_key(word)) suggest(list, word, "name");
    }
}

void add_strings(const KeySlot& slot, const GameNames& names, Suggestions& list) {
    for (const ValueSchema* form : slot.forms) {
        for (const std::string& word : form->words) suggest(list, word, "name");
    }
    if (slot.key != nullptr) add_described_words(slot.key->form, list);
    if (slot.declared_in == "fonts") {
        for (const char* font : {"text", "title"}) suggest(list, font, "name", "a stock font");
    }
    if (is_file(slot.use)) names.add_files(slot.use, list);
    switch (slot.use) {
        case StringUse::name: names.add_names(slot.name_type, list); break;
        case StringUse::parent: names.add_parents(list); break;
        case StringUse::declared: names.add_of_game(slot.declared_in, {}, list); break;
        case StringUse::button:
        case StringUse::stick:
            for (const std::string& name : slot.use == StringUse::button ? button_names() : stick_names())
                suggest(list, name, "name");
            break;
        case StringUse::legend_entry:
            names.add_names(Type::kind, list);
            for (const std::string& name : collision_names()) suggest(list, name, "name", describe(Type::tile));
            break;
        default: break;
    }
}

}  // namespace

Suggestions suggest_keys(const KeyPath& table, bool in_header, const GameNames& names) {
    Suggestions list;
    const KeySlot slot = slot_at(names.role(), table);
    if (slot.use == StringUse::rule && add_handlers(table, names, list)) {
        for (Suggestion& handler : list) {
            if (in_header || !handler.after.empty()) continue;
            handler.after = " = [\"";
            handler.closing = "\"]";
        }
    } else if (ends_with_keys(table, "sprite.clips")) {
        names.add_names(Type::clip, list);
    } else if (table.size() == 1 && (slot.accepts(Takes::named) || slot.accepts(Takes::any))) {
        names.add_own(table[0], table[0] == "states" ? describe(Type::own_state) : "", list);
        if (table[0] == "action_names") names.add_names(Type::action, list);
    }
    std::erase_if(list, [](const Suggestion& name) { return !is_bare_key(name.label); });
    KeyPath path = table;
    add_keys(path, "", in_header, names.role(), list);
    return list;
}

Suggestions suggest_values(const KeySlot& slot, bool in_quotes, const GameNames& names) {
    Suggestions list;
    add_strings(slot, names, list);
    if (in_quotes) return list;
    for (Suggestion& text : list) text.before = text.after = "\"";
    // Where `false` only takes something away, the description does not mention `true`.
    const std::string form = slot.key != nullptr ? slot.key->form : "";
    for (const char* flag : {"true", "false"}) {
        if (form.find(flag) != form.npos) suggest(list, flag, "keyword");
    }
    return list;
}

}  // namespace bestiary::tools::text_help
