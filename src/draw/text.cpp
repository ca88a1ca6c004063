#include "draw/text.h"

#include <algorithm>
#include <cmath>

#include "model/text_versions.h"
#include "model/text_walk.h"

namespace bestiary::draw {
namespace {

// The layers in which a glyph is drawn, from back to front.
enum class GlyphPass : std::uint8_t { shadow, outline, face };

Color multiplied(Color a, Color b) {
    const auto product = [](unsigned x, unsigned y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
    return {product(a.r, b.r), product(a.g, b.g), product(a.b, b.b), product(a.a, b.a)};
}

void draw_run(const ShapedTexts& shaped_texts, const Font& font, std::span<const PlacedGlyph> glyphs, Point pen,
              GlyphPass pass, const TextLook& look, DrawList& list) {
    Quad quad{.layer = look.layer, .depth = look.depth};
    const Color fade{255, 255, 255, look.tint.a};
    switch (pass) {
        case GlyphPass::face: quad.tint = multiplied(font.color, look.tint); break;
        case GlyphPass::outline: quad.tint = multiplied(font.outline_color, fade); break;
        case GlyphPass::shadow:
            if (font.shadow == Point{}) return;
            pen = {pen.x + font.shadow.x, pen.y + font.shadow.y};
            quad.tint = multiplied(font.shadow_color, fade);
            // A full flash hides the colours of a multicoloured font, so that its shadow has only one.
            quad.flash = {font.shadow_color.r, font.shadow_color.g, font.shadow_color.b, 255};
            break;
    }
    if (quad.tint.a == 0) return;
    for (const PlacedGlyph& placed : glyphs) {
        const Glyph& glyph = shaped_texts.glyphs[placed.glyph];
        const bool uses_outline =
            pass == GlyphPass::outline || (pass == GlyphPass::shadow && glyph.outline.picture != PictureId::none);
        const Cutout& cutout = uses_outline ? glyph.outline : glyph.face;
        if (cutout.picture == PictureId::none) continue;
        quad.picture = cutout.picture;
        quad.at = {static_cast<float>(pen.x + placed.at.x + cutout.offset.x),
                   static_cast<float>(pen.y + placed.at.y + cutout.offset.y)};
        list.quads.push_back(quad);
    }
}

}  // namespace

void draw_text(const ShapedTexts& shaped_texts, std::uint32_t text, std::span<const PlaceholderValue> values,
               const TextLook& look, DrawList& list) {
    const FittedText fitted(shaped_texts, text, values);
    draw_lines(shaped_texts, fitted.text(), fitted.values(), look, list);
}

void draw_lines(const ShapedTexts& shaped_texts, const Text& drawn, std::span<const PlaceholderValue> values,
                const TextLook& look, DrawList& list) {
    const Font& font = shaped_texts.fonts[drawn.font];
    TextLook faded_look = look;
    faded_look.tint.a = static_cast<std::uint8_t>(
        look.opacity > 0 ? std::lround(std::min(look.opacity, 1.0F) * static_cast<float>(look.tint.a)) : 0);

    const int all = glyph_count(shaped_texts, font, drawn.lines, values);
    // Each pass draws the whole text, so that no outline covers a neighbouring letter.
    for (const GlyphPass pass : {GlyphPass::shadow, GlyphPass::outline, GlyphPass::face}) {
        int baseline = look.at.y + font.ascent;
        auto typed = static_cast<int>(std::int64_t{all} * look.typed.raw / Fixed(1).raw);
        for (const TextLine& line : drawn.lines) {
            const int width = look.align == Align::left ? 0 : line_width(shaped_texts, font, line, values);
            const int left = look.at.x - (look.align == Align::center ? width / 2 : width);
            // The glyphs of the line that are drawn, counted from the start of the present run.
            const int count = glyph_count(shaped_texts, font, {&line, 1}, values);
            int first = look.types_from_right ? count - typed : 0, end = look.types_from_right ? count : typed;
            walk_line(shaped_texts, font, line, values, [&](const Font& its_font, const GlyphRun& run, int x) {
                const auto size = static_cast<int>(run.glyphs.size());
                const PlacedGlyph* glyphs = run.glyphs.data();
                draw_run(shaped_texts, its_font,
                         {glyphs + std::clamp(first, 0, size), glyphs + std::clamp(end, 0, size)}, {left + x, baseline},
                         pass, faded_look, list);
                first -= size;
                end -= size;
            });
            typed = std::max(typed - count, 0);
            baseline += font.line_step;
        }
    }
}

}  // namespace bestiary::draw
