// Where a text's lines break depends on what fills its holes, and a running game cannot shape text. So baking stores
// other versions of a wrapped text beside it, under these sources:
//
//     "{who} has {n} coins"          the text itself, with room for a short number
//     "Ann has {n} coins"            one for each name that a hole can show, with that name written in
//     "Ann has {n} coins{0000000"    one for each length of number at which the lines break differently
#pragma once

#include <array>

#include "model/text.h"

namespace bestiary::model {

// In characters: the room that a text itself keeps for a number, and the longest number.
inline constexpr std::size_t short_number_length = 4;
inline constexpr std::size_t longest_number_length = 17;

// What ends the source of the version for numbers of this length. No text that an author writes can end so.
constexpr std::string_view long_number_suffix(std::size_t length) {
    return std::string_view("{00000000000000000").substr(0, 1 + length);
}

// The version of a text that suits some values. Making one allocates nothing.
class FittedText {
public:
    FittedText(const ShapedTexts& shaped_texts, std::uint32_t text, std::span<const PlaceholderValue> values);

    const Text& text() const { return *text_; }
    // For the holes that this version still has.
    std::span<const PlaceholderValue> values() const {
        return std::span<const PlaceholderValue>(values_).first(count_);
    }

private:
    const Text* text_;
    std::array<PlaceholderValue, limits::holes> values_;
    std::size_t count_ = 0;
};

}  // namespace bestiary::model
