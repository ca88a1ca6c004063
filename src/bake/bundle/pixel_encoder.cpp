#include "bake/bundle/pixel_encoder.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "bake/bundle/pixel_matches.h"
#include "core/bytes.h"
#include "core/compression.h"
#include "model/bundle/pixel_coding.h"

namespace bestiary::baker {
namespace {

using bundle::PixelCoding;
using bundle::Prediction;

// A group that has more literals than this is tried on a sample of about this many.
constexpr std::size_t sampled_literals = 1 << 16;
// What an unexpected pixel costs in typical art.
constexpr int index_literal_bits = 4, color_literal_bits = 14;

// Sorts a palette by opacity and then by brightness, so that the indexes of a smooth picture are smooth too.
std::vector<std::uint32_t> in_order_of_shade(std::vector<std::uint32_t> colors) {
    std::ranges::sort(colors, {}, [](std::uint32_t color) {
        return std::tuple(color >> 24, 3 * (color & 255) + 6 * (color >> 8 & 255) + (color >> 16 & 255), color);
    });
    return colors;
}

// Several straight values give the same premultiplied one. Returns the one that is nearest to `wanted`.
std::uint8_t straight_near(int wanted, int premultiplied, int alpha) {
    if (alpha == 0) return static_cast<std::uint8_t>(wanted);
    const int lowest = std::max(0, (premultiplied * 255 - 127 + alpha - 1) / alpha);
    return static_cast<std::uint8_t>(std::clamp(wanted, lowest, std::min(255, (premultiplied * 255 + 127) / alpha)));
}

class PixelEncoder {
public:
    PixelEncoder(const Atlas& atlas, const PictureGroup& group)
        : group_(group), palette_(in_order_of_shade(group.colors)) {
        const std::vector<std::uint32_t> pixels = gather(atlas);
        if (palette_.empty()) choose_channels(pixels);
        matches_ = find_pixel_matches(pixels, sizes_, palette_.empty() ? color_literal_bits : index_literal_bits);
        split_channels(pixels);
    }

    PackedChunk encode() const {
        std::size_t literals = 0;
        for (const PixelMatch& match : matches_) literals += match.literals;
        const int row_step = static_cast<int>(literals / sampled_literals) + 1;
        PixelCoding best;
        PackedChunk smallest;
        for (const PixelCoding coding : candidates()) {
            PackedChunk tried = encode_with(coding, row_step, Repeats::runs);
            if (smallest.size != 0 && tried.packed.size() >= smallest.packed.size()) continue;
            best = coding;
            smallest = std::move(tried);
        }
        // Looking for any repetition is slow, and usually worse, but it wins on regular patterns such as gradients.
        PackedChunk patterned = encode_with(best, row_step, Repeats::any);
        const bool has_patterns = patterned.packed.size() < smallest.packed.size();
        if (row_step > 1) return encode_with(best, 1, has_patterns ? Repeats::any : Repeats::runs);
        return has_patterns ? patterned : smallest;
    }

private:
    using Streams = std::array<std::string, bundle::stream_count>;

    std::vector<PixelCoding> candidates() const {
        std::vector<PixelCoding> codings;
        for (const Prediction prediction : {Prediction::gradient, Prediction::average}) {
            codings.push_back({coding_.channels, prediction, coding_.is_straight, false});
            if (palette_.empty()) codings.push_back({coding_.channels, prediction, coding_.is_straight, true});
        }
        if (palette_.empty()) return codings;
        codings.push_back({.prediction = Prediction::none});
        codings.push_back({.prediction = palette_.size() <= 16 ? Prediction::by_both : Prediction::by_left});
        return codings;
    }

