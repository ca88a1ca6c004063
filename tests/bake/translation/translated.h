// Helpers for games with translations. A translation is judged by comparing its picture with that of a game that is
// written directly in the other language.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include <bestiary/play.h>

#include "support/stage.h"

namespace bestiary::test {

inline constexpr const char* polish_plurals =
    "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);";

inline std::string po_header(const std::string& plural_rule) {
    return "msgid \"\"\nmsgstr \"Plural-Forms: " + plural_rule + "\\n\"\n";
}

// Each entry takes two lines, so the translation of the first is on line 2.
inline std::string po(const std::vector<std::pair<std::string, std::string>>& entries) {
    std::string text;
    for (const auto& [id, translation] : entries)
        text.append("msgid \"" + id).append("\"\nmsgstr \"" + translation + "\"\n");
    return text;
}

inline std::string po_plural(const std::string& id, const std::vector<std::string>& forms) {
    std::string text = "msgid \"" + id + "\"\nmsgid_plural \"some\"\n";
    for (std::size_t i = 0; i < forms.size(); ++i) text += "msgstr[" + std::to_string(i) + "] \"" + forms[i] + "\"\n";
    return text;
}

// Returns the picture after a few ticks.
inline std::vector<Color> shown_in(const std::string& language, const Draft& draft) {
    StartedGame game = start_game(draft.content(), {.headless = true, .language = language});
    for (int tick = 0; tick < 3; ++tick) game.world.step();
    return screenshot(game.world).pixels;
}

inline std::vector<Color> picture_of(const std::string& game_toml) { return shown_in("", Draft().game(game_toml)); }
inline std::string hud_with(const std::string& text) { return "hud = [{ text = \"" + text + "\" }]\n"; }

}  // namespace bestiary::test
