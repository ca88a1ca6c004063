// The line breaks of a wrapped text depend on the values of its placeholders, but a running game cannot lay out text.
// The baker therefore stores several versions of such a text, whose sources look like these:
//
//     "{who} has {n} coins"          the text itself, with room for a short number
//     "Ann has {n} coins"            one for each name that a placeholder can show, with that name written in
//     "Ann has {n} coins{0000000"    one for each length of number at which the lines break differently
#pragma once

#include <array>

#include "model/text.h"

namespace bestiary::model {

// The number of characters that a text reserves for a number by default, and the most that a number can have.
inline constexpr std::size_t short_number_length = 4;
inline constexpr std::size_t longest_number_length = 17;

// Returns the suffix that marks the source of a version for numbers of this length. It has an unclosed brace, so no
// author's text can end with it.
constexpr std::string_view long_number_suffix(std::size_t length) {
    return std::string_view("{00000000000000000").substr(0, 1 + length);
}

// Picks the version of a text whose line breaks suit the given values. It allocates no memory.
class FittedText {
public:
    FittedText(const ShapedTexts& shaped_texts, std::uint32_t text, std::span<const PlaceholderValue> values);

    const Text& text() const { return *text_; }
    // Returns the values of the placeholders that remain in the chosen version.
    std::span<const PlaceholderValue> values() const {
        return std::span<const PlaceholderValue>(values_).first(count_);
    }

private:
    const Text* text_;
    std::array<PlaceholderValue, limits::placeholders> values_;
    std::size_t count_ = 0;
};

}  // namespace bestiary::model