    // Returns the pictures' pixels in one sequence, as indexes into the palette or else as `color_bits`.
    std::vector<std::uint32_t> gather(const Atlas& atlas) {
        ColorIndexes indexes;
        for (const std::uint32_t color : palette_) indexes.add(color);
        std::size_t area = 0;
        for (const PictureId picture : group_.pictures) {
            const Size size = sizes_.emplace_back(view_of(atlas, picture).size);
            area += static_cast<std::size_t>(size.width * size.height);
        }
        std::vector<std::uint32_t> pixels(area);
        auto next = pixels.begin();
        for (const PictureId picture : group_.pictures) {
            const PictureView view = view_of(atlas, picture);
            for (int y = 0; y < view.size.height; ++y)
                next = std::transform(view.row(y), view.row(y) + view.size.width, next, color_bits);
        }
        if (!palette_.empty())
            std::ranges::transform(pixels, pixels.begin(), [&](auto one) { return indexes.add(one); });
        return pixels;
    }

    void choose_channels(const std::vector<std::uint32_t>& pixels) {
        const bool is_opaque = std::ranges::all_of(pixels, [](std::uint32_t pixel) { return pixel >> 24 == 255; });
        coding_.channels = is_opaque ? 3 : 4;
        // A colour that is brighter than its alpha has no straight form.
        coding_.is_straight = !is_opaque && std::ranges::all_of(pixels, [](std::uint32_t pixel) {
            return std::max({pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255}) <= pixel >> 24;
        });
    }

    // Fills `bytes_` with exactly what the decoder will hold.
    void split_channels(const std::vector<std::uint32_t>& pixels) {
        if (coding_.channels == 1) return bytes_.assign(pixels.begin(), pixels.end());
        const std::size_t channels = coding_.channels;
        bytes_.resize(pixels.size() * channels);
        auto match = matches_.begin();
        std::size_t at = 0;
        for (const auto [width, height] : sizes_) {
            for (int offset = 0; offset < width * height; ++match) {
                for (const std::size_t end = at + match->literals; at < end; ++at, ++offset)
                    split_pixel(pixels[at], &bytes_[at * channels], offset, width);
                for (std::size_t to = at * channels; to < (at + match->length) * channels; ++to)
                    bytes_[to] = bytes_[to - match->distance * channels];
                at += match->length;
                offset += static_cast<int>(match->length);
            }
        }
    }

    // `offset` counts pixels from the start of a picture that has this width.
    void split_pixel(std::uint32_t pixel, std::uint8_t* to, int offset, int width) const {
        const int alpha = static_cast<int>(pixel >> 24), channels = coding_.channels;
        const std::array values{pixel >> 8, pixel, pixel >> 16, pixel >> 24};
        for (int channel = 0; channel < channels; ++channel)
            to[channel] = static_cast<std::uint8_t>(values[static_cast<std::size_t>(channel)]);
        if (!coding_.is_straight || alpha == 255) return;
        for (int channel = 0; channel < 3; ++channel) {
            const auto around = bundle::neighbours_of(to + channel, offset % width, offset / width, 4, 4 * width);
            const int wanted = bundle::guess_channel({.prediction = Prediction::gradient}, around, channel, 0).value;
            to[channel] = straight_near(wanted, to[channel], alpha);
        }
    }

    // With a `row_step` above 1, it leaves out all but a sample of the rows, and only the result's size is of use.
    PackedChunk encode_with(PixelCoding coding, int row_step, Repeats repeats) const {
        Streams streams;
        std::array<ByteWriter, bundle::first_literal_stream> numbers;
        auto match = matches_.begin();
        const std::uint8_t* picture = bytes_.data();
        std::size_t previous_distance = 1;
        int rows_before = 0;
        for (const auto [width, height] : sizes_) {
            for (int offset = 0; offset < width * height; ++match) {
                for (int left = static_cast<int>(match->literals); left > 0;) {
                    const Point from{offset % width, offset / width};
                    const int count = std::min(left, width - from.x);
                    if ((rows_before + from.y) % row_step == 0)
                        add_literals(coding, picture + offset * coding_.channels, from, count, width, streams);
                    offset += count;
                    left -= count;
                }
                offset += static_cast<int>(match->length);
                if (row_step == 1) add_match(*match, width, previous_distance, numbers);
            }
            picture += static_cast<std::size_t>(width * height) * coding_.channels;
            rows_before += height;
        }
        for (std::size_t i = 0; i < numbers.size(); ++i) streams[i] = numbers[i].bytes();

        const std::string head = header(coding, streams);
        std::vector<std::string_view> sections{head};
        sections.insert(sections.end(), streams.begin(), streams.end());
        std::size_t size = 0;
        for (const std::string_view section : sections) size += section.size();
        return {static_cast<std::uint32_t>(size), deflate_sections(sections, repeats)};
    }

