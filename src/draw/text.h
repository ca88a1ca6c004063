// Draws a text that was shaped at bake time, as one quad for each glyph.
#pragma once

#include <cstdint>
#include <span>

#include <bestiary/draw_list.h>

#include "draw/layer.h"
#include "model/text.h"

namespace bestiary::draw {

enum class Align : std::uint8_t { left, center, right };

struct TextLook {
    // In screen coordinates, y is the top of the text, and x is where each line starts, is centred or ends.
    Point at;
    Align align = Align::left;
    Color tint = white;  // Multiplies the font's colour. The outline and the shadow take only its alpha.
    float opacity = 1;   // From 0 to 1.
    std::int32_t layer = 0;
    float depth = 0;
    Fixed typed = 1;  // Only this share of the glyphs is drawn.
    bool types_from_right = false;
};

// `text` is an index into `shaped_texts`, and `values` fill its placeholders. The result has the size that `measure`
// returns. Nothing is allocated if the list has enough capacity.
void draw_text(const ShapedTexts& shaped_texts, std::uint32_t text, std::span<const PlaceholderValue> values,
               const TextLook& look, DrawList& list);
// Draws exactly these lines, which need not be among `shaped_texts`.
void draw_lines(const ShapedTexts& shaped_texts, const Text& drawn, std::span<const PlaceholderValue> values,
                const TextLook& look, DrawList& list);

}  // namespace bestiary::draw
