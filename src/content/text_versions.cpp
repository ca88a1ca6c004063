#include "content/text_versions.h"

#include <algorithm>

#include "content/text_walk.h"

namespace bestiary {
namespace {

using SourcePieces = std::array<std::string_view, 3>;

// Compares as if the pieces were joined.
int compare_with_pieces(std::string_view source, const SourcePieces& pieces) {
    for (const std::string_view piece : pieces) {
        if (const int order = source.substr(0, piece.size()).compare(piece); order != 0) return order;
        source.remove_prefix(piece.size());
    }
    return source.empty() ? 0 : 1;
}

// The text with this source, and the font and wrap of `like`; or null.
const Text* find_version(const Lettering& lettering, const Text& like, const SourcePieces& source) {
    const auto order = [&](const Text& text) {
        if (text.font != like.font) return text.font < like.font ? -1 : 1;
        if (text.wrap != like.wrap) return text.wrap < like.wrap ? -1 : 1;
        return compare_with_pieces(text.source, source);
    };
    const auto found = std::partition_point(lettering.texts.begin(), lettering.texts.end(),
                                            [&](const Text& text) { return order(text) < 0; });
    return found != lettering.texts.end() && order(*found) == 0 ? &*found : nullptr;
}

// The position of the next brace that opens a hole, or `npos`.
std::size_t next_hole_start(std::string_view source, std::size_t from) {
    while ((from = source.find('{', from)) != std::string_view::npos && source.substr(from, 2) == "{{") from += 2;
    return from;
}

}  // namespace

FittedText::FittedText(const Lettering& lettering, std::uint32_t text, std::span<const HoleValue> values)
    : text_(&lettering.texts[text]) {
    std::size_t position = 0, longest_number = 0;
    for (const HoleValue& value : values.first(std::min(values.size(), values_.size()))) {
        const std::string_view source = text_->source;
        const std::size_t open = next_hole_start(source, position), close = source.find('}', open);
        if (close == std::string_view::npos) break;
        if (!value.text) {
            longest_number = std::max(longest_number, Spelling(value.number, value.decimals).numerals().size());
        } else if (*value.text < lettering.texts.size() && lettering.texts[*value.text].font == text_->font) {
            const std::string& name = lettering.texts[*value.text].source;
            const SourcePieces written_in{source.substr(0, open), name, source.substr(close + 1)};
            if (const Text* version = find_version(lettering, *text_, written_in)) {
                text_ = version;
                position = open + name.size();
                continue;
            }
        }
        values_[count_++] = value;
        position = close + 1;
    }
    for (std::size_t length = longest_number; length > short_number_length; --length) {
        if (const Text* version = find_version(lettering, *text_, {text_->source, long_number_suffix(length)})) {
            text_ = version;
            return;
        }
    }
}

}  // namespace bestiary
