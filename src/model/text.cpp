// Parses the placeholders of a text, looks up baked texts, formats numbers, and measures a text with its values filled
// in.
#include "model/text.h"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "model/text_versions.h"
#include "model/text_walk.h"

namespace bestiary::model {

Result<std::vector<Placeholder>> find_placeholders(std::string_view text) {
    std::vector<Placeholder> placeholders;
    for (std::size_t at = 0; (at = text.find_first_of("{}", at)) != std::string_view::npos;) {
        const auto refuse = [&](std::string why) { return Problem{{"", 0, static_cast<int>(at + 1)}, std::move(why)}; };
        if (at + 1 < text.size() && text[at + 1] == text[at]) {
            at += 2;
            continue;
        }
        if (text[at] == '}') return refuse(R"(a "}" in this text closes nothing; write "}}" for a plain brace)");
        const std::size_t end = text.find_first_of("{}", at + 1);
        if (end == std::string_view::npos || text[end] == '{') {
            return refuse(R"(a "{" in this text is never closed; add "}", or write "{{" for a plain brace)");
        }
        const std::string_view source = text.substr(at + 1, end - at - 1);
        if (source.find_first_not_of(" \t\r\n") == std::string_view::npos) {
            return refuse(R"(a placeholder in this text is empty; name what it shows, as in "{score}")");
        }
        if (placeholders.size() == limits::placeholders) {
            return refuse(fmt::format("this text is past the limit of {} placeholders", limits::placeholders));
        }
        placeholders.push_back({std::string(source), at + 1});
        at = end + 1;
    }
    return placeholders;
}

std::optional<std::uint32_t> find_font(const ShapedTexts& shaped_texts, std::string_view name) {
    for (std::uint32_t index = 0; index < shaped_texts.fonts.size(); ++index) {
        if (shaped_texts.fonts[index].name == name) return index;
    }
    return std::nullopt;
}

std::optional<std::uint32_t> find_text(const ShapedTexts& shaped_texts, std::uint32_t font, std::string_view source,
                                       int wrap) {
    const auto key = [](const Text& text) { return std::tuple(text.font, text.wrap, std::string_view(text.source)); };
    const std::tuple wanted(font, wrap, source);
    const auto found = std::partition_point(shaped_texts.texts.begin(), shaped_texts.texts.end(),
                                            [&](const Text& text) { return key(text) < wanted; });
    if (found == shaped_texts.texts.end() || key(*found) != wanted) return std::nullopt;
    return static_cast<std::uint32_t>(found - shaped_texts.texts.begin());
}

FormattedNumber::FormattedNumber(Number number, int min_decimals) {
    constexpr std::uint8_t minus = numeral_characters.find('-'), point = numeral_characters.find('.');
    constexpr std::uint64_t hundredth = Number::one / 100;
    const auto bits = static_cast<std::uint64_t>(number.raw);
    std::uint64_t rest = ((number.raw < 0 ? 0 - bits : bits) + hundredth / 2) / hundredth;
    const bool negative = number.raw < 0 && rest > 0;
    int decimals = 2;
    for (; decimals > std::max(min_decimals, 0) && rest % 10 == 0; --decimals) rest /= 10;
    for (int digit = -decimals; digit <= 0 || rest > 0; ++digit, rest /= 10) {
        if (digit == 0 && decimals > 0) numerals_[--first_] = point;
        numerals_[--first_] = static_cast<std::uint8_t>(rest % 10);
    }
    if (negative) numerals_[--first_] = minus;
}

Size measure(const ShapedTexts& shaped_texts, std::uint32_t text, std::span<const PlaceholderValue> values) {
    const FittedText fitted(shaped_texts, text, values);
    const Text& measured = fitted.text();
    const Font& font = shaped_texts.fonts[measured.font];
    Size size{0, font.height + font.line_step * (static_cast<int>(measured.lines.size()) - 1)};
    for (const TextLine& line : measured.lines) {
        size.width = std::max(size.width, line_width(shaped_texts, font, line, fitted.values()));
    }
    return size;
}

}  // namespace bestiary::model
