#include "bake/text/unicode.h"

#include <array>

#include <fmt/core.h>
#include <hb.h>
#include <utf8proc.h>

namespace bestiary::baker {

std::optional<std::u32string> decode_utf8(std::string_view bytes) {
    std::u32string text;
    while (!bytes.empty()) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t size =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()), std::ssize(bytes), &character);
        if (size < 0) return std::nullopt;
        text += static_cast<char32_t>(character);
        bytes.remove_prefix(static_cast<std::size_t>(size));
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
    const auto code = static_cast<utf8proc_int32_t>(character);
    if (code < 0x20 || (code >= 0x7F && code < 0xA0)) return fmt::format("U+{:04X}", code);
    std::array<char, 8> bytes{};
    utf8proc_encode_char(code, reinterpret_cast<utf8proc_uint8_t*>(bytes.data()));
    return fmt::format("\"{}\" (U+{:04X})", bytes.data(), code);
}

bool is_invisible(char32_t character) {
    const auto in = [character](char32_t first, char32_t last) { return character >= first && character <= last; };
    return character == 0xAD || character == 0x34F || character == 0x61C || character == 0xFEFF || in(0x180B, 0x180E) ||
           in(0x200B, 0x200F) || in(0x202A, 0x202E) || in(0x2060, 0x206F) || in(0xFE00, 0xFE0F) || in(0xE0000, 0xE0FFF);
}

bool continues_cluster(char32_t before, char32_t character) {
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

}  // namespace bestiary::baker
