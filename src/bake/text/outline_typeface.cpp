// Implements `Typeface` for TrueType and OpenType fonts. FreeType rasterises the glyphs, and libraqm shapes the text,
// which means choosing and positioning its glyphs.
#include <algorithm>
#include <span>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <raqm.h>

#include "bake/text/typeface.h"
#include "core/require.h"
#include "model/text.h"

namespace bestiary::baker {
namespace {

// Converts FreeType's 64ths of a pixel to whole pixels. Each advance is rounded separately, so that a pair of letters
// has the same spacing wherever it occurs.
int nearest_pixel(std::int64_t length) {
    return static_cast<int>(std::clamp<std::int64_t>((length + 32) >> 6, -limits::line_width, limits::line_width));
}

std::uint8_t coverage(const FT_Bitmap& bitmap, int x, int y) {
    const unsigned char* row = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
    if (bitmap.pixel_mode != FT_PIXEL_MODE_MONO) return row[x];
    return (row[x / 8] & 0x80 >> x % 8) != 0 ? 255 : 0;
}

class OutlineTypeface final : public Typeface {
public:
    OutlineTypeface(std::string bytes, bool smooth, std::string language)
        : bytes_(std::move(bytes)), language_(std::move(language)), smooth_(smooth) {
        require(FT_Init_FreeType(&library_) == 0, "FreeType cannot start");
    }
    OutlineTypeface(const OutlineTypeface&) = delete;
    OutlineTypeface& operator=(const OutlineTypeface&) = delete;
    ~OutlineTypeface() override { FT_Done_FreeType(library_); }

    // Loads the font at this size. Returns an error message, or null on success.
    const char* open(int size) {
        const char* damaged = "this font is damaged or cut short; copy or export it again";
        const auto* bytes = reinterpret_cast<const FT_Byte*>(bytes_.data());
        if (FT_New_Memory_Face(library_, bytes, static_cast<FT_Long>(bytes_.size()), 0, &face_) != 0) return damaged;
        if (!FT_IS_SCALABLE(face_)) return "this font has no outlines; use one that has, or a BDF or BMFont file";
        if (FT_Select_Charmap(face_, FT_ENCODING_UNICODE) != 0) return "this font is not Unicode; export it as that";
        return FT_Set_Pixel_Sizes(face_, 0, static_cast<FT_UInt>(size)) != 0 ? damaged : nullptr;
    }

    int ascent() const override { return nearest_pixel(face_->size->metrics.ascender); }
    int descent() const override { return nearest_pixel(-face_->size->metrics.descender); }
    bool has_hard_edges() const override { return !smooth_; }
    bool has(char32_t character) const override { return FT_Get_Char_Index(face_, character) != 0; }

    std::vector<ShapedGlyph> shape(std::u32string_view run, bool right_to_left) const override {
        const std::vector<std::uint32_t> text(run.begin(), run.end());
        const std::unique_ptr<raqm_t, decltype(&raqm_destroy)> owner(raqm_create(), raqm_destroy);
        raqm_t* raqm = owner.get();
        require(raqm_set_text(raqm, text.data(), text.size()) && raqm_set_freetype_face(raqm, face_) &&
                    raqm_set_freetype_load_flags(raqm, load_flags()) &&
                    raqm_set_par_direction(raqm, right_to_left ? RAQM_DIRECTION_RTL : RAQM_DIRECTION_LTR) &&
                    raqm_set_language(raqm, language_.c_str(), 0, text.size()) && raqm_layout(raqm),
                "there is not enough memory to shape a text");
        std::size_t count = 0;
        const raqm_glyph_t* first = raqm_get_glyphs(raqm, &count);
        std::vector<ShapedGlyph> glyphs;
        for (const raqm_glyph_t& glyph : std::span(first, count)) {
            const Point offset{nearest_pixel(glyph.x_offset), -nearest_pixel(glyph.y_offset)};
            glyphs.push_back({glyph.index, offset, nearest_pixel(glyph.x_advance)});
        }
        return glyphs;
    }

    std::optional<GlyphPicture> picture(std::uint32_t id) const override {
        if (FT_Load_Glyph(face_, id, load_flags()) != 0) return std::nullopt;
        FT_GlyphSlot slot = face_->glyph;
        FT_BBox box{};
        FT_Outline_Get_CBox(&slot->outline, &box);
        if (nearest_pixel(std::max(box.xMax - box.xMin, box.yMax - box.yMin)) > limits::glyph_side ||
            FT_Render_Glyph(slot, smooth_ ? FT_RENDER_MODE_NORMAL : FT_RENDER_MODE_MONO) != 0) {
            return std::nullopt;
        }
        Image image({static_cast<int>(slot->bitmap.width), static_cast<int>(slot->bitmap.rows)});
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x) image.at(x, y) = {255, 255, 255, coverage(slot->bitmap, x, y)};
        }
        return GlyphPicture{std::move(image), {slot->bitmap_left, -slot->bitmap_top}};
    }

private:
    // Light hinting sharpens horizontal strokes and leaves the letters' widths as they were designed.
    FT_Int32 load_flags() const { return FT_LOAD_NO_BITMAP | (smooth_ ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_MONO); }

    std::string bytes_;  // FreeType reads from these bytes for as long as `face_` exists.
    std::string language_;
    bool smooth_;
    FT_Library library_ = nullptr;  // Destroying the library also destroys `face_`.
    FT_Face face_ = nullptr;
};

}  // namespace

Result<std::unique_ptr<Typeface>> outline_typeface(std::string bytes, int size, bool smooth, std::string language) {
    auto typeface = std::make_unique<OutlineTypeface>(std::move(bytes), smooth, std::move(language));
    if (const char* error = typeface->open(size)) return Problem{{}, error};
    return {std::move(typeface)};
}

}  // namespace bestiary::baker
