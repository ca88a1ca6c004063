// The keys of the `fonts` table in game.toml, as they are written. The files that they name have not been opened yet.
#pragma once

#include <optional>
#include <vector>

#include "bake/layer.h"
#include "language/keys/keys.h"

namespace bestiary::baker {

// One font. Each key is described in font_keys.cpp, and lengths are in pixels.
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

// Reads the `fonts` table, which may be null. The result always begins with the fonts `text` and `title`, even if the
// table lacks them. An invalid key is reported and keeps its default.
std::vector<Named<FontDef>> read_font_defs(const Node* fonts, Problems& problems);

// Describes the keys of a font, for the reference and for editors' schemas.
std::vector<KeyDoc> font_key_docs();

}  // namespace bestiary::baker
