#include "model/text_versions.h"

#include <algorithm>

#include "model/text_walk.h"

namespace bestiary::model {
namespace {

using SourcePieces = std::array<std::string_view, 3>;

// Compares `source` with the concatenation of the pieces, without building that string.
int compare_with_pieces(std::string_view source, const SourcePieces& pieces) {
    for (const std::string_view piece : pieces) {
        if (const int order = source.substr(0, piece.size()).compare(piece); order != 0) return order;
        source.remove_prefix(piece.size());
    }
    return source.empty() ? 0 : 1;
}

// Returns the text that has this source, and the same font and wrap as `like`, or null.
const Text* find_version(const ShapedTexts& shaped_texts, const Text& like, const SourcePieces& source) {
    const auto order = [&](const Text& text) {
        if (text.font != like.font) return text.font < like.font ? -1 : 1;
        if (text.wrap != like.wrap) return text.wrap < like.wrap ? -1 : 1;
        return compare_with_pieces(text.source, source);
    };
    const auto found = std::partition_point(shaped_texts.texts.begin(), shaped_texts.texts.end(),
                                            [&](const Text& text) { return order(text) < 0; });
    return found != shaped_texts.texts.end() && order(*found) == 0 ? &*found : nullptr;
}

// Returns the position of the next brace that opens a placeholder, or `npos`.
std::size_t next_placeholder_start(std::string_view source, std::size_t from) {
    while ((from = source.find('{', from)) != std::string_view::npos && source.substr(from, 2) == "{{") from += 2;
    return from;
}

}  // namespace

FittedText::FittedText(const ShapedTexts& shaped_texts, std::uint32_t text, std::span<const PlaceholderValue> values)
    : text_(&shaped_texts.texts[text]) {
    std::size_t position = 0, longest_number = 0;
    for (const PlaceholderValue& value : values.first(std::min(values.size(), values_.size()))) {
        const std::string_view source = text_->source;
        const std::size_t open = next_placeholder_start(source, position), close = source.find('}', open);
        if (close == std::string_view::npos) break;
        if (!value.text) {
            longest_number = std::max(longest_number, FormattedNumber(value.number, value.decimals).numerals().size());
        } else if (*value.text < shaped_texts.texts.size() && shaped_texts.texts[*value.text].font == text_->font) {
            const std::string& name = shaped_texts.texts[*value.text].source;
            const SourcePieces written_in{source.substr(0, open), name, source.substr(close + 1)};
            if (const Text* version = find_version(shaped_texts, *text_, written_in)) {
                text_ = version;
                position = open + name.size();
                continue;
            }
        }
        values_[count_++] = value;
        position = close + 1;
    }
    for (std::size_t length = longest_number; length > short_number_length; --length) {
        if (const Text* version = find_version(shaped_texts, *text_, {text_->source, long_number_suffix(length)})) {
            text_ = version;
            return;
        }
    }
}

}  // namespace bestiary::model
