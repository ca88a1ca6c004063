// Draws text that is only known at run time, such as the viewer's labels and errors. A game's own text is shaped when
// it is baked, but captions are put together character by character, from glyphs that the baker adds in the font
// `caption_font`. Without that font, nothing is drawn.
#pragma once

#include <string_view>

#include <bestiary/draw_list.h>

#include "draw/layer.h"
#include "model/text.h"

namespace bestiary::draw {

// Adds captions to one draw list. `scale` is a whole-number zoom of the text. Lines wrap to the width of `area`, but
// text that is too tall for it is not clipped.
class Captions {
public:
    Captions(const ShapedTexts& shaped_texts, int scale, Rect area, DrawList& list);

    // Writes below any text that is already at the top. Long lines wrap between words.
    void write_at_top(std::string_view text, Color color);
    // Writes so that the last line is at the bottom of the area.
    void write_at_bottom(std::string_view text, Color color);

private:
    static constexpr int margin = 4;
    static constexpr int space_width = 4;

    std::optional<std::uint32_t> text_of(std::string_view character) const;
    int width_of(std::string_view word) const;
    // Writes from the row `top` downward, and returns the top of the next line. Both are in pixels before zooming.
    int write(std::string_view text, int top, Color color);

    const ShapedTexts& shaped_texts_;
    std::optional<std::uint32_t> font_;
    int scale_;
    Rect area_;
    DrawList& list_;
    int top_ = margin;  // Where the next `write_at_top` begins.
};

}  // namespace bestiary::draw
