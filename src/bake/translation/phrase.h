// The compiler puts a text together from pieces, such as an element's text and the cells that it shows. A translator
// translates each piece alone, so the text is put together again from the translations.
#pragma once

#include <span>

#include "bake/translation/message_list.h"
#include "model/interface.h"

namespace bestiary::baker {

// One piece, with the pieces that are written into it.
class Phrase {
public:
    // Takes TextUse::pieces, and reports mistakes in their plurals.
    Phrase(std::span<const std::optional<TextPiece>> pieces, Problems& problems);

    void list_messages(MessageList& list) const;
    // Puts the whole text together in one language. It serves as the typesetter's `Reword`.
    ShownText reword(Translator& translator, LanguageId language, WrittenNames names) const;

private:
    // What stands in one placeholder of the message.
    struct Filling {
        std::string expression;
        std::optional<std::size_t> inner;  // An index into `inner_`, if a piece is written in.
        std::size_t placeholder = 0;       // Otherwise, its index among the placeholders of the whole text.
    };

    Phrase() = default;
    // Takes one piece, and the pieces that are written into it, from the start of `rest`. `placeholders` counts the
    // placeholders so far that remain in the whole text.
    void read(std::span<const std::optional<TextPiece>>& rest, std::size_t& placeholders, Problems& problems);
    void append_to(ShownText& shown, Translator& translator, LanguageId language, WrittenNames names) const;

    Message message_;
    Place place_;
    std::vector<Filling> fillings_;
    std::vector<Phrase> inner_;
    std::optional<std::size_t> selector_;  // The index of the placeholder that picks the plural form.
};

}  // namespace bestiary::baker
