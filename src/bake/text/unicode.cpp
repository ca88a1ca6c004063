#include "bake/text/unicode.h"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/core.h>
#include <fribidi.h>
#include <hb.h>

namespace bestiary {

std::optional<std::u32string> decode_utf8(std::string_view bytes) {
    constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    std::u32string text;
    while (!bytes.empty()) {
        const auto lead = static_cast<unsigned char>(bytes.front());
        const auto ones = static_cast<std::size_t>(std::countl_one(lead));
        const std::size_t size = std::max<std::size_t>(ones, 1);
        if (ones == 1 || ones > 4 || size > bytes.size()) return std::nullopt;
        char32_t character = lead & 0x7FU >> ones;
        for (const char byte : bytes.substr(1, size - 1)) {
            if ((byte & 0xC0) != 0x80) return std::nullopt;
            character = character << 6 | (byte & 0x3F);
        }
        if (character < least[size] || character > 0x10FFFF || character >> 11 == 0xD800 >> 11) return std::nullopt;
        text += character;
        bytes.remove_prefix(size);
    }
    return text;
}

std::u32string composed(std::u32string_view text) {
    std::u32string result;
    for (const char32_t character : text) {
        hb_codepoint_t joined = 0;
        if (!result.empty() &&
            hb_unicode_compose(hb_unicode_funcs_get_default(), result.back(), character, &joined) != 0) {
            result.back() = joined;
        } else {
            result += character;
        }
    }
    return result;
}

std::string describe_character(char32_t character) {
    const FriBidiChar code = character;
    if (code < 0x20 || (code >= 0x7F && code < 0xA0)) return fmt::format("U+{:04X}", code);
    std::array<char, 8> bytes{};
    fribidi_unicode_to_charset(FRIBIDI_CHAR_SET_UTF8, &code, 1, bytes.data());
    return fmt::format("\"{}\" (U+{:04X})", bytes.data(), code);
}

bool is_invisible(char32_t character) {
    const auto in = [character](char32_t first, char32_t last) { return character >= first && character <= last; };
    return character == 0xAD || character == 0x34F || character == 0x61C || character == 0xFEFF || in(0x180B, 0x180E) ||
           in(0x200B, 0x200F) || in(0x202A, 0x202E) || in(0x2060, 0x206F) || in(0xFE00, 0xFE0F) || in(0xE0000, 0xE0FFF);
}

bool clings(char32_t before, char32_t character) {
    constexpr char32_t joiner = 0x200D;
    hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
    const hb_unicode_general_category_t category = hb_unicode_general_category(unicode, character);
    const bool is_mark = category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
    const bool joins =
        before == joiner || hb_unicode_combining_class(unicode, before) == HB_UNICODE_COMBINING_CLASS_VIRAMA;
    return is_mark || is_invisible(character) || (joins && category == HB_UNICODE_GENERAL_CATEGORY_OTHER_LETTER);
}

}  // namespace bestiary
