// A baked text to quads.
#pragma once

#include <cstdint>
#include <span>

#include <bestiary/draw_list.h>

#include "draw/layer.h"
#include "model/text.h"

namespace bestiary::draw {

enum class Align : std::uint8_t { left, center, right };

struct TextLook {
    Point at;  // In the list's pixels: the top of the text, and the left end, middle or right end of each line.
    Align align = Align::left;
    Color tint = white;  // Multiplies the font's colour. The outline and the shadow take only its alpha.
    float opacity = 1;   // From 0 to 1.
    std::int32_t layer = 0;
    float depth = 0;
};

// It fills the box that `measure` gives, and allocates nothing once the list has room.
void draw_text(const ShapedTexts& shaped_texts, std::uint32_t text, std::span<const PlaceholderValue> values,
               const TextLook& look, DrawList& list);

}  // namespace bestiary::draw
