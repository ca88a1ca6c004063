/// Implements `bestiary strings`, and the part of `bestiary check` that looks for missing translations.
#pragma once

#include <filesystem>
#include <string>

#include <bestiary/bake.h>

namespace bestiary {

/// A gettext template, which lists every text that a game can show.
struct TranslationTemplate {
    std::string contents;
    int texts = 0;               ///< How many texts it lists.
    std::filesystem::path file;  ///< Where it was written, if it was.
};

/// Bakes the game without its translations, so mistakes in those do not matter.
Result<TranslationTemplate> make_translation_template(const GameSource& source);
/// Writes the template to `text/game.pot` in the game's folder. It replaces only a template that it wrote.
Result<TranslationTemplate> write_translation_template(const GameSource& source);

/// Returns a few warnings for each language, about the texts that it lacks. A game from a bundle has none.
Problems check_translations(const Content& content);

}  // namespace bestiary