    static void add_match(PixelMatch match, int width, std::size_t& previous_distance,
                          std::array<ByteWriter, bundle::first_literal_stream>& numbers) {
        numbers[bundle::runs_stream].varint(match.literals);
        if (match.length == 0) return;
        numbers[bundle::lengths_stream].varint(match.length);
        ByteWriter& distances = numbers[bundle::distances_stream];
        if (match.distance == 1) return distances.varint(bundle::left_code);
        if (match.distance == static_cast<std::uint32_t>(width)) return distances.varint(bundle::above_code);
        const bool is_repeated = std::exchange(previous_distance, match.distance) == match.distance;
        distances.varint(is_repeated ? bundle::previous_code : match.distance + bundle::last_distance_code);
    }

    // Adds `count` pixels of one row. `at` points to the first, which is the pixel `from` of its picture.
    static void add_literals(PixelCoding coding, const std::uint8_t* at, Point from, int count, int width,
                             Streams& streams) {
        const int channels = coding.channels;
        for (int x = from.x; x < from.x + count; ++x) {
            for (int channel = 0, green_error = 0; channel < channels; ++channel, ++at) {
                const bundle::Neighbours around = bundle::neighbours_of(at, x, from.y, channels, channels * width);
                const bundle::Guess guess = bundle::guess_channel(coding, around, channel, green_error);
                const std::uint8_t stored = coding.prediction >= Prediction::gradient
                                                ? static_cast<std::uint8_t>(*at - guess.value)
                                                : bundle::swapped_with_above(*at, around.above);
                streams[bundle::first_literal_stream + static_cast<std::size_t>(guess.stream)] +=
                    static_cast<char>(stored);
                if (channel == 0) green_error = stored < 128 ? stored : stored - 256;
            }
        }
    }

    std::string header(PixelCoding coding, const Streams& streams) const {
        ByteWriter out;
        out.fixed(coding.channels, 1);
        out.fixed(static_cast<std::uint64_t>(coding.prediction), 1);
        out.fixed(coding.is_straight ? 1 : 0, 1);
        out.fixed(coding.follows_green ? 1 : 0, 1);
        out.varint(palette_.size());
        for (int shift = 0; shift < 32; shift += 8) {
            for (const std::uint32_t color : palette_) out.fixed(color >> shift, 1);
        }
        out.varint(group_.pictures.size());
        std::uint32_t last = 0;
        for (const PictureId picture : group_.pictures) {
            out.varint(static_cast<std::uint32_t>(picture) - last);
            last = static_cast<std::uint32_t>(picture);
        }
        for (const std::string& stream : streams) out.varint(stream.size());
        return std::string(out.bytes());
    }

    const PictureGroup& group_;
    std::vector<std::uint32_t> palette_;
    PixelCoding coding_;
    std::vector<Size> sizes_;
    std::vector<PixelMatch> matches_;
    std::vector<std::uint8_t> bytes_;  // The pixels, with `coding_.channels` bytes for each.
};

}  // namespace

PackedChunk encode_pictures(const Atlas& atlas, const PictureGroup& group) {
    return PixelEncoder(atlas, group).encode();
}

}  // namespace bestiary::baker
