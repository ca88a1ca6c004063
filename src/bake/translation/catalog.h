// A catalog is the translations of one PO file.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "bake/translation/message.h"
#include "bake/translation/plural_rule.h"
#include "bake/translation/po_file.h"

namespace bestiary::baker {

struct Catalog {
    std::string file;
    PluralRule plural_rule;
    std::map<std::pair<std::string, std::string>, PoEntry> entries;  // By Message::key.

    // Returns the message's entry, whether or not it can be used, or null.
    const PoEntry* find(const Message& message) const;
    // Whether the entry is confirmed, and has every form that the message needs.
    bool translates(const Message& message, const PoEntry& entry) const;
};

// Reports any error, and then returns a catalog with no entries.
Catalog read_catalog(std::string_view bytes, const std::string& file, Problems& problems);

// Returns how a translation's placeholders differ from those of its message, or nothing if they do not.
std::optional<std::string> placeholder_mismatch(const Message& message, const std::string& translation);

}  // namespace bestiary::baker
