// Shapes a game's texts in its fonts when the game is baked, and keeps only the glyphs that those texts use.
#pragma once

#include <string_view>

#include "bake/game_files.h"
#include "bake/sprite/atlas_builder.h"
#include "language/keys/keys.h"
#include "model/text.h"

namespace bestiary::baker {

// For each placeholder of a text, such as `{weapon}`, the names that it can show. A placeholder with no names shows a
// number.
using PlaceholderNames = std::vector<std::vector<std::string>>;

class Typesetter {
public:
    // `fonts` is the `fonts` table of game.toml, or null. The fonts `text` and `title` always exist, by default at
    // sizes that suit `screen`. `problems` must outlive the typesetter.
    Typesetter(const Node* fonts, Size screen, const GameFiles& files, Problems& problems);
    ~Typesetter();

    // Shapes a text. It is stored once, however often it is set. `wrap` is the maximum width of a line in pixels, or 0.
    // Errors, including unmatched braces, are reported at `place`; `find_text` still finds such a text unless its font
    // is unknown. The text is wrapped separately for each of the `names`, and each name must also be set by itself, in
    // the same font with no wrap.
    void set(std::string_view font, std::string_view source, int wrap, const Place& place,
             const PlaceholderNames& names = {});
    // Adds the glyphs to `atlas` and returns all the texts. Call it once, before the atlas is finished.
    ShapedTexts finish(AtlasBuilder& atlas);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace bestiary::baker
