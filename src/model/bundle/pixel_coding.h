// Defines how a chunk "PICS" of a bundle stores a group of pictures without loss. The method is close to that of
// lossless WebP, but zlib does the entropy coding, so the decoder adds little to a web page's download.
//
//     u8 channels  u8 Prediction  u8 is_straight  u8 follows_green
//     varint count, and the palette's premultiplied colours: all their reds, then their greens, blues and alphas
//     varint count, and each picture's id as the difference from the one before
//     a varint size for each stream, and then the streams
//
// The pictures' pixels form one sequence, row by row. Each picture alternates between a run of literal pixels and a
// copy of earlier pixels, which may be those of another picture. Three streams of varints hold the lengths of the runs,
// the lengths of the copies, and their distances. Each channel of a literal goes to the stream that its neighbours
// choose, so a stream holds similar bytes, and compresses far better than the pixels would in their own order.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include <bestiary/image.h>

#include "model/layer.h"

namespace bestiary::model::bundle {

// How a literal's byte is predicted from the same channel of the pixels to its left and above it.
enum class Prediction : std::uint8_t {
    none,      // All literals share one stream, which suits a few small pictures.
    by_left,   // The pixel to the left chooses the stream, which suits a palette.
    by_both,   // Both neighbours choose the stream, which suits a palette of up to 16 colours.
    gradient,  // The median predictor of JPEG-LS, which suits smooth shading and sharp edges.
    average,   // The mean of the two neighbours, which suits grain.
};

struct PixelCoding {
    // 1 for indexes into a palette. Otherwise the channels are green, red and blue, and then alpha if there are 4.
    std::uint8_t channels = 1;
    Prediction prediction = Prediction::none;
    // The colours are stored without premultiplied alpha, so that a soft edge varies in only one channel.
    bool is_straight = false;
    // Red and blue are expected to differ from their predictions as much as green did.
    bool follows_green = false;
};

inline constexpr std::size_t runs_stream = 0, lengths_stream = 1, distances_stream = 2, first_literal_stream = 3;
inline constexpr std::size_t stream_count = first_literal_stream + 256;

// The stream of distances has these codes. Any other distance is stored with `last_distance_code` added.
inline constexpr std::size_t left_code = 0, above_code = 1, previous_code = 2, last_distance_code = 2;

// One channel of the pixels around a literal. At a picture's top or left edge, a neighbour that exists stands in.
struct Neighbours {
    int left = 0;
    int above = 0;
    int corner = 0;
};

// `at` points to a channel of the pixel (x, y), `step` is the size of a pixel, and `row` is that of a row.
inline Neighbours neighbours_of(const std::uint8_t* at, int x, int y, std::ptrdiff_t step, std::ptrdiff_t row) {
    if (x > 0 && y > 0) return {at[-step], at[-row], at[-row - step]};
    const int only = x > 0 ? at[-step] : y > 0 ? at[-row] : 0;
    return {only, only, only};
}

// Swaps 0 with the index above, so that "the same as above" is one symbol in every stream. It is its own inverse.
inline std::uint8_t swapped_with_above(int value, int above) {
    return static_cast<std::uint8_t>(value == above ? 0 : value == 0 ? above : value);
}

// With `gradient` and `average`, the stream stores a literal's difference from `value`. With the other predictions, it
// stores the literal `swapped_with_above`.
struct Guess {
    int value = 0;
    int stream = 0;  // Counted from `first_literal_stream`.
};

// `green_error` is how far the pixel's green was from its own guess.
inline Guess guess_channel(PixelCoding coding, Neighbours around, int channel, int green_error) {
    const auto [left, above, corner] = around;
    if (coding.prediction == Prediction::by_left) return {0, left};
    if (coding.prediction == Prediction::by_both) return {0, (left + 16 * above) & 255};
    if (coding.prediction == Prediction::none) return {};
    const int plane = std::clamp(left + above - corner, std::min(left, above), std::max(left, above));
    const int value = coding.prediction == Prediction::gradient ? plane : (left + above + 1) / 2;
    const int unrest = std::abs(left - corner) + std::abs(above - corner) + std::abs(green_error);
    const auto level = static_cast<int>(std::bit_width(static_cast<unsigned>(std::min(unrest, 127))));
    return {value + (coding.follows_green && channel < 3 ? green_error : 0), 8 * channel + level};
}

inline std::uint8_t premultiplied(unsigned channel, unsigned alpha) {
    return static_cast<std::uint8_t>((channel * alpha + 127) / 255);
}

// Decodes a chunk's pictures into their regions of the atlas, and subtracts their area from `pixels_allowed`. Returns
// false if the bytes are malformed.
bool decode_pictures(std::string_view bytes, Atlas& atlas, std::int64_t& pixels_allowed);

}  // namespace bestiary::model::bundle
