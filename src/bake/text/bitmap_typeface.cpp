// Implements `Typeface` for bitmap fonts, which are scaled by a whole factor so that their pixels stay sharp.
#include <algorithm>

#include <fribidi.h>

#include "bake/text/typeface.h"
#include "bake/text/unicode.h"
#include "model/text.h"

namespace bestiary::baker {
namespace {

constexpr char32_t no_break_space = 0xA0;
constexpr char32_t narrow_no_break_space = 0x202F;  // French puts it before some punctuation.

// Mirrors the brackets of right-to-left text, and replaces Arabic letters with their joined forms. A bitmap font has no
// shaping tables, so it relies on Unicode's separate character for each joined form.
std::vector<FriBidiChar> mirrored_and_joined(std::u32string_view run) {
    std::vector<FriBidiChar> forms(run.begin(), run.end());
    const auto count = static_cast<FriBidiStrIndex>(forms.size());
    std::vector<FriBidiCharType> types(forms.size());
    std::vector<FriBidiArabicProp> joins(forms.size());
    const std::vector<FriBidiLevel> levels(forms.size(), 1);
    fribidi_get_bidi_types(forms.data(), count, types.data());
    fribidi_get_joining_types(forms.data(), count, joins.data());
    fribidi_join_arabic(types.data(), count, levels.data(), joins.data());
    fribidi_shape(FRIBIDI_FLAG_SHAPE_MIRRORING | FRIBIDI_FLAG_SHAPE_ARAB_PRES, levels.data(), count, joins.data(),
                  forms.data());
    return forms;
}

class BitmapTypeface final : public Typeface {
public:
    BitmapTypeface(BitmapFont font, int size)
        : font_(std::move(font)), scale_(std::max(1, (size + font_.size / 2) / font_.size)) {
        const auto space = font_.glyphs.emplace(' ', BitmapGlyph{.advance = (font_.size + 2) / 3}).first;
        font_.glyphs.emplace(no_break_space, space->second);
        font_.glyphs.emplace(narrow_no_break_space, space->second);
    }

    int ascent() const override { return font_.ascent * scale_; }
    int descent() const override { return font_.descent * scale_; }
    bool has_hard_edges() const override { return true; }
    bool has(char32_t character) const override { return font_.glyphs.contains(character); }

    std::vector<ShapedGlyph> shape(std::u32string_view run, bool right_to_left) const override {
        std::u32string shown(run);
        if (right_to_left) {
            const std::vector<FriBidiChar> forms = mirrored_and_joined(run);
            for (std::size_t i = 0; i < shown.size(); ++i) {
                if (has(forms[i])) shown[i] = forms[i];
            }
            std::ranges::reverse(shown);
        }
        std::vector<ShapedGlyph> glyphs;
        for (const char32_t character : shown) {
            if (is_invisible(character) || !has(character)) continue;
            if (!glyphs.empty()) {
                const auto pair = font_.kerning.find({glyphs.back().id, character});
                if (pair != font_.kerning.end()) glyphs.back().advance += pair->second * scale_;
            }
            glyphs.push_back({.id = character, .advance = font_.glyphs.at(character).advance * scale_});
        }
        return glyphs;
    }

    std::optional<GlyphPicture> picture(std::uint32_t id) const override {
        const BitmapGlyph& glyph = font_.glyphs.at(id);
        const Size size{glyph.area.width * scale_, glyph.area.height * scale_};
        if (std::max(size.width, size.height) > limits::glyph_side) return std::nullopt;
        Image image(size);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                image.at(x, y) = font_.sheets[glyph.sheet].at(glyph.area.x + x / scale_, glyph.area.y + y / scale_);
            }
        }
        return GlyphPicture{std::move(image), {glyph.offset.x * scale_, glyph.offset.y * scale_}};
    }

private:
    BitmapFont font_;
    int scale_;
};

}  // namespace

std::unique_ptr<Typeface> bitmap_typeface(BitmapFont font, int size) {
    return std::make_unique<BitmapTypeface>(std::move(font), size);
}

}  // namespace bestiary::baker
