// Shapes a game's texts in its fonts when the game is baked, and keeps only the glyphs that those texts use. To shape a
// text is to choose and position its glyphs.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "bake/game_files.h"
#include "bake/sprite/atlas_builder.h"
#include "language/keys/keys.h"
#include "model/text.h"

namespace bestiary::baker {

// What one placeholder of a text, such as `{weapon}`, can show. If it has neither names nor labels, it shows a number.
struct PlaceholderOptions {
    std::vector<std::string> names;
    std::optional<int> label_width;  // For a key hint, the width of its widest label.
    bool is_plural = false;          // The names stand for plural forms, and are not shown themselves.
};

struct Translation {
    std::string text;
    Place place;                      // Its line in a PO file.
    bool may_use_stock_font = false;  // The game's author did not write it, so could not choose a font for it.
};

// What a text says in one language.
struct ShownText {
    std::string text;
    std::vector<std::size_t> placeholders;  // For each placeholder of `text`, its index among those of the source.
    std::vector<Translation> translations;  // The translations that `text` was put together from.
};

// For each placeholder of a text's source, the name that is written in its place, or null if it remains.
using WrittenNames = std::span<const std::string* const>;
using Reword = std::function<ShownText(WrittenNames names)>;

class Typesetter {
public:
    // `fonts` is the `fonts` table of game.toml, or null. The fonts `text` and `title` always exist, by default at
    // sizes that suit `screen`. `problems` must outlive the typesetter.
    Typesetter(const Node* fonts, Size screen, const GameFiles& files, Problems& problems);
    ~Typesetter();

    // Shapes a text. It is stored once, however often it is set. `wrap` is the maximum width of a line in pixels, or 0
    // for no wrapping. Errors, including unmatched braces, are reported at `place`; `find_text` still finds such a text
    // unless its font is unknown. `options` has an entry for each placeholder, in order. Within a size limit, the text
    // is wrapped separately for each of their names. Each name must also be set by itself, in the same font with no
    // wrap. The text is stored under its source, but shows what `reword` returns, if that is given.
    void set(std::string_view font, std::string_view source, int wrap, const Place& place,
             std::span<const PlaceholderOptions> options = {}, const Reword& reword = {});
    // Shapes a part of a key's label as `shown`, stores it under `label_source(text)`, and returns its width. If the
    // font lacks some letter, the text is set in capitals, or else with the stock font's letter. If that fails too, or
    // the font has an error, it stores nothing and returns nothing.
    std::optional<int> set_label(std::string_view font, const std::string& text, const std::string& shown);
    // Makes the texts that are set from now on those of the next language. The first is the source language.
    void begin_next_language();
    // Adds the glyphs to `atlas` and returns all the texts. Call it once, before the atlas is finished.
    ShapedTexts finish(AtlasBuilder& atlas);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace bestiary::baker
