// Writes any text over a picture, in content that was baked with captions.
#pragma once

#include <string_view>

#include <bestiary/draw_list.h>

#include "draw/layer.h"
#include "model/text.h"

namespace bestiary::draw {

class Captions {
public:
    Captions(const ShapedTexts& shaped_texts, int scale, DrawList& list);

    // Each goes under the last. Lines that are too long for the list go on in the next.
    void write_at_top(std::string_view text, Color color);
    void write_at_bottom(std::string_view text, Color color);

private:
    // Gives where the next line would begin.
    int write(std::string_view text, int top, Color color);

    const ShapedTexts& lettering_;
    std::optional<std::uint32_t> font_;
    int scale_;
    DrawList& list_;
    int top_;
};

}  // namespace bestiary::draw
