// The languages of a game. The baker typesets every text once for each language, so a running game translates nothing:
// it only picks the shaped text of the player's language. A text keeps its source as its key in all of them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/math.h>

#include "model/layer.h"

namespace bestiary::model {

// An index into Package::languages.
using LanguageId = std::uint32_t;
// The language in which the game is written. The simulation lays out every screen in it, whatever the player reads, so
// that a player's language does not change what a recorded tap hits.
inline constexpr LanguageId source_language = 0;

// A text of a web page's own, such as one in its dialog for saves.
struct PageText {
    std::string english, translated;

    static void members(auto& self, auto& visit) { visit(self.english, self.translated); }
};

struct Language {
    std::string code = "en";  // As in "fr" or "pt_BR".
    // The plural form for each count below 200, and then for whole millions. Any other count has the form of the count
    // from 100 to 199 that ends in the same two digits. If it is empty, 1 has form 0 and all else has form 1.
    std::vector<std::uint8_t> plural_forms;
    bool is_right_to_left = false;
    // These are shown by the system or the browser, and not in the game's fonts. They are empty if nothing is
    // translated.
    std::string game_name;
    std::vector<std::string> touch_buttons;  // In the order of Controls::touch_buttons.
    std::vector<PageText> page_texts;

    std::size_t plural_form(Number count) const;

    static void members(auto& self, auto& visit) {
        visit(self.code, self.plural_forms, self.is_right_to_left, self.game_name, self.touch_buttons);
    }
};

// The last index of Language::plural_forms, and the count that it stands for.
inline constexpr std::int64_t millions_index = 200;
inline constexpr std::int64_t million = 1'000'000;

// Returns the language that best suits a list of tags such as "pt-BR,en", in which earlier tags are preferred. A tag
// matches any language with the same first part, and the one that shares most of the other parts wins.
std::optional<LanguageId> match_language(std::span<const Language> languages, std::string_view tags);

// Kept values are numbers, so a language is stored as a hash of its code, which stays valid when languages are added.
Number kept_number_of(const Language& language);

// The name that the word `language_name` gives. The baker translates it to each language's name for itself.
inline constexpr std::string_view language_name_source = "(language name)";

// A placeholder such as `{coins: coin|coins}` is a choice between a singular and a plural. Returns the position of its
// colon, or `npos` for any other placeholder.
std::size_t plural_colon_in(std::string_view placeholder);
// A placeholder such as `{#verb}` shows nothing, and gives its text a context for translators.
inline bool is_context(std::string_view placeholder) { return placeholder.starts_with('#'); }

// The compiler ends a text that has a plural with a placeholder of this source. Its value is the name that
// `plural_form_source` gives, so it picks a version of the text as any other name does. See text_versions.h.
inline constexpr std::string_view plural_selector = "|";
inline std::string plural_form_source(std::size_t form) { return {'}', '|', static_cast<char>('0' + form)}; }

}  // namespace bestiary::model
