// Reads fonts in the Glyph Bitmap Distribution Format (BDF). FreeType can read BDF too, but it does not report the line
// of an error.
#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "import/font/bitmap_font.h"
#include "import/import_job.h"
#include "model/text.h"

namespace bestiary::importers {
namespace {

std::string_view take_word(std::string_view& line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t\""), line.size()));
    const std::string_view word = line.substr(0, line.find_first_of(" \t\""));
    line.remove_prefix(word.size());
    return word;
}

// Whether a character set is known to differ from Unicode. Font editors write many different names for Unicode, so
// unknown names are accepted.
bool is_other_charset(const std::string& name) {
    if (name.starts_with("iso8859-")) return name != "iso8859-1" && name != "iso8859-";
    return std::ranges::any_of(std::array{"koi8", "jis", "gb", "ksc", "big5"},
                               [&](const char* start) { return name.starts_with(start); });
}

class BdfReader {
public:
    explicit BdfReader(std::string_view text) : lines_(text) {}

    BitmapFont read() {
        while (keyword_ != "ENDFONT") {
            if (!lines_.next(rest_)) fail("this font is cut short: it has no ENDFONT");
            keyword_ = take_word(rest_);
            read_line();
        }
        if (font_.glyphs.empty()) fail("this font has no characters");
        font_.ascent = ascent_.value_or(-bounds_.y);
        font_.descent = descent_.value_or(bounds_.y + bounds_.height);
        if (font_.ascent + font_.descent <= 0) fail("this font has no height; give it FONT_ASCENT and FONT_DESCENT");
        font_.size = size_ > 0 ? size_ : font_.ascent + font_.descent;
        return std::move(font_);
    }

private:
    [[noreturn]] void fail(const std::string& why) const { reject_at(lines_.number(), "{}", why); }

    int number(int max = limits::glyph_side) {
        const std::string_view word = take_word(rest_);
        const std::optional<int> value = whole_number(word, max);
        if (!value) fail(fmt::format("{} needs whole numbers up to {}, not \"{:.20}\"", keyword_, max, word));
        return *value;
    }

    // Reads a bounding box, and flips it because the file's y axis points up.
    Rect box() {
        const int width = number(), height = number(), left = number(), bottom = number();
        if (width < 0 || height < 0) fail(fmt::format("{} has a size below 0", keyword_));
        return {left, -bottom - height, width, height};
    }

    void read_line() {
        if (keyword_ == "FONTBOUNDINGBOX") bounds_ = box();
        if (keyword_ == "FONT_ASCENT") ascent_ = number();
        if (keyword_ == "FONT_DESCENT") descent_ = number();
        if (keyword_ == "PIXEL_SIZE") size_ = number();
        if (keyword_ == "CHARSET_REGISTRY") registry_ = take_word(rest_);
        if (keyword_ == "CHARSET_ENCODING") encoding_ = take_word(rest_);
        if (keyword_ == "ENDPROPERTIES" && is_other_charset(lower_case(registry_ + "-" + encoding_))) {
            fail(fmt::format("this font is encoded as {:.20}-{:.20}; save it as Unicode (ISO10646-1)", registry_,
                             encoding_));
        }
        if (keyword_ == "STARTCHAR") {
            character_ = -1;
            box_ = bounds_;
        }
        if (keyword_ == "ENCODING") character_ = number(0x10FFFF);
        if (keyword_ == "DWIDTH") advance_ = number();
        if (keyword_ == "BBX") box_ = box();
        if (keyword_ == "BITMAP") read_bitmap();
    }

    void read_bitmap() {
        bytes_ += std::int64_t{sizeof(Color)} * box_.width * box_.height + std::int64_t{sizeof(Image)};
        if (bytes_ > limits::decoded_bytes)
            fail(fmt::format("this font is past the limit of {} MiB of pixels", limits::decoded_bytes >> 20));
        Image image({box_.width, box_.height});
        for (int y = 0; y < image.height; ++y) {
            if (!lines_.next(rest_) || !read_row(take_word(rest_), image, y)) {
                fail(fmt::format("BBX calls for {} rows of {} hexadecimal digits, and this line is not one",
                                 image.height, (image.width + 7) / 8 * 2));
            }
        }
        if (character_ < 0) return;
        font_.glyphs[static_cast<char32_t>(character_)] = {
            font_.sheets.size(), {0, 0, box_.width, box_.height}, {box_.x, box_.y}, advance_.value_or(box_.width)};
        font_.sheets.push_back(std::move(image));
    }

    static bool read_row(std::string_view digits, Image& image, int y) {
        if (digits.size() * 4 < static_cast<std::size_t>(image.width)) return false;
        for (int i = 0; i < static_cast<int>(digits.size()); ++i) {
            unsigned bits = 0;
            if (std::from_chars(&digits[i], &digits[i] + 1, bits, 16).ec != std::errc()) return false;
            for (int x = 4 * i; x < std::min(4 * i + 4, image.width); ++x) {
                if ((bits & 8U >> x % 4) != 0) image.at(x, y) = white;
            }
        }
        return true;
    }

    LineReader lines_;
    std::string_view keyword_, rest_;

    BitmapFont font_;
    std::string registry_, encoding_;
    std::optional<int> ascent_, descent_;
    int size_ = 0;
    Rect bounds_;
    std::int64_t bytes_ = 0;

    // The remaining fields describe the character that is being read.
    int character_ = -1;
    std::optional<int> advance_;
    Rect box_;
};

}  // namespace

Result<BitmapFont> read_bdf(std::string_view text, const std::string& file) try {
    return BdfReader(text).read();
} catch (const ImportError& error) {
    return Problem{{file, error.line}, error.what()};
}

}  // namespace bestiary::importers
