// Collects the messages that a game can show, to write the template for translators and to find what they have missed.
#pragma once

#include <map>
#include <set>

#include <bestiary/tools/translation.h>

#include "bake/translation/translator.h"

namespace bestiary::baker {

class MessageList {
public:
    // A message without words is left out. `note` explains the message to translators.
    void add(const Message& message, const Place& place, const std::string& note = "");
    // Adds a message that may well stay as it is, such as the game's name.
    void add_optional(const Message& message, const Place& place, const std::string& note);

    TranslationTemplate make_template(const std::string& game_name, const std::string& source_code) const;
    // Returns the warnings that `check_translations` gives.
    Problems find_missing(const Translator& translator) const;

private:
    struct Item {
        Message message;
        // Each use, as (is in a stock file, file, line), so that the game's own uses are sorted first.
        std::set<std::tuple<bool, std::string, int>> places;
        std::string note;
        bool is_optional = false;

        bool is_only_stock() const { return std::get<bool>(*places.begin()); }
    };

    std::vector<const Item*> in_order() const;

    std::map<std::pair<std::string, std::string>, Item> items_;  // By Message::key.
};

}  // namespace bestiary::baker
