// Shapes a game's texts in its fonts, and keeps only the glyphs that they use.
#pragma once

#include <string_view>

#include "bake/game_files.h"
#include "bake/sprite/atlas_builder.h"
#include "language/keys/keys.h"
#include "model/text.h"

namespace bestiary::baker {

// For each hole of a text, the names that it can show. A hole with none shows a number.
using PlaceholderNames = std::vector<std::vector<std::string>>;

class Typesetter {
public:
    // `fonts` is that table of game.toml, or null. The fonts `text` and `title` exist even so, at sizes that suit
    // `screen`. `problems` must outlive this.
    Typesetter(const Node* fonts, Size screen, const GameFiles& files, Problems& problems);
    ~Typesetter();

    // Adds a text, once however often it is set. `wrap` is the widest line in pixels, or 0. Mistakes, those of braces
    // included, are reported at `place`. Unless its font is unknown, `find_text` finds even a text with a mistake.
    // The lines will break to suit each of the `names`, which must also be set, in this font and with no wrap.
    void set(std::string_view font, std::string_view source, int wrap, const Place& place,
             const PlaceholderNames& names = {});
    // Call it once, before the atlas is finished.
    ShapedTexts finish(AtlasBuilder& atlas);

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace bestiary::baker
