// The `fonts` table of game.toml, read but not yet looked up.
#pragma once

#include <optional>
#include <vector>

#include "bake/layer.h"
#include "language/keys/keys.h"

namespace bestiary::baker {

struct FontDef {
    Place place;
    std::vector<Located> file;
    std::optional<int> size;
    bool smooth = true;
    Color color = white;
    int outline = 0;
    Color outline_color = black;
    Point shadow;
    Color shadow_color = black;
    Number line_spacing = 1;
    std::optional<Located> language;
    std::optional<Size> frame;
    std::optional<Located> characters;
};

// `fonts` may be null. `text` and `title` come first, given or not. Wrong keys are reported and keep their defaults.
std::vector<Named<FontDef>> read_font_defs(const Node* fonts, Problems& problems);

// Describes the keys of a font, for the reference and for editors' schemas.
std::vector<KeyDoc> font_key_docs();

}  // namespace bestiary::baker
