// Reads the text format of AngelCode's BMFont, which has lines such as `char id=65 x=0 y=0 width=5 height=7 xoffset=0
// yoffset=1 xadvance=6 page=0`.
#include <cstdlib>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "import/font/bitmap_font.h"
#include "import/import_job.h"
#include "import/names.h"
#include "import/pixels.h"
#include "model/text.h"

namespace bestiary::importers {
namespace {

constexpr int last_character = 0x10FFFF;

// Returns the value of `name=value` in a line, without any quotes.
std::optional<std::string_view> field(std::string_view line, std::string_view name) {
    for (std::size_t equals = 0; (equals = line.find('=')) != std::string_view::npos;) {
        const std::string_view key = line.substr(0, equals);
        line.remove_prefix(equals + 1);
        const bool quoted = line.starts_with('"');
        line.remove_prefix(quoted ? 1 : 0);
        const std::string_view value = line.substr(0, line.find_first_of(quoted ? "\"" : " \t"));
        if (key.substr(key.find_last_of(" \t") + 1) == name) return value;
        line.remove_prefix(value.size());
    }
    return std::nullopt;
}

class BmfontReader {
public:
    BmfontReader(std::string_view text, const std::string& file, const ReadPage& read_page)
        : lines_(text), file_(file), read_page_(read_page) {}

    BitmapFont read() {
        while (lines_.next(line_)) {
            line_ = stripped(line_);
            const std::string_view tag = line_.substr(0, line_.find_first_of(" \t"));
            if (tag == "info") size_ = std::abs(number_or("size", 0));
            if (tag == "common") read_common();
            if (tag == "page") read_page();
            if (tag == "char") read_character();
            if (tag == "kerning") {
                const int first = number("first", last_character), second = number("second", last_character);
                font_.kerning[{first, second}] = number("amount");
            }
        }
        if (font_.glyphs.empty()) fail("this font has no characters");
        font_.size = size_ > 0 ? size_ : height_;
        return std::move(font_);
    }

private:
    [[noreturn]] void fail(const std::string& why) const { reject_at(lines_.number(), "{}", why); }

    int number(std::string_view name, int max = limits::glyph_side) {
        const std::optional<int> value = whole_number(field(line_, name).value_or(""), max);
        if (!value) fail(fmt::format("this line needs {}= and a whole number up to {}", name, max));
        return *value;
    }

    int number_or(std::string_view name, int otherwise) { return field(line_, name) ? number(name) : otherwise; }

    void read_common() {
        height_ = number("lineHeight");
        font_.ascent = number("base");
        font_.descent = height_ - font_.ascent;
        if (number_or("packed", 0) != 0) fail("this font is packed into colour channels; export it without that");
    }

    void read_page() {
        const int id = number("id");
        const std::string name(field(line_, "file").value_or(""));
        if (name.empty()) fail(R"(this line needs file="NAME.png")");
        const int line = lines_.number();
        const std::string bytes = value_or_reject(read_page_(name, {file_, line}), "", line);
        Image sheet = value_or_reject(decode_font_sheet(bytes), fmt::format("\"{}\": ", name), line);
        bytes_ += area_of(bounds_of(sheet)) * std::int64_t{sizeof(Color)};
        if (bytes_ > limits::decoded_bytes)
            fail(fmt::format("this font is past the limit of {} MiB of pixels", limits::decoded_bytes >> 20));
        sheet_of_page_[id] = font_.sheets.size();
        font_.sheets.push_back(std::move(sheet));
    }

    void read_character() {
        if (height_ <= 0) fail(R"(a "common" line with a lineHeight above 0 must come before the characters)");
        const int id = number("id", last_character), page = number_or("page", 0);
        const auto sheet = sheet_of_page_.find(page);
        if (sheet == sheet_of_page_.end()) fail(fmt::format("no \"page\" line above has id={}", page));
        const Rect area{number("x", limits::image_side), number("y", limits::image_side), number("width"),
                        number("height")};
        const Image& image = font_.sheets[sheet->second];
        if (!is_empty(area) && overlap(area, bounds_of(image)) != area) {
            fail(fmt::format("this character reaches outside its page of {} by {} pixels; export both again",
                             image.width, image.height));
        }
        const Point offset{number("xoffset"), number("yoffset") - font_.ascent};
        const int advance = number("xadvance");
        if (id >= 0) font_.glyphs[id] = {sheet->second, is_empty(area) ? Rect{} : area, offset, advance};
    }

    LineReader lines_;
    const std::string& file_;
    const ReadPage& read_page_;
    std::string_view line_;

    BitmapFont font_;
    std::map<int, std::size_t> sheet_of_page_;
    int size_ = 0;
    int height_ = 0;
    std::int64_t bytes_ = 0;
};

}  // namespace

Result<BitmapFont> read_bmfont(std::string_view text, const std::string& file, const ReadPage& read_page) try {
    return BmfontReader(text, file, read_page).read();
} catch (const ImportError& error) {
    return Problem{{file, error.line}, error.what()};
}

}  // namespace bestiary::importers
