#include "draw/captions.h"

#include <span>

#include <bestiary/draw.h>

#include "core/text.h"
#include "draw/text.h"
#include "model/captions.h"

namespace bestiary::draw {

Captions::Captions(const ShapedTexts& shaped_texts, int scale, DrawList& list)
    : shaped_texts_(shaped_texts), font_(find_font(shaped_texts, caption_font)), scale_(scale), list_(list) {}

int Captions::write(std::string_view text, int top, Color color) {
    if (!font_) return top;
    const int line_step = shaped_texts_.fonts[*font_].line_step, right = list_.size.width / scale_ - 2 * margin;
    const std::size_t first = list_.quads.size();
    Point pen{margin, top};
    while (!text.empty()) {
        const std::string_view character = first_character(text);
        text.remove_prefix(character.size());
        if (character == "\n" || pen.x > right) pen = {margin, pen.y + line_step};
        if (character == " ") pen.x += space_width;
        if (character == " " || character == "\n") continue;
        const std::string source =
            character.size() == 1 ? caption_source(static_cast<unsigned char>(character[0])) : std::string(character);
        std::optional<std::uint32_t> glyph_text = find_text(shaped_texts_, *font_, source);
        if (!glyph_text) glyph_text = find_text(shaped_texts_, *font_, "?");
        if (!glyph_text) continue;
        draw_text(shaped_texts_, *glyph_text, {}, {.at = pen, .tint = color, .layer = interface_layer}, list_);
        pen.x += measure(shaped_texts_, *glyph_text).width;
    }
    const auto scale = static_cast<float>(scale_);
    for (Quad& quad : std::span(list_.quads).subspan(first)) {
        quad.at = {quad.at.x * scale, quad.at.y * scale};
        quad.scale = {scale, scale};
    }
    return pen.y + line_step;
}

void Captions::write_at_top(std::string_view text, Color color) { top_ = write(text, top_, color); }

void Captions::write_at_bottom(std::string_view text, Color color) {
    const std::size_t first = list_.quads.size();
    const int shift = list_.size.height - (write(text, 0, color) + margin) * scale_;
    for (Quad& quad : std::span(list_.quads).subspan(first)) quad.at.y += static_cast<float>(shift);
}

}  // namespace bestiary::draw
