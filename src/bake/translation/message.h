// A message is a text as gettext and translators see it. The text "{#shop}{n} {n: coin|coins}" is the message with the
// context "shop", the singular "{n} coin" and the plural "{n} coins".
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <bestiary/error.h>

#include "bake/layer.h"

namespace bestiary::baker {

struct Message {
    std::string singular;
    std::string context;
    std::string plural;
    std::string count;  // The expression that picks the form. It is empty if the message has no plural.

    bool has_plural() const { return !count.empty(); }
    // Returns what identifies the message in a PO file.
    std::pair<std::string, std::string> key() const { return {context, singular}; }
};

// The context of the labels that key hints show.
inline constexpr const char* key_label_context = "key";

// A text with unmatched braces is taken as it is, since the typesetter reports those. A problem has no place.
Result<Message> message_of(const std::string& text);

// Whether a text has a letter outside its placeholders. One that has none, such as "{have}/{need}", needs no
// translator.
bool has_words(const std::string& text);

// Doubles each brace, so that the text is shown as written and no part of it is read as a placeholder.
std::string with_escaped_braces(std::string_view text);

// Removes spaces and tabs from both ends.
std::string_view without_blanks(std::string_view text);

}  // namespace bestiary::baker
