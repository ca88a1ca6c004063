#include "draw/captions.h"

#include <span>

#include <bestiary/draw.h>

#include "core/text.h"
#include "draw/text.h"
#include "model/captions.h"

namespace bestiary::draw {

Captions::Captions(const ShapedTexts& shaped_texts, int scale, Rect area, DrawList& list)
    : shaped_texts_(shaped_texts),
      font_(find_font(shaped_texts, caption_font)),
      scale_(scale),
      area_(area),
      list_(list) {}

// Returns the baked text that holds the character, or else a question mark.
std::optional<std::uint32_t> Captions::text_of(std::string_view character) const {
    if (!font_) return std::nullopt;
    const std::string source =
        character.size() == 1 ? caption_source(static_cast<unsigned char>(character[0])) : std::string(character);
    const std::optional<std::uint32_t> found = find_text(shaped_texts_, *font_, source);
    return found ? found : find_text(shaped_texts_, *font_, "?");
}

int Captions::width_of(std::string_view word) const {
    int width = 0;
    for (; !word.empty(); word.remove_prefix(first_character(word).size())) {
        if (const auto glyph_text = text_of(first_character(word))) width += measure(shaped_texts_, *glyph_text).width;
    }
    return width;
}

int Captions::write(std::string_view text, int top, Color color) {
    if (!font_) return top;
    const int line_step = shaped_texts_.fonts[*font_].line_step, right = area_.width / scale_ - margin;
    const std::size_t first = list_.quads.size();
    Point pen{margin, top};
    while (!text.empty()) {
        const std::string_view character = first_character(text);
        text.remove_prefix(character.size());
        if (character == " ") pen.x += space_width;
        // After a space, the whole of the next word must fit.
        const int needed = width_of(character == " " ? text.substr(0, text.find_first_of(" \n")) : character);
        if (character == "\n" || (needed > 0 && pen.x + needed > right)) pen = {margin, pen.y + line_step};
        const std::optional<std::uint32_t> glyph_text = text_of(character);
        if (character == " " || character == "\n" || !glyph_text) continue;
        draw_text(shaped_texts_, *glyph_text, {}, {.at = pen, .tint = color, .layer = interface_layer}, list_);
        pen.x += needed;
    }
    const auto scale = static_cast<float>(scale_);
    for (Quad& quad : std::span(list_.quads).subspan(first)) {
        quad.at = {static_cast<float>(area_.x) + quad.at.x * scale, static_cast<float>(area_.y) + quad.at.y * scale};
        quad.scale = {scale, scale};
    }
    return pen.y + line_step;
}

void Captions::write_at_top(std::string_view text, Color color) { top_ = write(text, top_, color); }

void Captions::write_at_bottom(std::string_view text, Color color) {
    const std::size_t first = list_.quads.size();
    const int shift = area_.height - (write(text, 0, color) + margin) * scale_;
    for (Quad& quad : std::span(list_.quads).subspan(first)) quad.at.y += static_cast<float>(shift);
}

}  // namespace bestiary::draw
