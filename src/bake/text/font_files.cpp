// Implements `open_typefaces`: it reads each file of a font, recognises its format by its contents, and makes a
// typeface of it.
#include "bake/text/typeface.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "bake/stock.h"
#include "bake/text/unicode.h"
#include "import/names.h"
#include "import/sprite/sprite_formats.h"
#include "language/problems.h"
#include "model/text.h"

namespace bestiary::baker {
namespace {

constexpr std::string_view stock_name = "stock";
constexpr const char* stock_path = "fonts/pixel.bdf";

bool is_outline_font(std::string_view bytes) {
    constexpr std::array<std::string_view, 6> signatures{{{"\0\1\0\0", 4}, "OTTO", "true", "ttcf", "wOFF", "wOF2"}};
    return std::ranges::any_of(signatures, [&](std::string_view signature) { return bytes.starts_with(signature); });
}

// Returns the first line that is not blank, without the spaces around it.
std::string_view first_words(std::string_view text) {
    LineReader lines(text);
    for (std::string_view line; lines.next(line);) {
        if (!stripped(line).empty()) return stripped(line);
    }
    return {};
}

// Opens the files of one font, all at the same size.
class TypefaceLoader {
public:
    TypefaceLoader(const FontDef& def, int default_size, const GameFiles& files, Problems& problems)
        : def_(def), default_size_(default_size), files_(files), problems_(problems), size_(def.size) {}

    // Returns null after reporting an error.
    std::unique_ptr<Typeface> open(const Located& path) {
        Result<std::unique_ptr<Typeface>> typeface = read(path);
        for (const Problem& problem : typeface.problems()) {
            problems_.push_back(problem.place.file.empty()
                                    ? Problem{path.place, fmt::format("\"{}\": {}", path.text, problem.message)}
                                    : problem);
        }
        if (!typeface || !*typeface) return nullptr;
        const int ascent = (*typeface)->ascent(), descent = (*typeface)->descent();
        if (std::max(std::abs(ascent), std::abs(descent)) <= limits::glyph_side) return std::move(*typeface);
        add_error(problems_, path.place, R"("{}" is past the limit of {} pixels a letter; lower "size")", path.text,
                  limits::glyph_side);
        return nullptr;
    }

private:
    // Returns the font's size. If the definition gives none, the first file's `own` size is used for the fallback files
    // too.
    int size_or(int own) { return *(size_ = size_.value_or(own)); }

    Result<std::unique_ptr<Typeface>> read(const Located& path) {
        if (path.text == stock_name) {
            Result<BitmapFont> font = read_bdf(stock_files().at(stock_path), stock_path);
            if (!font) return font.problems();
            return bitmap_typeface(std::move(*font), size_or(default_size_));
        }
        std::optional<std::string> bytes = files_.read(path, problems_, limits::text_bytes);
        if (!bytes) return Problems();
        if (is_outline_font(*bytes)) {
            // "und" means undetermined. With no language at all, shaping would depend on the locale of the machine that
            // bakes.
            const std::string language = def_.language ? def_.language->text : "und";
            return outline_typeface(std::move(*bytes), size_or(default_size_), def_.smooth, language);
        }
        Result<BitmapFont> font = read_bitmap_font(*bytes, path.text);
        if (!font) return font.problems();
        const int size = size_or(font->size);
        return bitmap_typeface(std::move(*font), size);
    }

    Result<BitmapFont> read_bitmap_font(std::string_view bytes, const std::string& path) {
        if (is_picture(bytes)) return read_grid(bytes);
        if (is_utf16(bytes)) return Problem{{path, 1}, utf16_message};
        const std::string_view start = first_words(bytes);
        if (start.starts_with("STARTFONT") || start.starts_with("COMMENT")) return read_bdf(bytes, path);
        if (start.starts_with("info") || start.starts_with("common")) {
            const std::string folder = path.substr(0, path.find_last_of("/\\") + 1);
            return read_bmfont(bytes, path, [&](const std::string& name, const Place& place) -> Result<std::string> {
                Problems problems;
                std::optional<std::string> page = files_.read({folder + name, place}, problems);
                if (!page) return problems;
                problems_.insert(problems_.end(), problems.begin(), problems.end());
                return std::move(*page);
            });
        }
        if (start.starts_with("BMF") || start.starts_with("<?xml") || start.starts_with("<font")) {
            return Problem{{}, "BMFont's binary and XML formats cannot be read; export it as text"};
        }
        return Problem{
            {}, "this is not a font; use TrueType, OpenType, BDF, BMFont text or a picture of a grid of letters"};
    }

    Result<BitmapFont> read_grid(std::string_view picture) const {
        if (!def_.frame || !def_.characters) {
            return Problem{{}, R"(a font that is a picture needs frame = [width, height] and characters = "ABC…")"};
        }
        return read_font_grid(picture, *def_.frame, decode_utf8(def_.characters->text).value_or(U""));
    }

    const FontDef& def_;
    int default_size_;
    const GameFiles& files_;
    Problems& problems_;
    std::optional<int> size_;
};

}  // namespace

Typefaces open_typefaces(const FontDef& def, int default_size, const GameFiles& files, Problems& problems) {
    TypefaceLoader loader(def, default_size, files, problems);
    Typefaces typefaces;
    for (const Located& path : def.file) typefaces.push_back(loader.open(path));
    if (def.file.empty()) typefaces.push_back(loader.open({std::string(stock_name), def.place}));
    if (!std::ranges::all_of(typefaces, [](const auto& typeface) { return typeface != nullptr; })) typefaces.clear();
    return typefaces;
}

}  // namespace bestiary::baker
