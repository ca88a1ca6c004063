// Reads a game's PO files, and gives the translation of each message in each of the game's languages.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "bake/game_files.h"
#include "bake/text/typesetter.h"
#include "bake/translation/catalog.h"
#include "model/translation/languages.h"

namespace bestiary::baker {

// The folder of a game, and of stock/, that holds PO files.
inline constexpr const char* translations_folder = "text";

class Translator {
public:
    // `source` is the key `language`. With no `files`, the game has only that language. `problems` must outlive this.
    Translator(const std::optional<Located>& source, const GameFiles* files, Problems& problems);

    // The names and the touch buttons are left empty.
    std::vector<Language> languages() const;
    const std::string& code_of(LanguageId language) const { return locales_[language].language.code; }
    // Returns the game's file for the language. The source language may have none.
    const Catalog* own_catalog(LanguageId language) const;

    // Returns how many forms Language::plural_form can give.
    std::size_t form_count(LanguageId language) const { return locales_[language].counts.size(); }
    // Returns the form in which a message is shown if its count is not known.
    std::size_t usual_form(LanguageId language) const { return locales_[language].language.plural_form(2); }

    bool has_translation(const Message& message, LanguageId language) const;
    // Returns the translation or else the source, which has no place. A translation with other placeholders than its
    // source is not used, and is added to `mismatches`.
    Translation translate(const Message& message, LanguageId language, std::size_t form = 0);
    const Problems& mismatches() const { return mismatches_; }

private:
    // A language, and the catalogs in which its translations are looked for.
    struct Locale {
        Language language;
        std::vector<const Catalog*> catalogs;  // In order of preference.
        // For each plural form, a count that has it, as an index into Language::plural_forms.
        std::vector<std::size_t> counts;
    };

    void read_game_files(const GameFiles& files);
    void add_locale(const std::string& code);
    const Catalog* catalog_for(const Message& message, LanguageId language) const;

    Problems& problems_;
    std::map<std::string, Catalog> own_;    // By language code.
    std::map<std::string, Catalog> stock_;  // By language code.
    std::vector<Locale> locales_;           // Indexed by LanguageId.
    std::set<const PoString*> reported_;
    Problems mismatches_;
};

// Keeps the first few problems of each PO file, and replaces the rest with their number. A font without a language's
// script would otherwise give an error for every text.
void limit_po_problems(Problems& problems);
bool is_in_po_file(const Problem& problem);

}  // namespace bestiary::baker
